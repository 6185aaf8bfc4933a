package dev.camelia.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.app.Service;
import dev.camelia.console.access.PublicPort;
import dev.camelia.model.Json;
import dev.camelia.state.Actions;
import dev.camelia.state.Database;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import dev.camelia.testing.Visitor;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may reach what. */
class AccessTest {
    private static final String JSON = "application/json";
    private static final String JOLOKIA = "/hawtio/jolokia";
    private static final String CONTEXT = "org.apache.camel:context=camelia,type=context,name=\"camelia\"";
    private static final String ROUTE = "org.apache.camel:context=camelia,type=routes,name=\"own\"";

    @TempDir
    static Path folder;

    static Algolia algolia;
    static Service service;
    static Visitor stranger;
    static Visitor viewer;
    static Visitor operator;
    static Visitor outside;

    @BeforeAll
    static void serve() {
        algolia = Algolia.start();
        Shop shop = new Shop(folder, algolia).configure(Visitor.ACCOUNTS + "  public-port: 0\n", Bikes.PIPELINE);
        shop.write("full/1.json", Bikes.catalog(3, 5));
        shop.write("routes/own.yaml", """
                - route:
                    id: own
                    from:
                      uri: "timer://user:hush-hush@own?delay=100000000"
                      steps:
                        - setHeader:
                            name: Authorization
                            expression:
                              constant:
                                expression: hush-hush
                        - to:
                            uri: "log:hush-hush"
                """);
        shop.sync();
        service = shop.serve();
        stranger = new Visitor(service.url());
        viewer = new Visitor(service.url()).signIn("vera");
        operator = new Visitor(service.url()).signIn("olga");
        outside = new Visitor(URI.create(
                "http://127.0.0.1:" + service.bean(PublicPort.class).number().orElseThrow()));
    }

    @AfterAll
    static void stop() {
        service.close();
        algolia.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/?scale=MONTH",
                "/?key=guess",
                "/pipelines/bikes",
                "/runs",
                "/pipelines/bikes/runs/1",
                "/held",
                "/pipelines/bikes/approval",
                "/pipelines/bikes/approval.ndjson",
                "/products",
                "/products?id=B1",
                "/actions",
                "/hawtio/",
                "/hawtio/user",
                "/hawtio/jolokia/version",
                "/actuator/prometheus"
            })
    void aPageNeedsASignInAndIsNotOnThePublicPort(String page) {
        assertThat(stranger.get(page).statusCode()).isEqualTo(401);
        assertThat(stranger.get(page, "Accept", "text/html")
                        .headers()
                        .firstValue("Location")
                        .orElseThrow())
                .endsWith("/login");
        assertThat(stranger.get(page, "Authorization", Visitor.basic("nobody" + page, "vera-password"))
                        .statusCode())
                .isEqualTo(401);
        assertThat(outside.get(page, "Authorization", Visitor.basic("olga", "olga-password"))
                        .statusCode())
                .isEqualTo(404);
        assertThat(viewer.page(page).select("main form[method=post]")).isEmpty();
        assertThat(viewer.get(page).body())
                .doesNotContain(algolia.settings().apiKey().reveal(), "-password");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sync", "reindex", "cancel", "verify", "repair", "pause", "resume", "approve", "retry", "skip", "ack"
            })
    void anActionNeedsAnOperatorAndAToken(String action) {
        String path = "/pipelines/bikes/" + action;
        Actions actions = service.bean(Database.class).actions();
        List<Actions.Row> before = actions.before(Long.MAX_VALUE, 1);
        assertThat(stranger.submit("/login", path, "serial=0").statusCode()).isEqualTo(401);
        assertThat(viewer.submit("/", path, "serial=0").statusCode()).isEqualTo(403);
        assertThat(operator.post(path, "text/plain", "").statusCode()).isEqualTo(403);
        assertThat(operator.get(path).statusCode()).isEqualTo(405);
        assertThat(actions.before(Long.MAX_VALUE, 1)).isEqualTo(before);

        assertThat(operator.submit("/", path, "serial=0").statusCode()).isEqualTo(302);
        if (List.of("approve", "skip", "ack").contains(action)) {
            assertThat(actions.before(Long.MAX_VALUE, 1)).as("nothing is held").isEqualTo(before);
        } else {
            assertThat(actions.before(Long.MAX_VALUE, 1).get(0).action())
                    .matches(done -> done.who().equals("olga") && done.what().startsWith(action));
        }
    }

    @Test
    void healthAndTheWebhooksAreOpenOnBothPorts() {
        for (Visitor visitor : List.of(stranger, outside)) {
            assertThat(visitor.get("/actuator/health/liveness").body()).isEqualTo("{\"status\":\"UP\"}");
            assertThat(visitor.get("/actuator/health/readiness").body()).isEqualTo("{\"status\":\"UP\"}");
            assertThat(visitor.post("/api/event-grid", JSON, "[]").body())
                    .as("the webhook's own refusal")
                    .isNotEmpty();
        }
        assertThat(outside.get("/login").statusCode()).isEqualTo(404);
        assertThat(operator.get("/actuator/env").statusCode()).isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource({
        "/pipelines/none,404",
        "/pipelines/bikes/runs/999999,404",
        "/runs?before=x,400",
        "/?scale=x,400",
        "/products?id=%00,200"
    })
    void aBadAddressGetsAPageOfOurs(String path, int status) {
        var response = viewer.get(path, "Accept", "text/html");
        assertThat(response.statusCode()).isEqualTo(status);
        assertThat(response.body()).contains("· Camelia").doesNotContain("Exception");
    }

    @Test
    void onlyAnOperatorsOwnRequestSwitchesARoute() {
        String suspend = exec(ROUTE, "suspend()");
        assertThat(statusOf(viewer.post(JOLOKIA, JSON, suspend).body())).isEqualTo(403);
        assertThat(statusOf(operator.post(JOLOKIA, "text/plain", suspend).body()))
                .isEqualTo(403);
        assertThat(statusOf(operator.get(JOLOKIA + "/exec/" + ROUTE.replace("\"", "%22") + "/suspend()")
                        .body()))
                .isEqualTo(403);
        assertThat(operator.get(JOLOKIA + "/version", "Origin", "http://127.0.0.1:1")
                        .headers()
                        .firstValue("Access-Control-Allow-Origin"))
                .isEmpty();
        assertThat(service.bean(CamelContext.class)
                        .getRouteController()
                        .getRouteStatus("own")
                        .isStarted())
                .isTrue();

        // As the proxy of another Hawtio sends it.
        assertThat(statusOf(stranger.post(
                                JOLOKIA,
                                "text/json",
                                suspend,
                                "Authorization",
                                Visitor.basic("olga", "olga-password"),
                                "Origin",
                                "https://127.0.0.1:1")
                        .body()))
                .isEqualTo(200);
        assertThat(service.bean(CamelContext.class)
                        .getRouteController()
                        .getRouteStatus("own")
                        .isStarted())
                .isFalse();
        assertThat(statusOf(operator.post(JOLOKIA, JSON, exec(ROUTE, "start()")).body()))
                .isEqualTo(200);
    }

    @Test
    void jolokiaRunsNoCodeAndShowsNoSecret() {
        for (String refused : List.of(
                exec(CONTEXT, "stop()"),
                exec(ROUTE, "remove()"),
                exec(CONTEXT, "createEndpoint(java.lang.String)", "direct:new"),
                exec(CONTEXT, "sendStringBody(java.lang.String,java.lang.String)", "direct:none", ""),
                exec("java.lang:type=Memory", "gc()"),
                Json.object()
                        .put("type", "read")
                        .put("mbean", "java.lang:type=Runtime")
                        .put("attribute", "SystemProperties")
                        .toString(),
                Json.object()
                        .put("type", "write")
                        .put("mbean", ROUTE)
                        .put("attribute", "Tracing")
                        .put("value", true)
                        .toString())) {
            assertThat(statusOf(operator.post(JOLOKIA, JSON, refused).body()))
                    .as(refused)
                    .isEqualTo(403);
        }
        assertThat(Json.parse(operator.get(JOLOKIA + "/list").body())
                        .path("value")
                        .fieldNames())
                .toIterable()
                .containsExactly("org.apache.camel");
        assertThat(operator.get(JOLOKIA + "/read/*:*?ignoreErrors=true").body())
                .contains("ExchangesCompleted")
                .doesNotContain("hush-hush", "java.class.path");
        assertThat(viewer.post(JOLOKIA, JSON, exec(CONTEXT, "dumpRoutesAsXml(boolean)", "true"))
                        .body())
                .contains("direct:bikes.dispatch", "setHeader")
                .doesNotContain("hush-hush");
        assertThat(viewer.post(JOLOKIA, JSON, exec(ROUTE, "dumpRouteAsXml()")).body())
                .contains("setHeader")
                .doesNotContain("hush-hush");
        assertThat(viewer.post(JOLOKIA, JSON, exec(CONTEXT, "dumpRoutesStatsAsXml", "true", "true"))
                        .body())
                .contains("<processorStat ")
                .doesNotContain("hush-hush");
    }

    private static String exec(String bean, String operation, String... arguments) {
        return Json.object()
                .put("type", "exec")
                .put("mbean", bean)
                .put("operation", operation)
                .set("arguments", Json.MAPPER.valueToTree(arguments))
                .toString();
    }

    private static int statusOf(String answer) {
        return Json.parse(answer).path("status").asInt();
    }
}
