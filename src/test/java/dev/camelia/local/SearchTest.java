package dev.camelia.local;

import static org.assertj.core.api.Assertions.assertThat;

import com.algolia.api.SearchClient;
import com.algolia.model.search.SecuredApiKeyRestrictions;
import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.bench.baseline.Clients;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    @AutoClose
    private final Algolia algolia = Algolia.start();

    @BeforeEach
    void load() {
        algolia.call("PUT", "/1/indexes/shop/settings", """
                {"searchableAttributes": ["name", "unordered(text)"], "customRanking": ["desc(sales)"],
                 "attributesForFaceting": ["searchable(brand)", "color", "price", "tree", "sale", "filterOnly(group)"],
                 "unretrievableAttributes": ["cost"], "attributeForDistinct": "brand"}""");
        algolia.save(
                "shop",
                "{'objectID':'a','name':'Mountain bicycle','brand':'Peak Works','color':['red','blue'],'price':500,'sales':1,'sale':true,'cost':3,'group':'b2b','tree':{'lvl0':'Bikes'}}"
                        .replace('\'', '"'),
                "{'objectID':'b','name':'Road bicycle','brand':'Swift','color':'red','price':900.50,'sales':9,'sale':false,'_tags':['new'],'tree':{'lvl0':'Bikes'}}"
                        .replace('\'', '"'),
                "{'objectID':'c','name':'Bell','text':'One two three four five fits any bicycle six seven eight','brand':'Swift','color':'blue','price':9.0,'sales':50,'size':'S'}"
                        .replace('\'', '"'),
                "{'objectID':'d','name':'Café <b>crème</b> 東京の自転車','brand':'Épée','sales':5,'tree.lvl0':'Food'}"
                        .replace('\'', '"'));
    }

    private JsonNode search(String parameters) {
        return algolia.call("POST", "/1/indexes/shop/query", parameters.replace('\'', '"'));
    }

    private static String ids(JsonNode result) {
        return result.path("hits")
                .valueStream()
                .map(hit -> hit.path("objectID").asText())
                .collect(Collectors.joining());
    }

    private void put(String path, String json) {
        algolia.call("PUT", "/1/indexes/" + path, json.replace('\'', '"'));
    }

    private static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {}                                                              | cbda
            {'query': 'bicycle'}                                            | bac
            {'query': 'BIC'}                                                | bac
            {'query': 'bic road'}                                           | ``
            {'query': 'bicylce'}                                            | bac
            {'query': 'montain bicy'}                                       | a
            {'query': 'bicylce', 'typoTolerance': false}                    | ``
            {'query': 'bel '}                                               | ``
            {'query': 'cafe creme'}                                         | d
            {'query': '自転車'}                                              | d
            {'query': 'swift'}                                              | ``
            {'query': 'moun tain'}                                          | a
            {'query': 'bicycle', 'restrictSearchableAttributes': ['text']}  | c
            {'query': 'road zzz', 'removeWordsIfNoResults': 'lastWords'}    | b
            {'query': 'mountain bicycle', 'optionalWords': ['mountain']}    | abc
            {'filters': 'brand:swift AND price < 100'}                      | c
            {'filters': 'brand:\\'Peak Works\\' OR color:blue'}             | ca
            {'filters': '(color:red OR color:blue) AND NOT sale:true'}      | cb
            {'filters': 'price:9 TO 500'}                                   | ca
            {'filters': 'price >= 900.5 AND _tags:new AND sale=0'}          | b
            {'filters': 'objectID:d OR group:b2b'}                          | da
            {'filters': 'size:S'}                                           | ``
            {'facetFilters': [['color:red', 'tree.lvl0:Food'], 'brand:-Swift']} | da
            {'numericFilters': ['price>9', 'price<=500']}                   | a
            {'tagFilters': ['-new']}                                        | cda
            {'optionalFilters': ['color:red']}                              | bacd
            {'distinct': true}                                              | cda
            {'distinct': 2, 'hitsPerPage': 2}                               | cbd
            {'hitsPerPage': 3, 'page': 1}                                   | a
            {'offset': 1, 'length': 2}                                      | bd
            {'params': 'query=bicycle&facetFilters=%5B%22color%3Ablue%22%5D'} | ac
            """)
    void findsAndOrders(String parameters, String expected) {
        assertThat(ids(search(parameters))).isEqualTo(expected);
    }

    @Test
    void aPinnedRecordStandsForItsGroup() {
        put("shop/rules/r", "{'objectID': 'r', 'consequence': {'promote': [{'objectID': 'b', 'position': 0}]}}");

        assertThat(ids(search("{'distinct': true}"))).isEqualTo("bda");
        assertThat(search("{'distinct': true}").path("nbHits").asInt()).isEqualTo(3);
        assertThat(ids(search("{'distinct': 2}"))).isEqualTo("bcda");
        assertThat(ids(search("{}"))).isEqualTo("bcda");
    }

    @ParameterizedTest
    @CsvSource({
        "sadle, <em>Saddle</em>bags",
        "sadlle, <em>Saddle</em>bags",
        "sadlebag, <em>Saddlebag</em>s",
        "sadd, <em>Sadd</em>lebags"
    })
    void marksAllThatATypoStandsFor(String typed, String marked) {
        algolia.save("shop", "{\"objectID\": \"e\", \"name\": \"Saddlebags\"}");

        assertThat(search("{'query': '" + typed + "'}")
                        .at("/hits/0/_highlightResult/name/value")
                        .asText())
                .isEqualTo(marked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'filters': '(a:1 AND b:2) OR c:3'}",
                "{'filters': 'NOT (a:1 OR b:2)'}",
                "{'filters': 'a:b OR price > 1'}",
                "{'filters': 'brand:Peak Works'}",
                "{'filters': '(a:1'}",
                "{'numericFilters': ['price>cheap']}",
                "{'facetFilters': ['red']}",
                "{'hitsPerPage': -1}",
                "{'qeury': 'x'}",
                "{'unretrievableAttributes': []}"
            })
    void refusesWhatAlgoliaRefuses(String parameters) {
        assertThat(algolia.send("POST", "/1/indexes/shop/query", parameters.replace('\'', '"'))
                        .status())
                .isEqualTo(400);
    }

    @Test
    void highlightsAndSnips() {
        JsonNode result = search(
                "{'query': 'fits bicy', 'attributesToSnippet': ['text:3'], 'highlightPreTag': '[', 'highlightPostTag': ']'}");

        assertThat(result.at("/hits/0/_highlightResult/name"))
                .isEqualTo(json("{'value': 'Bell', 'matchLevel': 'none', 'matchedWords': []}"));
        assertThat(result.at("/hits/0/_highlightResult/text/value").asText())
                .endsWith("five [fits] any [bicy]cle six seven eight");
        assertThat(result.at("/hits/0/_snippetResult/text"))
                .isEqualTo(json("{'value': '… five [fits] any …', 'matchLevel': 'partial'}"));
        assertThat(search("{'query': 'creme'}")
                        .at("/hits/0/_highlightResult/name/value")
                        .asText())
                .startsWith("Café <b><em>crème</em></b>");
        assertThat(search("{'query': 'bell'}")
                        .at("/hits/0/_highlightResult/name/fullyHighlighted")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void countsDeclaredFacetsAndGivesStatsOfNumbers() {
        JsonNode result = search("{'facets': ['*']}");

        assertThat(result.path("facets")).isEqualTo(json("""
                {'brand': {'Swift': 2, 'Peak Works': 1, 'Épée': 1}, 'color': {'red': 2, 'blue': 2}, 'sale': {'true': 1, 'false': 1},
                 'price': {'9': 1, '500': 1, '900.5': 1}, 'tree.lvl0': {'Bikes': 2, 'Food': 1}}"""));
        assertThat(result.path("facets_stats").properties()).hasSize(1);
        assertThat(result.at("/facets_stats/price/max").asDouble()).isEqualTo(900.5);
        assertThat(search("{'facets': 'brand', 'distinct': 1, 'facetingAfterDistinct': true}")
                        .at("/facets/brand/Swift")
                        .asInt())
                .isEqualTo(1);
    }

    @Test
    void answersSeveralQueriesInOrderAndSearchesFacetValues() {
        JsonNode results = algolia.call("POST", "/1/indexes/*/queries", """
                {"requests": [{"indexName": "shop", "query": "road", "clickAnalytics": true},
                              {"indexName": "shop", "type": "facet", "facet": "brand", "facetQuery": "wo"}]}""").path("results");

        assertThat(ids(results.get(0))).isEqualTo("b");
        assertThat(results.at("/0/queryID").asText()).matches("[0-9a-f]{32}");
        assertThat(results.at("/1/facetHits"))
                .isEqualTo(json("[{'value': 'Peak Works', 'highlighted': 'Peak <em>Wo</em>rks', 'count': 1}]"));
        assertThat(algolia.send("POST", "/1/indexes/shop/facets/color/query", "{}")
                        .status())
                .isEqualTo(400);
    }

    @Test
    void followsWritesAndSettings() {
        assertThat(ids(search("{'query': 'bicycle', 'filters': 'price > 100'}")))
                .isEqualTo("ba");
        algolia.save(
                "shop",
                "{\"objectID\": \"e\", \"name\": \"Small bicycle\", \"price\": 101, \"sales\": 4}",
                "{\"objectID\": \"a\", \"name\": \"Mountain\", \"price\": 500}");
        algolia.call("DELETE", "/1/indexes/shop/b", "");
        assertThat(ids(search("{'query': 'bicycle', 'filters': 'price > 100'}")))
                .isEqualTo("e");

        put("shop/settings", "{'searchableAttributes': ['brand']}");
        assertThat(ids(search("{'query': 'swift'}"))).isEqualTo("c");
    }

    @Test
    void staysRightThroughManyRoundsOfChanges() {
        Random random = new Random(7);
        Map<String, String> colors = new HashMap<>();
        for (int round = 0; round < 40; round++) {
            algolia.save(
                    "many",
                    random.ints(100, 0, 300)
                            .mapToObj(number -> {
                                colors.put(
                                        "p" + number,
                                        List.of("amber", "violet", "green").get(random.nextInt(3)));
                                return Json.object()
                                        .put("objectID", "p" + number)
                                        .put("name", colors.get("p" + number))
                                        .toString();
                            })
                            .toArray(String[]::new));

            assertThat(algolia.call("POST", "/1/indexes/many/query", "{\"query\": \"violet\", \"hitsPerPage\": 1000}")
                            .findValuesAsText("objectID"))
                    .containsExactlyInAnyOrderElementsOf(colors.keySet().stream()
                            .filter(id -> colors.get(id).equals("violet"))
                            .toList());
        }
    }

    @Test
    void replicasSort() {
        put("shop/settings", "{'replicas': ['cheap', 'virtual(dear)']}");
        put("cheap/settings", "{'ranking': ['asc(price)', 'typo', 'custom']}");
        put("dear/settings", "{'customRanking': ['desc(price)']}");

        assertThat(ids(algolia.call("POST", "/1/indexes/cheap/query", "{}"))).isEqualTo("cabd");
        assertThat(ids(algolia.call("POST", "/1/indexes/dear/query", "{\"filters\": \"color:blue\"}")))
                .isEqualTo("ac");
    }

    @Test
    void synonymsWidenAQuery() {
        put("shop/synonyms/1", "{'type': 'synonym', 'synonyms': ['push bike', 'bicycle']}");
        put("shop/synonyms/2", "{'type': 'oneWaySynonym', 'input': 'mtb', 'synonyms': ['mountain bicycle']}");

        assertThat(ids(search("{'query': 'road push bike'}"))).isEqualTo("b");
        assertThat(search("{'query': 'mtb'}")
                        .at("/hits/0/_highlightResult/name/value")
                        .asText())
                .isEqualTo("<em>Mountain</em> <em>bicycle</em>");
        assertThat(ids(search("{'query': 'mtb', 'synonyms': false}"))).isEmpty();
    }

    @Test
    void rulesPinHideAndRewrite() {
        put("shop/rules/pin", """
                {'conditions': [{'pattern': 'bicycle', 'anchoring': 'is', 'context': 'spring'}],
                 'consequence': {'promote': [{'objectID': 'd', 'position': 1}], 'hide': [{'objectID': 'b'}], 'userData': {'banner': 'x'}}}""");
        put("shop/rules/cheap", """
                {'conditions': [{'pattern': 'cheap', 'anchoring': 'contains'}],
                 'consequence': {'params': {'filters': 'price < 600', 'query': {'edits': [{'type': 'remove', 'delete': 'cheap'}]}}}}""");
        put("shop/rules/over", "{'validity': [{'from': 1, 'until': 2}], 'consequence': {'hide': [{'objectID': 'a'}]}}");

        JsonNode pinned = search("{'query': 'bicycle', 'ruleContexts': ['spring']}");
        assertThat(ids(pinned)).isEqualTo("adc");
        assertThat(pinned.path("nbHits").asInt()).isEqualTo(3);
        assertThat(pinned.path("userData")).isEqualTo(json("[{'banner': 'x'}]"));
        assertThat(ids(search("{'query': 'bicycle'}"))).isEqualTo("bac");
        assertThat(ids(search("{'query': 'cheap bicycle'}"))).isEqualTo("ac");
    }

    @Test
    void aSecuredKeyCannotBeTalkedOutOfItsLimits() throws Exception {
        put("shop/rules/pin", "{'consequence': {'promote': [{'objectID': 'd', 'position': 0}]}}");
        try (SearchClient client = Clients.search(algolia.url())) {
            SecuredApiKeyRestrictions limits =
                    new SecuredApiKeyRestrictions().setFilters("color:red").setRestrictIndices(List.of("sh*"));
            String key = client.generateSecuredApiKey(LocalAlgolia.SEARCH_KEY, limits);
            JsonNode result =
                    algolia.sendAs(key, "POST", "/1/indexes/shop/query", """
                    {"filters": "price < 600", "attributesToRetrieve": ["cost"], "attributesToHighlight": ["*"]}""").body();

            assertThat(ids(result)).isEqualTo("a");
            assertThat(result.path("hits").toString()).doesNotContain("cost");
            assertThat(algolia.sendAs(key, "POST", "/1/indexes/other/query", "{}")
                            .status())
                    .isEqualTo(403);
            assertThat(algolia.sendAs(key, "POST", "/1/indexes/shop/clear", "").status())
                    .isEqualTo(403);
            String ofAdmin = client.generateSecuredApiKey(LocalAlgolia.ADMIN_KEY, limits);
            assertThat(algolia.sendAs(ofAdmin, "POST", "/1/indexes/shop/query", "{}")
                            .status())
                    .isEqualTo(403);
            String expired = client.generateSecuredApiKey(LocalAlgolia.SEARCH_KEY, limits.setValidUntil(1L));
            assertThat(algolia.sendAs(expired, "POST", "/1/indexes/shop/query", "{}")
                            .status())
                    .isEqualTo(400);
        }
    }

    @Test
    void browsesAndDeletesByFilter() {
        JsonNode first =
                algolia.call("POST", "/1/indexes/shop/browse", "{\"filters\": \"color:blue\", \"hitsPerPage\": 1}");
        JsonNode second = algolia.call("POST", "/1/indexes/shop/browse", "{\"cursor\": " + first.path("cursor") + "}");
        assertThat(ids(first) + ids(second)).isEqualTo("ac");
        assertThat(second.has("cursor")).isFalse();

        algolia.call("POST", "/1/indexes/shop/deleteByQuery", "{\"filters\": \"size:S\"}");
        algolia.call("POST", "/1/indexes/shop/deleteByQuery", "{\"filters\": \"color:red\"}");
        assertThat(algolia.records("shop")).containsOnlyKeys("c", "d");
        assertThat(algolia.send("POST", "/1/indexes/shop/deleteByQuery", "{\"filters\": \"\"}")
                        .status())
                .isEqualTo(400);
    }

    @Test
    void recommendsByLikenessAndByEvents() {
        algolia.call("POST", "/1/events", """
                {"events": [{"eventType": "conversion", "eventName": "Bought", "index": "shop", "userToken": "u", "objectIDs": ["a", "d"]}]}""");
        JsonNode results =
                algolia.call("POST", "/1/indexes/*/recommendations", """
                {"requests": [{"indexName": "shop", "model": "related-products", "objectID": "a", "threshold": 0},
                              {"indexName": "shop", "model": "bought-together", "objectID": "a", "maxRecommendations": 1},
                              {"indexName": "shop", "model": "trending-items", "threshold": 50},
                              {"indexName": "shop", "model": "trending-facets", "facetName": "brand"}]}""").path("results");

        assertThat(results.valueStream().limit(3).map(SearchTest::ids)).containsExactly("bcd", "d", "da");
        assertThat(results.at("/3/hits/0/facetValue").asText()).isEqualTo("Swift");
    }
}
