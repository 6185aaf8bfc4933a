package dev.camelia.bench.scenario;

import static dev.camelia.bench.LargeLuma.STRIDE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Contents;
import dev.camelia.bench.LargeLuma;
import dev.camelia.bench.Program;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import dev.camelia.bench.baseline.BareSelects;
import dev.camelia.model.Text;
import dev.camelia.testing.MariaDb;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Luma multiplied to a fifth of the size asked for: a full build, a logged edit, and what an idle poll asks of the shop. */
public final class MagentoShop implements Scenario {
    private static final List<String> INDICES =
            List.of("magento2_default_products", "magento2_additional_store_view_products");
    private static final List<String> VIEWS = List.of(
            "algolia_products",
            "algolia_categories",
            "algolia_pages",
            "catalogsearch_fulltext",
            "catalog_product_price",
            "cataloginventory_stock");
    private static final int EDITS = 20;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        int copies = (int) Math.ceil(bench.records() / 5.0 / LargeLuma.SKUS);
        try (MariaDb luma = LargeLuma.of(copies)) {
            VIEWS.forEach(view -> luma.execute("CREATE TABLE m2_" + view
                    + "_cl (version_id INT AUTO_INCREMENT PRIMARY KEY, entity_id INT NOT NULL)"));
            bench.configure("luma: {source: {type: magento, url: \"%s\", user: %s, password: %s}}"
                    .formatted(luma.url(), MariaDb.USER, MariaDb.PASSWORD));
            Trial again = () -> {
                double seconds = bench.camelia("sync").seconds();
                for (String index : INDICES) {
                    assertThat(Contents.of(bench.algolia(), index).records())
                            .isEqualTo((long) copies * LargeLuma.VISIBLE);
                }
                return seconds;
            };
            Trial first = () -> {
                bench.reset();
                return again.run();
            };
            List<Samples> times = bench.interleave(
                    first,
                    again,
                    () -> bench.baseline(BareSelects.class, luma.ownerUrl()).seconds());
            String shop = Text.number((long) copies * LargeLuma.SKUS) + " Magento SKUs";
            try (Program service = bench.camelia("run")) {
                edit(bench, luma, service, 1, "Started");
                List<Double> latencies = new ArrayList<>();
                for (int i = 0; i < EDITS; i++) {
                    latencies.add(edit(bench, luma, service, 1 + i % copies * STRIDE, "Edit " + i));
                }
                return List.of(
                        Result.atMost(
                                "Full build of " + shop, times.get(0), "Bare SELECTs of its rows", times.get(2), 3),
                        Result.atMost(
                                "Comparing them, unchanged", times.get(1), "Bare SELECTs of its rows", times.get(2), 3),
                        Result.atMost(
                                "Logged edit to searchable, slowest of " + EDITS,
                                Samples.of(new Samples(latencies).percentile(100)),
                                "One second",
                                Samples.of(1),
                                2),
                        Result.atMost(
                                        "Queries in an idle second, median",
                                        idleQueries(luma, service),
                                        "One query",
                                        Samples.of(1),
                                        5)
                                .in("queries"));
            }
        }
    }

    private static double edit(Bench bench, MariaDb luma, Program service, int id, String name) {
        luma.execute(
                "UPDATE m2_catalog_product_entity_varchar SET value = '%s' WHERE entity_id = %d AND attribute_id = 73"
                        .formatted(name, id));
        long start = System.nanoTime();
        luma.execute("INSERT INTO m2_algolia_products_cl (entity_id) VALUES (" + id + ")");
        service.until(
                Duration.ofMillis(20),
                () -> bench.algolia()
                        .call("GET", "/1/indexes/" + INDICES.get(0) + "/" + id, "")
                        .path("name")
                        .asText()
                        .equals(name));
        return (System.nanoTime() - start) / 1e9;
    }

    private static Samples idleQueries(MariaDb luma, Program service) {
        List<Long> counts = new ArrayList<>();
        service.until(Duration.ofSeconds(1), () -> {
            counts.add(luma.jdbc()
                    .queryForObject("SHOW GLOBAL STATUS LIKE 'Com_select'", (row, number) -> row.getLong(2)));
            return counts.size() > 11;
        });
        return Samples.of(new Samples(IntStream.range(1, counts.size())
                        .mapToObj(i -> (double) (counts.get(i) - counts.get(i - 1)))
                        .toList())
                .median());
    }
}
