package dev.camelia.local;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.TestClock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The habits of Algolia that an indexer must cope with. JSON is written here with single quotes. */
class IndexingTest {
    private final TestClock clock = new TestClock(Instant.parse("2026-01-01T00:00:00Z"));

    @AutoClose
    private final Algolia algolia = Algolia.start(LocalOptions.defaults().withClock(clock));

    private Algolia.Response send(String method, String path, String json) {
        return algolia.send(method, path.startsWith("/") ? path : "/1/indexes/" + path, json.replace('\'', '"'));
    }

    private JsonNode ok(String method, String path, String json) {
        Algolia.Response response = send(method, path, json);
        assertThat(response.status()).as(response.toString()).isLessThan(300);
        return response.body();
    }

    private static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    @Test
    void aWriteTakesEffectOnlyAfterThePublishDelay() {
        algolia.publishDelay(Duration.ofSeconds(5));
        long task = ok("PUT", "shop/a", "{}").path("taskID").asLong();

        clock.advance(Duration.ofSeconds(4));
        assertThat(ok("GET", "shop/task/" + task, "").path("status").asText()).isEqualTo("notPublished");
        assertThat(algolia.indices()).isEmpty();
        clock.advance(Duration.ofSeconds(1));
        assertThat(ok("GET", "shop/task/" + task, "").path("status").asText()).isEqualTo("published");
        assertThat(algolia.records("shop")).containsOnlyKeys("a");
        assertThat(task).isGreaterThan(Integer.MAX_VALUE);
    }

    @Test
    void aBatchRunsInOrderAcrossIndices() {
        JsonNode answer = ok("POST", "*/batch", """
                {'requests': [{'action': 'addObject', 'indexName': 'x', 'body': {'objectID': 'gone'}},
                              {'action': 'clear', 'indexName': 'x'},
                              {'body': {'n': {'objectID': 'inner'}, 'objectID': 'a', 'old': 1}, 'indexName': 'x', 'action': 'addObject'},
                              {'action': 'updateObject', 'indexName': 'x', 'body': {'objectID': 'a', 'n': {'p': 1}, 'm': 2}},
                              {'action': 'partialUpdateObject', 'indexName': 'x', 'body': {'objectID': 'a', 'n': {'q': 1}}},
                              {'action': 'partialUpdateObjectNoCreate', 'indexName': 'x', 'body': {'objectID': 'absent'}},
                              {'action': 'partialUpdateObject', 'indexName': 'y', 'body': {'objectID': 5}}]}""");

        assertThat(answer.path("taskID").fieldNames()).toIterable().containsExactly("x", "y");
        assertThat(algolia.records("x").values())
                .map(JsonNode.class::cast)
                .containsExactly(json("{'objectID': 'a', 'n': {'q': 1}, 'm': 2}"));
        assertThat(ok(
                        "POST",
                        "*/objects",
                        "{'requests': [{'indexName': 'x', 'objectID': 'gone'}, {'indexName': 'y', 'objectID': '5'}]}"))
                .isEqualTo(json("{'results': [null, {'objectID': '5'}]}"));
        assertThat(algolia.operations()).isEqualTo(6);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5          | Increment     | 2   | 7
            5          | Decrement     | 2   | 3
            5          | IncrementFrom | 5   | 6
            5          | IncrementFrom | 4   | 5
            5          | IncrementSet  | 9   | 9
            5          | IncrementSet  | 2   | 5
            ['a']      | Add           | 'a' | ['a','a']
            ['a']      | AddUnique     | 'a' | ['a']
            ['a',1,'a']| Remove        | 'a' | [1]
            """)
    void appliesBuiltInOperations(String before, String operation, String value, String after) {
        ok("PUT", "shop/a", "{'v': " + before + "}");
        ok("POST", "shop/a/partial", "{'v': {'_operation': '" + operation + "', 'value': " + value + "}}");

        assertThat(ok("GET", "shop/a", "").path("v")).isEqualTo(json(after));
    }

    @ParameterizedTest
    @CsvSource({
        "classic, position 1 objectID=b is too big size=31/30",
        "newer, Record b is too big: size: 31",
        "bare, Record is too big"
    })
    void oneOversizedRecordFailsItsBatchAndWhiteSpaceIsFree(String wording, String message) {
        algolia.condition("maxRecordBytes", 30);
        algolia.condition("sizeError", wording);
        String batch =
                "{'requests': [{'action': 'addObject', 'body': {'objectID': 'a'}}, {'action': 'addObject', 'body': {'objectID': 'b',    'n': '%s'}}]}";

        assertThat(send("POST", "shop/batch", batch.formatted("éééé"))
                        .body()
                        .path("message")
                        .asText())
                .contains(message);
        assertThat(algolia.indices()).isEmpty();
        ok("POST", "shop/batch", batch.formatted("éééx"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            POST | shop/batch          | {'requests': [{'action': 'addObject', 'body': {'a':        | 400
            POST | shop/batch          | {'requests': [{'action': 'upsert', 'body': {}}]}           | 400
            POST | shop/batch          | {'requests': [{'action': 'updateObject', 'body': {}}]}     | 400
            POST | shop/batch          | {'requests': [{'action': 'addObject', 'body': [1]}]}       | 400
            POST | shop/batch          | {'requests': [                                             | 400
            POST | a%2Fb/batch         | {'requests': []}                                           | 400
            PUT  | shop/settings       | {'serchableAttributes': []}                                | 400
            PUT  | shop/settings       | {'customRanking': ['price']}                               | 400
            PUT  | shop/synonyms/s     | {'type': 'synonym'}                                        | 400
            PUT  | shop/rules/r        | {'consequence': {'params': {'filters': '('}}}              | 400
            GET  | shop/settings       | {}                                                         | 404
            POST | /1/push/shop        | {'action': 'addObject', 'records': [{}]}                   | 400
            POST | /1/events           | {'events': []}                                             | 422
            PUT  | /local/conditions   | {'latency': 5}                                             | 400
            """)
    void refusesBadRequestsWithAMessageAndNoEffect(String method, String path, String body, int status) {
        Algolia.Response response = send(method, path, body);

        assertThat(response.status()).isEqualTo(status);
        assertThat(response.body().path("message").asText()).isNotEmpty();
        assertThat(algolia.indices()).isEmpty();
    }

    @Test
    void aBrowseMeetsEverySurvivorOnceWhileRecordsComeAndGo() {
        IntStream.range(0, 10).forEach(n -> ok("PUT", "shop/" + n, "{}"));
        JsonNode cursor = ok("POST", "shop/browse", "{'hitsPerPage': 7}").path("cursor");
        IntStream.of(0, 1, 2, 3, 4, 5, 7).forEach(n -> ok("DELETE", "shop/" + n, ""));
        ok("PUT", "shop/6", "{'changed': true}");

        assertThat(ok("POST", "shop/browse", "{'cursor': " + cursor + "}").findValuesAsText("objectID"))
                .containsExactly("8", "9");
    }

    @Test
    void settingsMergeAndNullRestoresTheDefault() {
        ok("PUT", "shop/settings", "{'hitsPerPage': 5, 'typoTolerance': false, 'replicas': ['sorted']}");
        ok("PUT", "shop/settings", "{'hitsPerPage': null}");
        ok("PUT", "shop/settings?forwardToReplicas=true", "{'maxValuesPerFacet': 3}");

        assertThat(algolia.indexSettings("shop").path("hitsPerPage").asInt()).isEqualTo(20);
        assertThat(algolia.indexSettings("shop").path("typoTolerance")).isEqualTo(json("'false'"));
        assertThat(((ObjectNode) algolia.indexSettings("sorted"))
                        .retain("hitsPerPage", "maxValuesPerFacet", "primary", "replicas"))
                .isEqualTo(json("{'hitsPerPage': 5, 'maxValuesPerFacet': 3, 'primary': 'shop'}"));
    }

    @Test
    void aReplicaRefusesWritesUntilItIsDetached() {
        ok("PUT", "shop/settings", "{'replicas': ['sorted', 'virtual(view)']}");
        ok("PUT", "shop/a", "{}");

        assertThat(send("PUT", "sorted/b", "{}").status()).isEqualTo(403);
        assertThat(send("DELETE", "sorted", "").status()).isEqualTo(403);
        assertThat(send("PUT", "view/settings", "{'ranking': ['typo']}")
                        .body()
                        .path("message")
                        .asText())
                .endsWith("virtual replicas: ranking");
        assertThat(send("PUT", "other/settings", "{'replicas': ['sorted']}").status())
                .isEqualTo(400);
        ok("PUT", "shop/settings", "{'replicas': []}");
        ok("PUT", "shop/later", "{}");
        assertThat(algolia.records("sorted")).containsOnlyKeys("a");
        ok("DELETE", "sorted", "");
    }

    @Test
    void aMoveOverwritesAllButTheReplicasAndIsIgnoredWithoutASource() {
        ok("PUT", "shop/settings", "{'hitsPerPage': 5, 'replicas': ['sorted']}");
        ok("PUT", "shop/rules/r", "{'consequence': {}}");
        ok("PUT", "shop/old", "{}");
        ok("POST", "shop/operation", "{'operation': 'copy', 'destination': 'tmp', 'scope': ['settings']}");
        assertThat(algolia.indexSettings("tmp").has("replicas")).isFalse();
        ok("PUT", "tmp/new", "{}");
        assertThat(send("POST", "tmp/operation", "{'operation': 'copy', 'destination': 'shop'}")
                        .status())
                .isEqualTo(400);

        ok("POST", "tmp/operation", "{'operation': 'move', 'destination': 'shop'}");
        ok("POST", "tmp/operation", "{'operation': 'move', 'destination': 'shop'}");

        assertThat(algolia.indices()).containsExactly("shop", "sorted");
        assertThat(algolia.records("sorted")).containsOnlyKeys("new");
        assertThat(algolia.indexSettings("shop").path("hitsPerPage").asInt()).isEqualTo(5);
        assertThat(send("GET", "shop/rules/r", "").status()).isEqualTo(404);
    }

    @Test
    void aKeyHasOnlyItsRightsItsIndicesAndItsTime() {
        String key = ok("POST", "/1/keys", "{'acl': ['search', 'addObject'], 'indexes': ['shop*'], 'validity': 60}")
                .path("key")
                .asText();
        String delete = "{\"requests\": [{\"action\": \"deleteObject\", \"body\": {\"objectID\": \"a\"}}]}";

        assertThat(algolia.sendAs(key, "PUT", "/1/indexes/shop_tmp/a", "{}").status())
                .isEqualTo(200);
        assertThat(algolia.sendAs(key, "PUT", "/1/indexes/other/a", "{}").status())
                .isEqualTo(403);
        assertThat(algolia.sendAs(key, "POST", "/1/indexes/shop/batch", delete).status())
                .isEqualTo(403);
        assertThat(algolia.sendAs(key, "GET", "/1/keys/" + key, "").body().path("indexes"))
                .isEqualTo(json("['shop*']"));
        assertThat(algolia.sendAs(key, "GET", "/1/keys/" + LocalAlgolia.SEARCH_KEY, "")
                        .status())
                .isEqualTo(403);
        clock.advance(Duration.ofSeconds(60));
        assertThat(algolia.sendAs(key, "PUT", "/1/indexes/shop/a", "{}").status())
                .isEqualTo(403);
    }

    @Test
    void aFullQuotaStopsAdditionsButNotDeletions() {
        algolia.condition("maxRecords", 1);
        ok("PUT", "shop/a", "{}");

        assertThat(send("PUT", "shop/b", "{}").body().path("message").asText()).contains("Record quota");
        ok("DELETE", "shop/a", "");
        ok("PUT", "shop/b", "{}");
    }

    @Test
    void pushesThatWaitTogetherAreProcessedOutOfOrder() {
        algolia.condition("holdPushes", true);
        JsonNode first = ok("POST", "/1/push/shop", "{'action': 'addObject', 'records': [{'objectID': 'a', 'v': 1}]}");
        ok("POST", "/1/push/shop", "{'action': 'addObject', 'records': [{'objectID': 'a', 'v': 2}]}");
        String event = "/1/runs/" + first.path("runID").asText() + "/events/"
                + first.path("eventID").asText();

        assertThat(send("GET", event, "").status()).isEqualTo(404);
        algolia.condition("holdPushes", false);
        assertThat(ok("GET", event, "").path("status").asText()).isEqualTo("succeeded");
        assertThat(ok("GET", "shop/a", "").path("v").asInt()).isEqualTo(1);
    }

    @Test
    void aPushNeedsATaskOfItsOwnOrALentOneAndAtMostFiveMegabytes() {
        algolia.condition("pushTasks", "shop");
        String push = "{'action': 'addObject', 'records': [{'objectID': 'a'}]}";

        assertThat(send("POST", "/1/push/tmp", push).status()).isEqualTo(404);
        assertThat(send("POST", "/1/push/shop", push + " ".repeat(5_000_000)).status())
                .isEqualTo(413);
        ok("POST", "/1/push/tmp?referenceIndexName=shop", push);
        assertThat(algolia.indices()).containsExactly("tmp");
    }

    @Test
    void theDigestIgnoresSpellingButNotContentWithOrWithoutTheRecords() {
        try (Algolia lean = Algolia.start(LocalOptions.defaults().withDigestOnly(true))) {
            algolia.save("shop", "{\"objectID\":\"a\",\"n\":[10.0,\"é\"]}");
            lean.save("shop", "{\"n\": [10, \"\\u00e9\"], \"objectID\": \"a\"}");
            assertThat(lean.digest("shop")).isEqualTo(algolia.digest("shop"));

            for (String other : List.of("[\"10\", \"é\"]", "[\"é\", 10]", "[10, \"e\"]", "[[10], \"é\"]")) {
                lean.save("shop", "{\"objectID\": \"a\", \"n\": " + other + "}");
                assertThat(lean.digest("shop")).isNotEqualTo(algolia.digest("shop"));
            }
        }
    }
}
