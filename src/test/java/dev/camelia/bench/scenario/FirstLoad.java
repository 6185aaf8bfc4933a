package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.baseline.ClientLoad;
import dev.camelia.bench.baseline.ClientLoad.Way;
import dev.camelia.bench.baseline.PlainCamel;
import java.util.List;

/** A first {@code sync} against each way of loading an index by hand. */
public final class FirstLoad implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        List<Samples> times = bench.interleave(
                feed.firstSync(),
                feed.firstLoad(ClientLoad.class, Way.SAVE_AND_WAIT),
                feed.firstLoad(ClientLoad.class, Way.REPLACE_ALL),
                feed.firstLoad(ClientLoad.class, Way.SAVE_AND_WAIT_FOR_LAST),
                feed.firstLoad(PlainCamel.class));
        return List.of(
                Result.faster("First load", times.get(0), "saveObjects, waiting", times.get(1), 5),
                Result.faster("First load", times.get(0), "replaceAllObjects", times.get(2), 5),
                Result.faster("First load", times.get(0), "saveObjects, last task awaited", times.get(3), 2.5),
                Result.faster("First load", times.get(0), "Plain Camel route", times.get(4), 3));
    }
}
