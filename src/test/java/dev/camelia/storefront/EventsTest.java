package dev.camelia.storefront;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.app.Service;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Events from the shop's server, by request and by file, on their way to the local Algolia. */
class EventsTest {
    private static final String QUERY = "0123456789abcdef0123456789abcdef";

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    Shop shop;

    @BeforeEach
    void configure() throws IOException {
        shop = new Shop(folder, algolia);
        shop.write("full/a.json", "[{\"objectID\": \"1\", \"name\": \"Lamp\"}]");
        Files.createDirectory(shop.path("orders"));
        keepStateIn(shop.state());
    }

    private void keepStateIn(String state) {
        shop.configure("state: \"" + state + "\"\n", """
                shop:
                  source: {type: feed, snapshots: full}
                  settle: 100ms
                  storefront:
                    search-key: %s
                    currencies: EUR
                    insights: {token: %s, orders: orders, columns: {objectID: SKU}}
                """.formatted(LocalAlgolia.SEARCH_KEY, Front.TOKEN));
    }

    private static String order(String number, int lines) {
        return IntStream.rangeClosed(1, lines)
                .mapToObj(i -> "{\"objectID\": \"%s-%d\", \"price\": 1.50, \"quantity\": 2, \"queryID\": \"%s\"}"
                        .formatted(number, i, QUERY))
                .collect(Collectors.joining(
                        ",",
                        "{\"type\": \"purchase\", \"order\": \"" + number + "\", \"userToken\": \"u\", \"items\": [",
                        "]}"));
    }

    private static void eventually(Runnable check) {
        await().atMost(Duration.ofSeconds(60)).untilAsserted(check::run);
    }

    private List<String> arrived() {
        return algolia.events().stream()
                .map(event -> event.path("objectIDs").toString().replace("\"", "") + " "
                        + event.path("value").asDouble())
                .toList();
    }

    @ParameterizedTest(name = "on PostgreSQL: {0}")
    @ValueSource(booleans = {false, true})
    void splitsOrdersSendsThemOnceAndOutlastsAnOutageAndARestart(boolean onPostgres) {
        if (onPostgres) {
            keepStateIn(Postgres.schemaFor(folder));
        }
        algolia.inject(Fault.refuse(503).on("/1/events"));
        try (Service service = shop.serve()) {
            HttpResponse<String> answer = Front.of(service, "shop").post("""
                    {"events": [%s, %1$s, {"type": "purchase", "order": "B", "userToken": "not a token", "objectID": "1"},
                      {"type": "add-to-cart", "userToken": "u", "objectID": 7, "price": "9.90", "queryID": "%s"},
                      {"type": "wishlist", "userToken": "u", "authenticatedUserToken": "me", "objectID": "8"}]}""".formatted(order("A", 45), QUERY));
            assertThat(answer.body())
                    .startsWith("{\"accepted\":3,\"repeated\":1,\"rejected\":[{\"index\":2,\"message\":\"userToken is");
            eventually(() -> assertThat(shop.run("status").out()).contains("sending Insights events failed", "503"));
            assertThat(shop.run("sync").exit()).as("indexing goes on").isEqualTo(3);
        }
        algolia.clearFaults();
        algolia.resetCounts();
        try (Service service = shop.serve()) {
            assertThat(Front.of(service, "shop").post(order("A", 45)).body()).contains("\"repeated\":1");
            eventually(() -> assertThat(shop.run("status").exit()).isZero());
        }
        List<JsonNode> events = algolia.events();
        assertThat(algolia.requests("pushEvents")).isEqualTo(1);
        assertThat(events.stream()
                        .map(event -> event.path("eventName").asText() + " "
                                + event.path("objectIDs").size() + " "
                                + event.path("value").asDouble()))
                .containsExactly(
                        "Placed order 20 60.0",
                        "Placed order 20 60.0",
                        "Placed order 5 15.0",
                        "Added to Cart 1 9.9",
                        "Added to Wishlist 1 0.0");
        assertThat(List.of(
                        events.get(2).at("/objectData/4/queryID").asText(),
                        events.get(3).path("queryID").asText()))
                .containsOnly(QUERY);
        assertThat(events.get(0).path("currency").asText()).isEqualTo("EUR");
    }

    @Test
    void anEventThatAlgoliaRefusesHoldsOnlyItself() {
        algolia.inject(Fault.refuse(422).on("/1/events").containing("N5-1").saying("not this one"));
        try (Service service = shop.serve()) {
            Front.of(service, "shop")
                    .post(IntStream.range(0, 9)
                            .mapToObj(i -> order("N" + i, 1))
                            .toList()
                            .toString());
            eventually(() -> assertThat(arrived()).hasSize(8).noneMatch(event -> event.contains("N5")));
            assertThat(shop.run("status").exits(3).out()).contains("N5-1", "not this one");
        }
    }

    @Test
    void limitsWhoMayPostWhatAndHowOften() {
        try (Service service = shop.clock(new TestClock(Instant.now())).serve()) {
            Front front = Front.of(service, "shop");
            assertThat(front.post("another-token", order("A", 1)).statusCode()).isEqualTo(401);
            assertThat(front.post(" ".repeat(EventsEndpoint.MAX_BYTES) + "{}").statusCode())
                    .isEqualTo(413);
            assertThat(front.post("[" + "{},".repeat(EventsEndpoint.MAX_EVENTS) + "{}]")
                            .statusCode())
                    .isEqualTo(413);
            assertThat(Stream.of("{", "[".repeat(5000), "{} {}"))
                    .allMatch(body -> front.post(body).statusCode() == 400);
            Map.of(
                            "\"price\": 1e999999999", "price is",
                            "\"price\": \"1.234\"", "may be 1.234 or 1234",
                            "\"quantity\": -1", "quantity is",
                            "\"time\": \"2001-01-01\"", "last 30 days",
                            "\"store\": \"x\"", "store is",
                            "\"queryID\": [1]", "queryID is a list")
                    .forEach((field, message) -> assertThat(
                                    front.post("{\"type\": \"add-to-cart\", \"userToken\": \"u\", \"objectID\": \"1\", "
                                                    + field + "}")
                                            .body())
                            .contains(message));
            assertThat(Stream.of("", "null", "7"))
                    .allMatch(body -> front.post(body).statusCode() == 422);
            assertThat(IntStream.range(0, EventsEndpoint.REQUESTS_A_SECOND)
                            .map(i -> front.post("[]").statusCode()))
                    .startsWith(202)
                    .endsWith(429);
            assertThat(algolia.events()).isEmpty();
        }
    }

    @Test
    void anOrderIsNotSentWithoutALineThatLostItsNumber() {
        String rows = """
                order,userToken,SKU,price
                1,anna,lamp,10
                2,ben,desk,100
                %s,ben,chair,20
                %s,cleo,bulb,1
                3,cleo,shade,5
                4,dan,rug,50
                """;
        shop.write("orders/a.csv", rows.formatted("", ""));
        try (Service service = shop.serve()) {
            eventually(() -> assertThat(arrived()).containsExactlyInAnyOrder("[lamp] 10.0", "[rug] 50.0"));
            eventually(() -> assertThat(shop.run("status").out()).contains("line 4", "order \"2\"", "order \"3\""));

            shop.write("orders/a.csv", rows.formatted("2", "3"));
            eventually(() -> assertThat(arrived())
                    .containsExactlyInAnyOrder("[lamp] 10.0", "[rug] 50.0", "[desk,chair] 120.0", "[bulb,shade] 6.0"));
        }
    }

    @Test
    void readsOrderFilesAsTheyAreSavedAndHoldsABadOrderWhole() {
        String rows = """
                Orders of today

                ORDER;User Token;sku;Quantity;Price;Query ID
                1001;anna;lamp;2;19,90 €;%s
                1002;ben;gift;1;;
                1002;ben;desk;1;100;
                1001;;bulb;1;0,20;
                1002;ben;chair;many;10;
                1003;;desk;1;100;
                """.formatted(QUERY).replace("\n", "\r\n");
        shop.write("orders/a.csv", rows.getBytes(StandardCharsets.UTF_16));
        shop.write("orders/b.json", "[" + order("1004", 1).replace("objectID", "SKU") + "]");
        shop.write("orders/c.json", "[{\"order\": ");
        try (Service service = shop.serve()) {
            eventually(() -> assertThat(shop.run("status").out())
                    .contains("a.csv line 8, order \"1002\": quantity \"many\" is not a number", "c.json"));
            eventually(() -> assertThat(arrived()).containsExactlyInAnyOrder("[lamp,bulb] 40.0", "[1004-1] 3.0"));
            assertThat(Front.of(service, "shop").post(order("1001", 1)).body()).contains("\"repeated\":1");

            shop.write("orders/a.csv", rows.replace("many", "3"));
            assertThat(shop.path("orders/c.json").toFile().delete()).isTrue();
            eventually(() -> assertThat(arrived())
                    .containsExactlyInAnyOrder("[lamp,bulb] 40.0", "[1004-1] 3.0", "[gift,desk,chair] 130.0"));
            eventually(() -> assertThat(shop.run("status").exit()).isZero());
        }
    }
}
