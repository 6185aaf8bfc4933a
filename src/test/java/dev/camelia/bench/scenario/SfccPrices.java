package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Contents;
import dev.camelia.bench.Program;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.SfccShop;
import dev.camelia.testing.Algolia;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An archive of 1,000 prices, from landing in the outbox of a running service to being written in all locales. */
public final class SfccPrices implements Scenario {
    private static final int PRICES = 1000;
    private static final int WARM_UP = 4;
    private static final int ARCHIVES = 11;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        bench.digestOnlyAlgolia();
        SfccShop whole = new SfccShop(bench, "whole", bench.records() / 5);
        SfccShop tenth = new SfccShop(bench, "tenth", bench.records() / 50);
        List<Samples> times = bench.interleave(() -> median(bench, whole), () -> median(bench, tenth));
        return List.of(Result.atMost(
                "SFCC: an archive of 1,000 prices",
                times.get(0),
                "Camelia on a tenth of the catalog",
                times.get(1),
                1.25));
    }

    private static double median(Bench bench, SfccShop shop) throws Exception {
        shop.reset();
        bench.camelia("sync").seconds();
        Algolia algolia = bench.algolia();
        List<Double> times = new ArrayList<>();
        try (Program service = bench.camelia("run")) {
            for (int number = 1; number <= WARM_UP + ARCHIVES; number++) {
                algolia.resetCounts();
                int writes = shop.dropPrices(number, PRICES);
                long landed = System.nanoTime();
                service.until(Duration.ofMillis(10), () -> algolia.operations() >= writes);
                times.add((System.nanoTime() - landed) / 1e9);
                assertThat(algolia.operations()).isEqualTo(writes);
            }
        }
        for (Map.Entry<String, Path> file : shop.preview().entrySet()) {
            bench.check(file.getKey(), Contents.of(file.getValue()));
        }
        return new Samples(times.subList(WARM_UP, times.size())).median();
    }
}
