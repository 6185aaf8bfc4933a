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
import java.util.List;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;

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
        DoubleSupplier search = () -> {
            JsonNode product = Json.parse(Catalog.record(random.nextInt(feed.size()), 0));
            String[] name = product.path("name").asText().split(" ", -1);
            ObjectNode query = Json.object().put("query", name[0] + " " + name[1].substring(0, 4));
            query.putArray("facets").add("*");
            query.putArray("facetFilters").add("color:" + product.path("color").asText());
            String body = query.toString();
            long start = System.nanoTime();
            JsonNode result = algolia.call("POST", "/1/indexes/products/query", body);
            double millis = millisSince(start);
            assertThat(result.at("/facets/color").fieldNames())
                    .toIterable()
                    .containsExactly(product.path("color").asText());
            return millis;
        };
        DoubleSupplier empty = () -> {
            long start = System.nanoTime();
            algolia.call("POST", "/1/indexes/*/queries", "{\"requests\": []}");
            return millisSince(start);
        };
        millis(search, WARM_UP);
        millis(empty, WARM_UP);
        List<Samples> times = bench.interleave(() -> millis(search, REQUESTS), () -> millis(empty, REQUESTS));
        return List.of(
                Result.atMost("Faceted search in the stand-in", times.get(0), "An empty request", times.get(1), 10)
                        .in("ms"));
    }

    private static double millis(DoubleSupplier request, int times) {
        return new Samples(DoubleStream.generate(request).limit(times).boxed().toList()).median();
    }

    private static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }
}
