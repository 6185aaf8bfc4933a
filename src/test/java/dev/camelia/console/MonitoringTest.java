package dev.camelia.console;

import static dev.camelia.console.Bikes.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.camelia.app.Service;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Shop;
import dev.camelia.testing.Visitor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Alerts, metrics, and the pages in times of trouble, on both kinds of state. */
class MonitoringTest {
    private final List<String> heard = new CopyOnWriteArrayList<>();
    private final AtomicInteger calls = new AtomicInteger();
    private HttpServer channel;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @TempDir
    Path folder;

    /** It is down for the first call. */
    @BeforeEach
    void openChannel() throws IOException {
        channel = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        channel.createContext("/hook", call -> {
            boolean up = calls.incrementAndGet() > 1;
            if (up) {
                heard.add(Json.parse(new String(call.getRequestBody().readAllBytes(), UTF_8))
                        .path("text")
                        .asText());
            }
            call.sendResponseHeaders(up ? 200 : 503, -1);
            call.close();
        });
        channel.start();
    }

    @AfterEach
    void closeChannel() {
        channel.stop(0);
    }

    private Shop shop(String top, String more) {
        return new Shop(folder, algolia)
                .configure(
                        top + Visitor.ACCOUNTS + "alerts: {failing-after: 1ms, webhook: \"http://127.0.0.1:"
                                + channel.getAddress().getPort() + "/hook\"}\n",
                        Bikes.PIPELINE + more);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tellsOfEachCauseOnceAndOfItsEnd(boolean shared) {
        Shop shop = shop(shared ? "state: \"" + Postgres.schemaFor(folder) + "\"\n" : "", "");
        shop.write("full/1.json", Bikes.catalog(100, 5, "{\"objectID\":\"<!channel>\"}"));
        shop.sync();
        shop.write("full/2.json", Bikes.catalog(100, 5).replace("\"B", "\"<!"));
        try (Service service = shop.serve()) {
            soon().until(() -> heard.size() == 1);
            assertThat(heard.get(0)).contains("bikes needs a look", "await approval", "2.json", "&lt;!channel&gt;");
            Visitor viewer = new Visitor(service.url()).signIn("vera");
            assertThat(viewer.get("/pipelines/bikes/approval.ndjson").body().lines())
                    .hasSize(101);
            assertThat(viewer.page("/pipelines/bikes").text()).contains("holding", "2.json", "bikes_price_asc");
        }
        try (Service service = shop.serve()) {
            shop.run("sync").exits(3);
            algolia.inject(Fault.refuse(403).onEveryCall());
            shop.write("full/3.json", Bikes.catalog(100, 6).replace("\"B", "\"<!"));
            soon().until(() -> heard.size() >= 2);
            assertThat(heard.get(1)).contains("failing").doesNotContain("await approval");
            Visitor operator = new Visitor(service.url()).signIn("olga");
            assertThat(operator.page("/").text()).contains("bikes is failing");
            assertThat(operator.page("/products?id=B1").text()).contains("not known, because");
            assertThat(metric(service, "camelia_failing")).isEqualTo(1);

            algolia.clearFaults();
            String serial = operator.page("/pipelines/bikes/approval")
                    .expectFirst("[name=serial]")
                    .val();
            operator.submit("/held", "/pipelines/bikes/approve", "serial=0");
            assertThat(operator.page("/pipelines/bikes/approval").text()).contains("Nothing was approved");
            operator.submit("/held", "/pipelines/bikes/approve", "serial=" + serial);
            soon().until(() -> heard.get(heard.size() - 1).contains("has recovered"));
            assertThat(heard.stream().filter(text -> text.contains("needs a look") && text.contains("removals await")))
                    .hasSize(1);
            assertThat(algolia.records("bikes")).hasSize(100);
            assertThat(operator.page("/products?id=%3C!1").text()).contains("3.json");
            assertThat(operator.page("/actions").text()).contains("Approve", "olga");
        }
    }

    @Test
    void aSilentLocationIsHeldUntilAFileArrives() {
        Shop shop = shop("", "  expect-every: {snapshot: 1h}\n");
        shop.write("full/1.json", Bikes.catalog(1, 5));
        assertThat(shop.run("run").exits(2).err()).contains("expect-every", "They are: snapshots");

        Shop expecting = shop("", "  expect-every: {snapshots: 1h}\n");
        expecting.clock(Clock.offset(Clock.systemUTC(), Duration.ofHours(-2))).sync();
        try (Service service = expecting.clock(Clock.systemUTC()).serve()) {
            soon().until(() -> heard.size() == 1);
            assertThat(heard.get(0)).contains("no file has arrived in snapshots since");
            expecting.run("status").exits(3);
            expecting.run("ack", "bikes").exits(0);
            expecting.run("status").exits(0);
            soon().until(() -> metric(service, "camelia_held") == 0);
            expecting.write("full/2.json", Bikes.catalog(1, 6));
            soon().until(() -> heard.size() == 2);
            assertThat(heard.get(1)).contains("has recovered");
        }
    }

    @Test
    void aChangeCountsAsWaitingUntilAlgoliaHasPublishedIt() throws IOException {
        Shop shop = shop("", "");
        shop.write("full/1.json", Bikes.catalog(10, 5));
        shop.sync();
        try (Service service = shop.serve()) {
            shop.sync();
            algolia.holdPublishing();
            shop.write("full/2.json", Bikes.catalog(11, 5));
            soon().ignoreExceptions()
                    .until(() -> metric(service, "camelia_oldest_change_age_seconds") > 2
                            && metric(service, "camelia_backlog") == 0);
            assertThat(shop.run("status").out()).contains("bikes: behind");
            algolia.resumePublishing();
            soon().until(() -> metric(service, "camelia_delay_seconds_sum") > 2
                    && metric(service, "camelia_oldest_change_age_seconds") == 0);
            assertThat(metric(service, "camelia_operations_total{kind=\"sent\""))
                    .isEqualTo(1);
            for (String name : Pattern.compile("camelia_\\w+")
                    .matcher(Files.readString(Path.of("docs/alert-rules.yml")))
                    .results()
                    .map(java.util.regex.MatchResult::group)
                    .toList()) {
                assertThat(metric(service, name)).as(name).isNotNegative();
            }

            Visitor operator = new Visitor(service.url()).signIn("olga");
            algolia.save("bikes", "{\"objectID\":\"stray\"}");
            String run = operator.submit("/", "/pipelines/bikes/verify", "")
                    .headers()
                    .firstValue("Location")
                    .orElseThrow();
            soon().untilAsserted(() ->
                    assertThat(operator.page(run).text()).contains("Asked for by olga", "1 surplus (stray)", "Repair"));
            algolia.holdPublishing();
            operator.submit("/", "/pipelines/bikes/reindex", "");
            soon().untilAsserted(
                            () -> assertThat(operator.page("/pipelines/bikes").select(".steps .busy"))
                                    .hasSize(1));
            algolia.resumePublishing();
        }
    }

    @Test
    void aPipelineThatHasHadNoInputIsNotCalledUpToDate() throws IOException {
        Shop shop = shop("", "");
        Files.createDirectory(shop.path("full"));
        try (Service service = shop.serve()) {
            Visitor viewer = new Visitor(service.url()).signIn("vera");
            soon().untilAsserted(() -> assertThat(viewer.page("/").text())
                    .contains("Nothing is indexed yet")
                    .doesNotContain("up to date"));
            shop.write("full/1.json", Bikes.catalog(1, 5));
            soon().until(() -> viewer.page("/").text().contains("Search is up to date"));
        }
    }

    private static double metric(Service service, String name) {
        return new Visitor(service.url())
                .get("/actuator/prometheus", "Authorization", Visitor.basic("vera", "vera-password"))
                .body()
                .lines()
                .filter(line -> line.startsWith(name) && line.contains("pipeline=\"bikes\""))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .findFirst()
                .orElse(-1);
    }
}
