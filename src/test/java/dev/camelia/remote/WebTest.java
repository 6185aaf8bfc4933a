package dev.camelia.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.camelia.model.Report;
import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import dev.camelia.testing.WebDavDrop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebTest {
    static final String FEED = "objectID,price\nA,1\nB,2\n";

    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    Rig rig;

    @TempDir
    Path folder;

    final TestClock clock = new TestClock(Instant.now());
    final List<HttpServer> servers = new ArrayList<>();
    volatile HttpHandler answer = exchange -> send(exchange, 200, FEED);

    @AfterEach
    void stop() {
        servers.forEach(server -> server.stop(0));
    }

    String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    static void send(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    void read(String source) {
        rig = new Rig(new Shop(folder, algolia).pipelines("p: {source: {" + source + "}}"), "p", clock);
    }

    @Test
    void asksForAFileOnlyIfItHasChangedEvenAfterARestart() throws Exception {
        try (WebDavDrop web = new WebDavDrop(folder.resolve("www/feeds"))) {
            web.put("all.csv", FEED);
            read("type: feed, snapshots: " + web.place("all.csv"));
            rig.sync();
            assertThat(algolia.records("p")).containsOnlyKeys("A", "B");
            int downloads = web.downloads();
            rig.restart();
            assertThat(rig.sync().error()).isEmpty();
            assertThat(web.downloads()).isEqualTo(downloads);
            web.put("all.csv", FEED + "C,3\n");
            rig.sync();
            assertThat(algolia.records("p")).containsKey("C");
        }
    }

    @Test
    void getsANewTokenWhenTheOldOneIsRefused() throws Exception {
        try (WebDavDrop web = new WebDavDrop(folder.resolve("www/outbox"))) {
            web.put("1.csv", FEED);
            read("type: feed, deltas: " + web.placeWithOAuth(""));
            rig.sync();
            web.expireTokens();
            web.put("2.csv", "objectID,price\nC,3\n");
            assertThat(rig.sync().error()).isEmpty();
            assertThat(algolia.records("p")).containsOnlyKeys("A", "B", "C");
        }
    }

    @Test
    void listsARemotePlaceOnlyEveryHalfMinute() throws IOException {
        read("type: feed, snapshots: '" + serve(exchange -> answer.handle(exchange)) + "/feed.csv'");
        rig.sync();
        assertThat(rig.engine().inbox().orElseThrow().list("snapshots")).isFalse();
        clock.advance(Duration.ofSeconds(30));
        assertThat(rig.engine().inbox().orElseThrow().list("snapshots")).isTrue();
        assertThat(rig.sync().get(Report.Figure.READ)).as("the same bytes").isZero();
    }

    @Test
    void credentialsDoNotFollowARedirectToAnotherServer() throws IOException {
        List<String> seen = new CopyOnWriteArrayList<>();
        String other = serve(exchange -> {
            seen.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().keySet());
            send(exchange, 200, FEED);
        });
        String own = serve(exchange -> {
            exchange.getResponseHeaders()
                    .add("Location", exchange.getRequestURI().getPath().equals("/export") ? "/moved" : other + "/cdn");
            send(
                    exchange,
                    exchange.getRequestHeaders().keySet().containsAll(Set.of("Authorization", "X-key")) ? 302 : 401,
                    "");
        });
        read("type: feed, snapshots: {url: '" + own
                + "/export?token=t', name: feed.csv, user: u, password: p, headers: {X-Key: k}}");
        rig.sync();
        assertThat(algolia.records("p")).hasSize(2);
        assertThat(seen).isNotEmpty().noneMatch(request -> request.matches(".*(Authorization|X-key|token).*"));
    }

    @ParameterizedTest
    @CsvSource({
        "cut, cannot be downloaded",
        "silent, did not answer in time",
        "broken, answered 500",
        "missing, does not exist"
    })
    void aFailingServerDeletesNothingAndMendsItself(String fault, String cause) throws IOException {
        read("type: feed, snapshots: {timeout: 1s, url: '" + serve(exchange -> answer.handle(exchange))
                + "/feed.csv?sig=s3cr3t'}");
        rig.sync();
        answer = exchange -> {
            if (fault.equals("broken") || fault.equals("missing")) {
                send(exchange, fault.equals("broken") ? 500 : 404, "objectID\nA\n");
                return;
            }
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().write("objectID,price\nA,9\n".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            if (fault.equals("cut")) {
                exchange.close();
            }
        };
        assertThat(rig.sync().error()).contains(cause).doesNotContain("s3cr3t");
        assertThat(rig.held()).singleElement().asString().contains(cause);
        assertThat(algolia.records("p").values())
                .map(record -> record.path("price").asText())
                .containsExactly("1", "2");

        answer = exchange -> send(exchange, 200, FEED + "C,3\n");
        assertThat(rig.sync().error()).isEmpty();
        assertThat(algolia.records("p")).containsKey("C");
        assertThat(rig.held()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            207 | <multistatus xmlns="DAV:"><response><href>/in/</href><collection/></response><resp | cut short
            207 | <multistatus xmlns="DAV:"><response><href>/in/a.json</href><status>HTTP/1.1 403</status></response></multistatus> | no time for
            207 | <html/> | does not even describe
            200 | <html/> | is not WebDAV
            """)
    void anIncompleteListingIsNoListing(int status, String body, String cause) throws IOException {
        read("type: kontent, blobs: '" + serve(exchange -> send(exchange, status, body)) + "/in/'");
        assertThat(rig.sync().error()).contains(cause);
    }
}
