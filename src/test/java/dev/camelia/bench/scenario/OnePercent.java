package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import dev.camelia.bench.baseline.ClientLoad;
import dev.camelia.bench.baseline.ClientLoad.Way;
import java.util.List;

/** A new snapshot in which one product in a hundred has changed. Exactly those must be sent. */
public final class OnePercent implements Scenario {
    private int revision;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        feed.firstSync().run();
        Trial changed = () -> {
            revision++;
            feed.rewrite(number -> number % 100 == 99 ? revision : 0);
            bench.algolia().resetCounts();
            double seconds = feed.camelia("sync");
            assertThat(bench.algolia().operations()).as("operations").isEqualTo(feed.size() / 100);
            return seconds;
        };
        List<Samples> times = bench.interleave(changed, () -> feed.baseline(ClientLoad.class, Way.SAVE_AND_WAIT));
        return List.of(Result.faster(
                "Snapshot with 1% changed, 1% sent", times.get(0), "saveObjects, waiting", times.get(1), 12));
    }
}
