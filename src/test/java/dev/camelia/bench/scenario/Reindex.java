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

/** A rebuild through a temporary index, against the client's own. */
public final class Reindex implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        feed.firstSync().run();
        Trial rebuild = () -> {
            bench.algolia().resetCounts();
            double seconds = feed.camelia("reindex");
            assertThat(bench.algolia().operations()).as("operations").isGreaterThanOrEqualTo(feed.size());
            assertThat(bench.algolia().indices()).containsExactly(feed.name());
            return seconds;
        };
        List<Samples> times = bench.interleave(rebuild, () -> feed.baseline(ClientLoad.class, Way.REPLACE_ALL));
        return List.of(Result.faster("reindex", times.get(0), "replaceAllObjects", times.get(1), 3));
    }
}
