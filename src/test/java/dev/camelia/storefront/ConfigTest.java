package dev.camelia.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.SecuredKey;
import dev.camelia.app.Service;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Json;
import dev.camelia.model.Secret;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a browser is told, and what its key lets it do. */
class ConfigTest {
    private static final String RECORDS = """
            [{"objectID": "1", "name": "Lamp", "kind": "a \\"b\\" OR c", "prices": {"EUR": {"guest": 50, "trade": 30}},
              "was": {"guest": 60, "trade": 40}},
             {"objectID": "2", "name": "Desk", "kind": "d", "prices": {"EUR": {"guest": 90, "trade": 70}}},
             {"objectID": "3", "name": "Shelf", "kind": "d", "prices": {"EUR": {"guest": 20, "trade": 10}}}]""";

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    private Shop shop(String key, String pages) {
        return shop(key, pages, "attributesForFaceting: [kind]");
    }

    private Shop shop(String key, String pages, String settings) {
        Shop shop = new Shop(folder, algolia);
        shop.write("full/a.json", RECORDS);
        return shop.pipelines("""
                shop:
                  source: {type: feed, snapshots: full}
                  settings: {%s}
                  sorts: [{attribute: prices.EUR.guest}, {attribute: prices.EUR.trade}, {attribute: was.trade}]
                  storefront:
                    search-key: %s
                    signing-secret: %s
                    groups: [guest, trade]
                    fields: {price: "prices.{currency}.{group}", original-price: "was.{group}"}
                    pages: {%s}
                plain:
                  source: {type: feed, snapshots: full}
                """.formatted(settings, key, Front.SECRET, pages));
    }

    private Algolia.Response search(JsonNode config, String index, ObjectNode query) {
        return algolia.sendAs(
                config.path("apiKey").asText(), "POST", "/1/indexes/" + index + "/query", query.toString());
    }

    private static String signed(String group, Duration life) {
        return Front.signed(group, Instant.now().plus(life));
    }

    @Test
    void givesEachVisitorTheirOwnPricesAndPages() {
        Shop shop = shop(LocalAlgolia.SEARCH_KEY, """
                odd: {title: "</script><b>\\u2028", filters: {kind: 'a "b" OR c'}}, cheap: {title: Cheap, filters: {price: {max: 50}}}, \
                over: {title: Over, until: 2020-01-01T00:00:00Z}, soon: {title: Soon, from: 2200-01-01T00:00:00Z}""");
        shop.sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            JsonNode guest = front.config("");
            JsonNode trade = front.config(signed("trade", Duration.ofHours(1)));
            ObjectNode everything = Json.object()
                    .put("query", "lamp")
                    .putPOJO("attributesToRetrieve", List.of("*"))
                    .putPOJO("attributesToSnippet", List.of("*"))
                    .putPOJO("attributesToHighlight", List.of("*"));

            assertThat(guest.path("priceKey").asText()).isEqualTo("prices.EUR.guest");
            assertThat(search(guest, "shop", everything).body().path("hits").toString())
                    .contains("\"guest\":50", "\"guest\":60", "Lamp")
                    .doesNotContain("trade");
            assertThat(search(trade, "shop", everything).body().at("/hits/0/prices"))
                    .hasToString("{\"EUR\":{\"trade\":30}}");
            assertThat(guest.path("sortingIndices").findValuesAsText("name"))
                    .containsExactly("shop_prices.EUR.guest_asc");
            assertThat(search(guest, "shop_prices.EUR.guest_asc", everything).status())
                    .isEqualTo(200);
            assertThat(Stream.of("shop_prices.EUR.trade_asc", "shop_was.trade_asc", "plain"))
                    .allMatch(index -> search(guest, index, everything).status() == 403);
            assertThat(new String(
                            Base64.getDecoder().decode(guest.path("apiKey").asText()), UTF_8))
                    .contains("validUntil=")
                    .doesNotContain(LocalAlgolia.SEARCH_KEY);
            assertThat(Stream.of(
                            "group=trade",
                            signed("trade", Duration.ofSeconds(-1)),
                            signed("other", Duration.ofHours(1)).replace("other", "trade")))
                    .allMatch(query -> front.get("config.js?" + query).statusCode() == 403);

            assertThat(Stream.of(
                            "config.js?store=x",
                            "config.js?locale=xx_XX",
                            "?currency=CHF",
                            "pages/over",
                            "pages/soon",
                            "pages/none",
                            "../plain/",
                            "../none/search.js"))
                    .allMatch(
                            path -> new Front(front.url().resolve(path)).get("").statusCode() == 404);
            assertThat(front.get("config.js?landing=odd").body()).doesNotContain("<", "\u2028");
            assertThat(front.get("pages/odd").body())
                    .contains("&lt;/script&gt;&lt;b&gt;")
                    .doesNotContain("<b>");
            Map.of("odd", List.of("1"), "cheap", List.of("1", "3"))
                    .forEach((page, ids) -> assertThat(search(
                                            guest,
                                            "shop",
                                            Json.object()
                                                    .set(
                                                            "filters",
                                                            front.config("landing=" + page)
                                                                    .get("filters")))
                                    .body()
                                    .path("hits")
                                    .findValuesAsText("objectID"))
                            .containsExactlyInAnyOrderElementsOf(ids));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"prices.EUR.guest, searchable(prices.EUR.trade), was.trade", "searchable(prices), was"})
    void facetsAndBrowsingTellNothingOfAnotherGroup(String declared) {
        Shop shop =
                shop(algolia.key(List.of("search", "browse")), "", "attributesForFaceting: [kind, " + declared + "]");
        shop.sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            JsonNode guest = front.config("");
            String key = guest.path("apiKey").asText();
            ObjectNode all = Json.object().putPOJO("facets", List.of("*", "prices.EUR.trade", "was.trade"));

            JsonNode answer = search(guest, "shop", all).body();

            assertThat(guest.path("facets").findValuesAsText("attribute")).containsExactly("prices.EUR.guest", "kind");
            assertThat(answer.path("facets").fieldNames()).toIterable().containsOnly("kind", "prices.EUR.guest");
            assertThat(answer.path("facets_stats").fieldNames()).toIterable().containsOnly("prices.EUR.guest");
            assertThat(algolia.sendAs(
                                    key,
                                    "POST",
                                    "/1/indexes/shop/facets/prices.EUR.trade/query",
                                    "{\"maxFacetHits\": 9}")
                            .body()
                            .get("facetHits"))
                    .isEmpty();
            assertThat(algolia.sendAs(key, "POST", "/1/indexes/shop/browse", "{}")
                            .body()
                            .toString())
                    .contains("Lamp")
                    .doesNotContain("trade");
            assertThat(search(front.config(signed("trade", Duration.ofHours(1))), "shop", all)
                            .body()
                            .at("/facets_stats/prices.EUR.trade/min")
                            .asInt())
                    .isEqualTo(10);
        }
    }

    @Test
    void pricesThatTheIndexDoesNotCompareCannotBeProbedAndGetNoRange() {
        Shop shop = shop(LocalAlgolia.SEARCH_KEY, "", "numericAttributesForFiltering: [prices.EUR.guest]");
        shop.sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            JsonNode guest = front.config("");

            assertThat(search(guest, "shop", Json.object().put("filters", "prices.EUR.trade < 31"))
                            .status())
                    .isEqualTo(400);
            assertThat(search(guest, "shop", Json.object().put("filters", "prices.EUR.guest < 31"))
                            .body()
                            .path("hits"))
                    .hasSize(1);
            assertThat(guest.path("facets")).hasSize(1);
            assertThat(front.config(signed("trade", Duration.ofHours(1))).path("facets"))
                    .isEmpty();
        }
    }

    @Test
    void aGroupsKeyEndsWithTheSignature() {
        Shop shop = shop(LocalAlgolia.SEARCH_KEY, "");
        shop.sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            front.config("");
            Instant expires = Instant.now().plusSeconds(600);

            JsonNode brief = front.config(Front.signed("trade", expires));

            assertThat(new String(
                            Base64.getDecoder().decode(brief.path("apiKey").asText()), UTF_8))
                    .endsWith("validUntil=" + expires.getEpochSecond());
            assertThat(brief.path("validFor").asLong()).isBetween(500L, 600L);
            assertThat(front.config(signed("trade", Duration.ofDays(9)))
                            .path("validFor")
                            .asLong())
                    .isEqualTo(86_400);
        }
    }

    @Test
    void refusesAKeyThatCanWrite() {
        String key = algolia.key(List.of("search", "addObject"));
        assertThatThrownBy(shop(key, "")::serve)
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining("also has the rights addObject")
                .hasMessageNotContaining(key);
        assertThat(shop(LocalAlgolia.ADMIN_KEY, "").run("check").exits(1).out())
                .contains("search-key is the admin key");
    }

    @Test
    void keepsItsRulesInStepAndLeavesOthersAlone() {
        shop(LocalAlgolia.SEARCH_KEY, "a: {title: A, pins: ['2', '1']}, b: {title: B, pins: ['3']}")
                .sync();
        algolia.call(
                "PUT",
                "/1/indexes/shop/rules/theirs",
                "{\"objectID\": \"theirs\", \"consequence\": {\"userData\": {}}}");
        Shop shop = shop(LocalAlgolia.SEARCH_KEY, "a: {title: A, pins: ['3', '2']}");
        shop.sync();
        shop.run("reindex", "shop").exits(0);

        assertThat(algolia.call("POST", "/1/indexes/shop/rules/search", "{}")
                        .path("hits")
                        .valueStream()
                        .map(rule -> rule.path("objectID").asText()))
                .containsExactlyInAnyOrder("theirs", "camelia-page-a");
        assertThat(algolia.call("POST", "/1/indexes/shop/query", "{\"ruleContexts\": [\"camelia-page-a\"]}")
                        .path("hits")
                        .findValuesAsText("objectID"))
                .containsExactly("3", "2", "1");
    }

    @Test
    void derivesKeysAsAlgoliasClientsDo() throws IOException {
        List<JsonNode> vectors = Json.parse(
                        Files.readString(RealData.path("algolia/cts/client/search/generateSecuredApiKey.json")))
                .valueStream()
                .map(test -> test.at("/steps/0"))
                .filter(step -> step.at("/expected/match").isTextual())
                .toList();
        assertThat(vectors).isNotEmpty().allSatisfy(vector -> {
            ObjectNode asked = (ObjectNode) vector.at("/parameters/restrictions");
            if (asked.remove("searchParams") instanceof ObjectNode parameters) {
                asked.setAll(parameters);
            }
            Map<String, String> restrictions = new HashMap<>();
            asked.forEachEntry((name, value) -> restrictions.put(
                    name,
                    value.isArray()
                            ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
                            : value.asText()));
            assertThat(SecuredKey.of(
                            new Secret(vector.at("/parameters/parentApiKey").asText()), restrictions))
                    .isEqualTo(vector.at("/expected/match").asText());
        });
    }
}
