package dev.camelia.local.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Parameters;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.search.Column;
import dev.camelia.local.search.Corpus;
import dev.camelia.local.search.Documents;
import dev.camelia.local.search.Facets;
import dev.camelia.local.search.Hits;
import dev.camelia.local.search.Search;
import dev.camelia.local.store.Index;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A simple Recommend, with no training: records are related by the facet values that they share, bought together by
 * the conversions of one user, and trending by their number of events.
 */
public final class RecommendApi {
    private static final int MOST_HITS = 30;
    /** Lets one event outweigh any likeness. */
    private static final double EVENT = 1000;

    private RecommendApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(Endpoint.of(
                "getRecommendations",
                "POST /1/indexes/*/recommendations",
                "search",
                call -> Reply.withList(
                        "results",
                        SearchApi.requests(call).stream()
                                .map(request -> recommend(call, request))
                                .toList(),
                        Trees.object())));
    }

    private static byte[] recommend(Call call, JsonNode request) {
        Index index = SearchApi.indexOf(call, request);
        ObjectNode parameters = Parameters.of(request.path("queryParameters")).put("enableRules", false);
        String facet = request.path("facetName").asText();
        if (request.hasNonNull("facetValue")) {
            List<JsonNode> filters = new ArrayList<>(Trees.items(parameters.path("facetFilters")));
            filters.add(
                    Trees.array(List.of(facet + ":" + request.path("facetValue").asText())));
            parameters.set("facetFilters", Trees.array(filters));
        }
        Search search = SearchApi.search(call, index, parameters);
        int asked = request.path("maxRecommendations").asInt();
        int limit = asked > 0 ? Math.min(MOST_HITS, asked) : MOST_HITS;
        List<byte[]> hits = request.path("model").asText().equals("trending-facets")
                ? facetValues(search, facet, limit)
                : records(call, index, search, request, limit);
        return new SearchApi.Answer(hits, SearchApi.envelope(index, search.query(), parameters, hits.size())).json();
    }

    private static List<byte[]> facetValues(Search search, String facet, int limit) {
        Facets facets = new Facets(search);
        if (!facets.names(List.of(facet)).contains(facet)) {
            return List.of();
        }
        Column column = search.corpus().column(facet);
        int[] counts = facets.counts(facet);
        return facets.top(column, counts, limit, any -> true).stream()
                .map(value -> Trees.object()
                        .put("facetName", facet)
                        .put("facetValue", column.text(value))
                        .put("_score", Math.min(100, 100.0 * counts[value] / search.count())))
                .map(Trees::bytes)
                .toList();
    }

    private static List<byte[]> records(Call call, Index index, Search search, JsonNode request, int limit) {
        Corpus corpus = search.corpus();
        double[] scores = new double[corpus.size()];
        int[] candidates = search.documents(true);
        List<JsonNode> events = call.app().events().stream()
                .filter(event -> event.path("index").asText().equals(index.name()))
                .toList();
        String model = request.path("model").asText();
        String id = request.path("objectID").asText();
        switch (model) {
            case "trending-items" -> count(events, corpus, scores);
            case "related-products", "looking-similar", "bought-together" -> {
                OptionalInt subject = corpus.find(id);
                subject.ifPresent(document -> likeness(search, document, scores));
                if (model.equals("bought-together")) {
                    count(purchasesWith(id, events), corpus, scores);
                }
                candidates = Documents.where(
                        candidates,
                        document -> subject.isPresent() && !search.areOneResult(document, subject.getAsInt()));
            }
            default -> throw ApiError.badRequest("Unknown model: " + model);
        }
        double best = Arrays.stream(candidates)
                .mapToDouble(document -> scores[document])
                .max()
                .orElse(0);
        IntToDoubleFunction score = document -> 100 * (scores[document] + 1) / (best + 1);
        Hits hits = new Hits(search, index, call.access());
        return Documents.first(
                        candidates,
                        limit,
                        (a, b) -> scores[a] == scores[b]
                                ? search.ranking().applyAsInt(a, b)
                                : Double.compare(scores[b], scores[a]))
                .stream()
                .filter(document -> score.applyAsDouble(document)
                        >= request.path("threshold").asDouble())
                .map(document -> hits.hit(document, Trees.object().put("_score", score.applyAsDouble(document))))
                .toList();
    }

    /** A shared value counts for more the rarer it is. */
    private static void likeness(Search search, int subject, double[] scores) {
        int[] all = search.corpus().live();
        for (String facet : new Facets(search).names(List.of("*"))) {
            Column column = search.corpus().column(facet);
            int[] counts = column.count(all);
            int[] own = column.count(new int[] {subject});
            for (int value : IntStream.range(0, own.length)
                    .filter(any -> own[any] > 0 && Double.isNaN(column.number(any)))
                    .toArray()) {
                for (int document : Documents.where(all, other -> column.has(other, any -> any == value))) {
                    scores[document] += Math.log((double) all.length / counts[value]);
                }
            }
        }
    }

    private static List<JsonNode> purchasesWith(String id, List<JsonNode> events) {
        List<JsonNode> conversions = events.stream()
                .filter(event -> event.path("eventType").asText().equals("conversion"))
                .toList();
        Set<JsonNode> buyers = conversions.stream()
                .filter(event -> Trees.texts(event.path("objectIDs")).contains(id))
                .map(event -> event.path("userToken"))
                .collect(Collectors.toSet());
        return conversions.stream()
                .filter(event -> buyers.contains(event.path("userToken")))
                .toList();
    }

    private static void count(List<JsonNode> events, Corpus corpus, double[] scores) {
        events.forEach(event -> Trees.texts(event.path("objectIDs"))
                .forEach(id -> corpus.find(id).ifPresent(document -> scores[document] += EVENT)));
    }
}
