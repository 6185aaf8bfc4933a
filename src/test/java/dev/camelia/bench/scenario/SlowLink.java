package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.baseline.ClientLoad;
import dev.camelia.bench.baseline.ClientLoad.Way;
import java.util.List;

/** A first load where the bytes sent are the limit. */
public final class SlowLink implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        bench.algolia().condition("bitsPerSecond", 100_000_000);
        Feed feed = new Feed(bench, "products", bench.records());
        List<Samples> times = bench.interleave(feed.firstSync(), feed.firstLoad(ClientLoad.class, Way.SAVE_AND_WAIT));
        return List.of(
                Result.faster("First load at 100 Mbit/s", times.get(0), "saveObjects, waiting", times.get(1), 3));
    }
}
