package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Changes;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Program;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import java.time.Duration;
import java.util.List;

/** Changes must keep going live while their own index is rebuilt, and survive the move. */
public final class ChangeDuringReindex implements Scenario {
    private double idle;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        Trial during = () -> {
            try (Changes changes = new Changes(bench, feed, "")) {
                idle = changes.idle();
                long before = bench.algolia().operations();
                Program reindex = bench.camelia("reindex");
                reindex.until(Duration.ofMillis(20), () -> bench.algolia().operations() > before);
                double busy = changes.until(() -> !reindex.running());
                reindex.seconds();
                changes.check();
                return busy;
            }
        };
        List<Samples> times = bench.interleave(during, () -> idle);
        return List.of(Result.atMost(
                "Delta during reindex, 95th percentile", times.get(0), "Camelia when idle", times.get(1), 2));
    }
}
