package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.baseline.ClientLoad;
import dev.camelia.bench.baseline.ClientLoad.Way;
import java.time.Duration;
import java.util.List;

/** With no waiting to overlap, this shows what keeping state costs. */
public final class NoLatency implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        bench.algolia().latency(Duration.ZERO);
        Feed feed = new Feed(bench, "products", bench.records());
        List<Samples> times = bench.interleave(feed.firstSync(), feed.firstLoad(ClientLoad.class, Way.SAVE_AND_WAIT));
        return List.of(Result.atMost("First load at 0 ms", times.get(0), "saveObjects, waiting", times.get(1), 2));
    }
}
