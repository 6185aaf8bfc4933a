package dev.camelia.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.RealData;
import dev.camelia.testing.TestClock;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sends the requests of Algolia's common test suite, and checks each answer against Algolia's OpenAPI documents. */
class ConformanceTest {
    /**
     * The suite shows what clients send, not what Algolia accepts. These cases have placeholders where a value must
     * be valid, or filters that lack the quotes which the specification asks for. Each has a part of its refusal.
     */
    private static final Map<String, String> REFUSED = Map.ofEntries(
            Map.entry("batch: deleteObject", "objectID"),
            Map.entry("batch: partialUpdateObject", "objectID"),
            Map.entry("batch: partialUpdateObjectNoCreate", "objectID"),
            Map.entry("batch: updateObject", "objectID"),
            Map.entry("browse: browse allow a cursor in parameters", "Cursor"),
            Map.entry("browse: browse with query string", "Cursor"),
            Map.entry("search: filterOnly", "filters"),
            Map.entry("search: filterOr", "filters"),
            Map.entry("search: filterNot", "filters"),
            Map.entry("search: search filters accept all of the possible shapes", "numeric"),
            Map.entry("searchForFacetValues: get searchForFacetValues results with all parameters", "JSON"),
            Map.entry("searchSingleIndex: filters for stores", "filters"),
            Map.entry("searchSingleIndex: buildTheQuery", "filters"),
            Map.entry("searchSingleIndex: escape_double_quotes", "filters"),
            Map.entry("setSettings: everything", "customRanking"));

    private static final Instant NOW = Instant.ofEpochMilli(1641290601962L);
    private static final Pattern INDEX = Pattern.compile("/1/indexes/([^/*]+)(?:/(.*))?");

    @AutoClose
    private final Algolia server = Algolia.start(LocalOptions.defaults().withClock(new TestClock(NOW)));

    @ParameterizedTest
    @CsvSource({"search, 375", "ingestion, 8", "insights, 6"})
    void answersEveryRequestAsSpecified(String api, int cases) throws IOException {
        Specification specification = new Specification(api);
        List<String> faults = new ArrayList<>();
        int sent = 0;
        for (Path file : files(api)) {
            String operation = file.getFileName().toString().replace(".json", "");
            for (JsonNode test : Json.parse(
                    Files.readString(file).replace("\"${{nowRounded}}\"", String.valueOf(NOW.toEpochMilli())))) {
                Algolia.Response response = send(server.application("app" + sent++), test.path("request"));
                String name = operation + ": " + test.path("testName").asText();
                if (REFUSED.containsKey(name)) {
                    assertThat(response.body().path("message").asText())
                            .as(name)
                            .contains(REFUSED.get(name));
                } else {
                    specification.faults(operation, response).forEach(fault -> faults.add(name + ": " + fault));
                }
            }
        }
        assertThat(faults).isEmpty();
        assertThat(sent).isEqualTo(cases);
    }

    @Test
    void knowsEverySettingOfTheSuite() throws IOException {
        ObjectNode settings = Json.object();
        Json.parse(Files.readString(RealData.path("algolia/cts/requests/search/setSettings.json")))
                .forEach(test -> settings.setAll((ObjectNode) test.at("/request/body")));
        settings.remove(List.of("ranking", "customRanking"));

        assertThat(settings.size()).isGreaterThan(50);
        assertThat(server.send("PUT", "/1/indexes/shop/settings", settings.toString())
                        .status())
                .isEqualTo(200);
    }

    @Test
    void theCheckNoticesAWrongAnswer() throws IOException {
        Algolia.Response wrong = new Algolia.Response(200, Json.parse("{\"taskID\": \"1\"}"));

        assertThat(new Specification("search").faults("batch", wrong)).hasSize(2);
    }

    @Test
    void acceptsThePublishedSecuredKeys() throws IOException {
        JsonNode vectors =
                Json.parse(Files.readString(RealData.path("algolia/cts/client/search/generateSecuredApiKey.json")));
        List<JsonNode> steps = vectors.findParents("expected");
        assertThat(steps).hasSize(2);
        server.save("Movies", "{\"objectID\": \"1\"}");
        for (JsonNode step : steps) {
            String key = step.at("/expected/match").asText();
            String parent = step.at("/parameters/parentApiKey").asText();
            server.call("PUT", "/local/keys/" + parent, "{\"acl\": [\"search\"]}");

            assertThat(server.sendAs(key, "POST", "/1/indexes/Movies/query", "{}")
                            .status())
                    .isEqualTo(200);
            assertThat(server.sendAs(key, "POST", "/1/indexes/Books/query", "{}")
                            .status())
                    .isEqualTo(403);
            server.call("DELETE", "/1/keys/" + parent, "");
            assertThat(server.sendAs(key, "POST", "/1/indexes/Movies/query", "{}")
                            .status())
                    .isEqualTo(403);
        }
    }

    private static List<Path> files(String api) throws IOException {
        try (Stream<Path> files = Files.list(RealData.path("algolia/cts/requests/" + api))) {
            return files.sorted().toList();
        }
    }

    private static Algolia.Response send(Algolia algolia, JsonNode request) {
        String path = prepare(algolia, request.path("path").asText(), request.path("body"));
        String query = request.path("queryParameters")
                .propertyStream()
                .map(parameter ->
                        parameter.getKey() + "=" + parameter.getValue().asText())
                .collect(Collectors.joining("&"));
        return algolia.send(
                request.path("method").asText(),
                path + "?" + query,
                request.has("body") ? request.path("body").toString() : "");
    }

    /** Makes whatever the request is about, and gives the path with the ids of what was made. */
    private static String prepare(Algolia algolia, String path, JsonNode body) {
        body.findValuesAsText("indexName")
                .forEach(index -> fill(
                        algolia,
                        "/1/indexes/" + URLEncoder.encode(index, UTF_8),
                        body.findValuesAsText("facet"),
                        body));
        Matcher index = INDEX.matcher(path);
        String last = path.substring(path.lastIndexOf('/') + 1);
        if (index.matches()) {
            String rest = Objects.toString(index.group(2), "");
            fill(
                    algolia,
                    "/1/indexes/" + index.group(1),
                    rest.startsWith("facets/") ? List.of(rest.split("/", -1)[1]) : List.of(),
                    body);
            if (rest.matches("rules/.*")) {
                algolia.call("PUT", path, "{\"consequence\": {}}");
            } else if (rest.matches("synonyms/.*")) {
                algolia.call("PUT", path, "{\"type\": \"synonym\", \"synonyms\": [\"a\", \"b\"]}");
            } else if (rest.matches("[^/]+") && !rest.equals("settings")) {
                algolia.call("PUT", path, "{\"name\": \"A record\"}");
            }
        } else if (path.startsWith("/1/keys/")) {
            algolia.call("PUT", "/local/keys/" + last, "{\"acl\": [\"search\"]}");
        } else if (path.startsWith("/1/runs")) {
            JsonNode push = algolia.call(
                    "POST", "/1/push/shop", "{\"action\": \"addObject\", \"records\": [{\"objectID\": \"1\"}]}");
            return path.replaceFirst("runs/[^/]+", "runs/" + push.path("runID").asText())
                    .replaceFirst("events/.+", "events/" + push.path("eventID").asText());
        }
        return path;
    }

    private static void fill(Algolia algolia, String index, List<String> facets, JsonNode body) {
        ObjectNode settings = Json.object();
        ArrayNode searchable = settings.putArray("searchableAttributes").add("name");
        body.findValues("restrictSearchableAttributes").forEach(names -> names.forEach(searchable::add));
        ArrayNode faceting = settings.putArray("attributesForFaceting").add("price");
        facets.forEach(facet -> faceting.add("searchable(" + facet + ")"));
        algolia.call("PUT", index + "/settings", settings.toString());
        ObjectNode record = Json.object().put("name", "A query for a phone").put("price", 3);
        facets.forEach(facet -> record.put(facet, "foo"));
        algolia.call("PUT", index + "/sample", record.toString());
    }
}
