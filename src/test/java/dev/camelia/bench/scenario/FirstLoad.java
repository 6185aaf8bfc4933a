package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.baseline.ClientLoad;
import dev.camelia.bench.baseline.ClientLoad.Way;
import dev.camelia.bench.baseline.PlainCamel;
import java.util.List;

/**
 * A first {@code sync}, a rebuild, and a snapshot with 1% changed, against each way of loading an index by hand. They
 * share a scenario because the baselines take minutes.
 */
public final class FirstLoad implements Scenario {
    private int revision;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        List<Samples> times = bench.interleave(
                feed.firstSync(),
                () -> reindex(bench, feed),
                () -> onePercent(bench, feed),
                feed.firstLoad(ClientLoad.class, Way.SAVE_AND_WAIT),
                feed.firstLoad(ClientLoad.class, Way.REPLACE_ALL),
                feed.firstLoad(ClientLoad.class, Way.SAVE_AND_WAIT_FOR_LAST),
                feed.firstLoad(PlainCamel.class));
        return List.of(
                Result.faster("First load", times.get(0), "saveObjects, waiting", times.get(3), 5),
                Result.faster("First load", times.get(0), "replaceAllObjects", times.get(4), 5),
                Result.faster("First load", times.get(0), "saveObjects, last task awaited", times.get(5), 2.5),
                Result.faster("First load", times.get(0), "Plain Camel route", times.get(6), 3),
                Result.faster("reindex", times.get(1), "replaceAllObjects", times.get(4), 3),
                Result.faster(
                        "Snapshot with 1% changed, 1% sent", times.get(2), "saveObjects, waiting", times.get(3), 12));
    }

    private static double reindex(Bench bench, Feed feed) throws Exception {
        bench.algolia().resetCounts();
        double seconds = feed.camelia("reindex");
        assertThat(bench.algolia().operations()).as("operations").isGreaterThanOrEqualTo(feed.size());
        assertThat(bench.algolia().indices()).containsExactly(feed.name());
        return seconds;
    }

    private double onePercent(Bench bench, Feed feed) throws Exception {
        revision++;
        feed.rewrite(number -> number % 100 == 99 ? revision : 0);
        bench.algolia().resetCounts();
        double seconds = feed.camelia("sync");
        assertThat(bench.algolia().operations()).as("operations").isEqualTo(feed.size() / 100);
        return seconds;
    }
}
