package dev.camelia.local.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Parameters;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.search.Facets;
import dev.camelia.local.search.Filter;
import dev.camelia.local.search.Hits;
import dev.camelia.local.search.Query;
import dev.camelia.local.search.Search;
import dev.camelia.local.store.Index;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The endpoints that search, and the one that deletes by filter. */
public final class SearchApi {
    static final int MOST_QUERIES = 50;

    private static final List<String> GEO =
            List.of("aroundLatLng", "aroundLatLngViaIP", "insideBoundingBox", "insidePolygon");
    private static final Set<String> FILTERS = Set.of("filters", "facetFilters", "numericFilters", "tagFilters");

    /** The answer to one query. Its hits are JSON already. */
    record Answer(List<byte[]> hits, ObjectNode others) {
        byte[] json() {
            return Trees.withList("hits", hits, others);
        }
    }

    private SearchApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                Endpoint.of(
                        "searchSingleIndex",
                        "POST {i}/query",
                        "search",
                        call -> Reply.ok(hits(
                                        call,
                                        call.index(),
                                        Parameters.of(call.request().object()))
                                .json())),
                Endpoint.of("search", "POST /1/indexes/*/queries", "search", SearchApi::several),
                Endpoint.of(
                        "searchForFacetValues",
                        "POST {i}/facets/{facet}/query",
                        "search",
                        call -> Reply.ok(new Facets(search(
                                        call,
                                        call.index(),
                                        Parameters.of(call.request().object())))
                                .searchValues(call.variable("facet")))),
                Endpoint.of("deleteBy", "POST {i}/deleteByQuery", "deleteIndex", SearchApi::deleteBy));
    }

    static Search search(Call call, Index index, ObjectNode parameters) {
        return new Search(
                index, new Query(index, parameters, call.access(), call.app().now()));
    }

    /** The ids of the records that a query and its filters find, whatever the rules say. */
    static Set<String> objectIds(Call call, Index index, ObjectNode parameters) {
        return search(
                        call,
                        index,
                        parameters.deepCopy().put("enableRules", false).put("distinct", false))
                .objectIds();
    }

    /** Whether these parameters, or the key, leave out any records. */
    static boolean narrows(Call call, JsonNode parameters) {
        return !parameters.path("query").asText().isEmpty()
                || Stream.concat(Stream.of(parameters), call.access().forced().stream())
                        .anyMatch(given -> !Filter.of(given).groups().isEmpty());
    }

    static List<JsonNode> requests(Call call) {
        JsonNode requests = call.request().object().path("requests");
        if (!requests.isArray() || requests.size() > MOST_QUERIES) {
            throw ApiError.badRequest("requests must be an array of at most " + MOST_QUERIES + " queries");
        }
        return Trees.items(requests);
    }

    static Index indexOf(Call call, JsonNode request) {
        return call.app().existing(call.allowed(request.path("indexName").asText()));
    }

    private static Reply several(Call call) {
        boolean stopIfEnough = call.request().object().path("strategy").asText().equals("stopIfEnoughMatches");
        List<byte[]> results = new ArrayList<>();
        long found = 0;
        boolean enough = false;
        for (JsonNode request : requests(call)) {
            Index index = indexOf(call, request);
            ObjectNode parameters = Parameters.of(request).remove(List.of("indexName", "type", "facet"));
            if (request.path("type").asText().equals("facet")) {
                results.add(Trees.bytes(new Facets(search(call, index, parameters))
                        .searchValues(request.path("facet").asText())));
                continue;
            }
            Answer answer = hits(call, index, enough ? parameters.put("hitsPerPage", 0) : parameters);
            if (enough) {
                answer.others().put("nbHits", 0).put("processed", false);
            } else {
                found += answer.others().path("nbHits").asInt();
                enough = stopIfEnough
                        && found >= answer.others().path("hitsPerPage").asInt();
            }
            results.add(answer.json());
        }
        return Reply.withList("results", results, Trees.object());
    }

    private static Answer hits(Call call, Index index, ObjectNode parameters) {
        long start = System.nanoTime();
        Search search = search(call, index, parameters);
        Query query = search.query();
        Hits hits = new Hits(search, index, call.access());
        List<byte[]> page = search.page().stream()
                .map(document -> hits.hit(document, Trees.object()))
                .toList();
        ObjectNode answer = envelope(index, query, parameters, search.count());
        new Facets(search).addTo(answer);
        List<JsonNode> userData = query.rules().consequences("userData");
        if (!userData.isEmpty()) {
            answer.set("userData", Trees.array(userData));
        }
        if (query.flag("getRankingInfo", false)) {
            ArrayNode applied = answer.putArray("appliedRules");
            query.rules().ids().forEach(id -> applied.addObject().put("objectID", id));
        }
        if (GEO.stream().anyMatch(parameters::hasNonNull)) {
            answer.put("message", "The local Algolia ignores geographic parameters.");
        }
        return new Answer(
                page,
                answer.put("processingTimeMS", Math.max(1, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start))));
    }

    /** What every answer with hits has besides them. */
    static ObjectNode envelope(Index index, Query query, ObjectNode parameters, int count) {
        int reachable = Math.min(count, query.number("paginationLimitedTo", 0));
        int size = query.pageSize();
        ObjectNode answer = Trees.object();
        answer.put("nbHits", count)
                .put("page", query.number("page", 0))
                .put("nbPages", size == 0 ? 0 : (reachable + size - 1) / size)
                .put("hitsPerPage", size)
                .put("exhaustiveNbHits", true)
                .put("processingTimeMS", 1)
                .put("query", parameters.path("query").asText(""))
                .put("index", index.name())
                .put(
                        "params",
                        parameters
                                .propertyStream()
                                .map(entry -> entry.getKey() + "="
                                        + URLEncoder.encode(
                                                entry.getValue().isContainerNode()
                                                        ? entry.getValue().toString()
                                                        : entry.getValue().asText(),
                                                UTF_8))
                                .collect(Collectors.joining("&")));
        answer.putObject("exhaustive")
                .put("nbHits", true)
                .put("facetsCount", true)
                .put("typo", true);
        answer.set(
                "renderingContent",
                query.get("renderingContent").isObject() ? query.get("renderingContent") : Trees.object());
        return query.flag("clickAnalytics", false)
                ? answer.put("queryID", UUID.randomUUID().toString().replace("-", ""))
                : answer;
    }

    private static Reply deleteBy(Call call) {
        String name = call.indexName();
        ObjectNode parameters = Parameters.of(call.request().object());
        parameters.fieldNames().forEachRemaining(parameter -> {
            if (!FILTERS.contains(parameter)) {
                throw ApiError.badRequest(
                        "deleteBy takes only " + new TreeSet<>(FILTERS) + " in the local Algolia, not " + parameter);
            }
        });
        if (Filter.of(parameters).groups().isEmpty()) {
            throw ApiError.badRequest("deleteBy needs a filter");
        }
        call.app().refuseOnReplica(name, "deleteBy");
        call.app().counters().operations(name, "deleteBy", 1);
        return Reply.ok(call.task(
                "updatedAt",
                () -> call.app()
                        .find(name)
                        .ifPresent(index -> objectIds(call, index, parameters).forEach(index.records()::remove))));
    }
}
