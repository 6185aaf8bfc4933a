package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import java.util.List;

/** Ten times the records in the same heap. At full size it needs about 30 GB of disk. */
public final class TenTimes implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        bench.digestOnlyAlgolia();
        List<Samples> times = bench.interleave(
                new Feed(bench, "large", 10 * bench.records()).firstSync(),
                new Feed(bench, "products", bench.records()).firstSync());
        return List.of(Result.atMost("First load of 10x the records", times.get(0), "Camelia on 1x", times.get(1), 12));
    }
}
