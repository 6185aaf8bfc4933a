package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Catalog;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.baseline.ClientLoad;
import dev.camelia.bench.baseline.ClientLoad.Way;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A search of a tenth of the catalog in the local Algolia, against a request that asks it for next to nothing. */
public final class FacetedSearch implements Scenario {
    private static final int WARM_UP = 6000;
    private static final int REQUESTS = 1000;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        Algolia algolia = bench.algolia();
        algolia.latency(Duration.ZERO);
        Feed feed = new Feed(bench, "products", bench.records() / 10);
        feed.baseline(ClientLoad.class, Way.SAVE_AND_WAIT_FOR_LAST);
        algolia.call("PUT", "/1/indexes/products/settings", """
                {"searchableAttributes": ["name", "brand", "unordered(description)"], "customRanking": ["desc(rating.reviews)"],
                 "attributesForFaceting": ["brand", "categories", "color", "on_sale"], "attributesToHighlight": ["name"]}""");
        Random random = new Random(1);
        // Each query is the start of another product's name, refined to its colour, so it must find something.
        Runnable search = () -> {
            JsonNode product = Json.parse(Catalog.record(random.nextInt(feed.size()), 0));
            String[] name = product.path("name").asText().split(" ", -1);
            ObjectNode query = Json.object().put("query", name[0] + " " + name[1].substring(0, 4));
            query.putArray("facets").add("*");
            query.putArray("facetFilters").add("color:" + product.path("color").asText());
            JsonNode result = algolia.call("POST", "/1/indexes/products/query", query.toString());
            assertThat(result.at("/facets/color").fieldNames())
                    .toIterable()
                    .containsExactly(product.path("color").asText());
        };
        Runnable empty = () -> algolia.call("POST", "/1/indexes/*/queries", "{\"requests\": []}");
        millis(search, WARM_UP);
        millis(empty, WARM_UP);
        List<Samples> times = bench.interleave(() -> millis(search, REQUESTS), () -> millis(empty, REQUESTS));
        return List.of(
                Result.atMost("Faceted search in the stand-in", times.get(0), "An empty request", times.get(1), 10)
                        .in("ms"));
    }

    private static double millis(Runnable request, int times) {
        List<Double> all = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            request.run();
            all.add((System.nanoTime() - start) / 1e6);
        }
        return new Samples(all).median();
    }
}
