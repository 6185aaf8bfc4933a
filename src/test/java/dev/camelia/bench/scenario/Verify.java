package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import dev.camelia.bench.baseline.ClientBrowse;
import java.util.List;

/** Comparing an index with its source, against just reading the index. */
public final class Verify implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        feed.firstSync().run();
        Trial verify = () -> {
            bench.algolia().resetCounts();
            double seconds = feed.camelia("verify");
            assertThat(bench.algolia().requests("browse"))
                    .as("pages browsed")
                    .isGreaterThanOrEqualTo(feed.size() / 1000);
            return seconds;
        };
        List<Samples> times = bench.interleave(
                verify,
                () -> bench.baseline(ClientBrowse.class, bench.algolia().url(), feed.name(), feed.size())
                        .seconds());
        return List.of(Result.atMost("verify", times.get(0), "A bare browse", times.get(1), 1.3));
    }
}
