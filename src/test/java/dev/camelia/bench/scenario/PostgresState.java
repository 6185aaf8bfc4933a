package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.testing.Postgres;
import java.util.List;

/** What it costs one node to keep its state on PostgreSQL. */
public final class PostgresState implements Scenario {
    @Override
    public List<Result> run(Bench bench) throws Exception {
        Feed feed = new Feed(bench, "products", bench.records());
        List<Samples> times = bench.interleave(
                () -> {
                    bench.reset();
                    try (Postgres state = Postgres.fresh().durable()) {
                        bench.configure(state.ownerUrl(), "", feed.yaml());
                        double seconds = bench.camelia("sync").seconds();
                        bench.check(feed.name(), feed.contents());
                        return seconds;
                    }
                },
                feed.firstSync());
        return List.of(
                Result.atMost("First load, state on PostgreSQL", times.get(0), "State on SQLite", times.get(1), 1.5));
    }
}
