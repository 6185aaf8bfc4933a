package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Changes;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;

/** How long a delta archive takes from landing to searchable: on a large catalog, a small one, and beside a first load. */
public final class DeltaLatency implements Scenario {
    private static final String WORK = "Delta to searchable, 95th percentile";

    private double busy;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        Feed tenth = new Feed(bench, "tenth", bench.records() / 10);
        Feed bulk = new Feed(bench, "bulk", bench.records());
        Path aside = bench.folder("aside").resolve("catalog.ndjson");
        Trial whole = () -> {
            Files.move(bulk.snapshot(), aside);
            try (Changes changes = new Changes(bench, feed, bulk.yaml())) {
                double idle = changes.idle();
                Files.move(aside, bulk.snapshot());
                Callable<Boolean> loaded = () -> entries(bench, bulk) == bulk.size();
                busy = changes.until(loaded);
                changes.check();
                bench.check(bulk.name(), bulk.contents());
                return idle;
            }
        };
        Trial small = () -> {
            try (Changes changes = new Changes(bench, tenth, "")) {
                double idle = changes.idle();
                changes.check();
                return idle;
            }
        };
        List<Samples> times = bench.interleave(whole, () -> busy, small);
        return List.of(
                Result.atMost(
                        WORK,
                        times.get(0),
                        "The stand-in's own delay",
                        Samples.of(Changes.PUBLISH_DELAY.toMillis() / 1e3),
                        10),
                Result.atMost(WORK, times.get(0), "Camelia on a tenth of the catalog", times.get(2), 1.25),
                Result.atMost("The same during a first load", times.get(1), "Camelia when idle", times.get(0), 2));
    }

    private static long entries(Bench bench, Feed feed) throws IOException {
        return bench.algolia()
                .send("POST", "/1/indexes/" + feed.name() + "/browse", "{\"hitsPerPage\":1}")
                .body()
                .path("nbHits")
                .asLong();
    }
}
