package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Program;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Lease;
import dev.camelia.sync.Requests;
import dev.camelia.testing.Postgres;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Twelve pipelines on three nodes and on one. Each node's link carries 200 KB at a time, and a trip takes 500 ms. */
public final class ThreeNodes implements Scenario {
    private static final int PIPELINES = 12;
    private static final Duration LOOK = Duration.ofMillis(100);

    @Override
    public List<Result> run(Bench bench) throws Exception {
        bench.algolia().latency(Duration.ofMillis(500));
        List<Feed> feeds = new ArrayList<>();
        for (int i = 0; i < PIPELINES; i++) {
            feeds.add(new Feed(bench, "p" + i, Math.max(1, bench.records() / 25 / PIPELINES)));
        }
        List<Samples> times = bench.interleave(() -> load(bench, feeds, 3), () -> load(bench, feeds, 1));
        return List.of(Result.faster("Sending from three nodes", times.get(0), "From one node", times.get(1), 2.5));
    }

    /** The nodes start paused, so that the time is that of sending alone. */
    private static double load(Bench bench, List<Feed> feeds, int count) throws Exception {
        bench.reset();
        List<Program> nodes = new ArrayList<>();
        try (Postgres server = Postgres.fresh().durable();
                Database state = Database.open(server.ownerUrl())) {
            bench.configure(
                    server.ownerUrl(),
                    "concurrency: 2, batch-bytes: 100000, ",
                    feeds.stream().map(Feed::yaml).collect(Collectors.joining()));
            bench.camelia("pause").seconds();
            while (nodes.size() < count) {
                nodes.add(bench.camelia("run"));
            }
            List<PipelineStore> stores =
                    feeds.stream().map(feed -> state.pipeline(feed.name())).toList();
            nodes.get(0)
                    .until(
                            LOOK,
                            () -> isSharedEvenly(stores, count)
                                    && stores.stream()
                                            .allMatch(store -> store.read(tables ->
                                                            tables.queue().backlog(Instant.now()))
                                                    > 0));
            long records = feeds.stream().mapToLong(Feed::size).sum();
            long start = System.nanoTime();
            stores.forEach(store -> new Requests(store, Clock.systemUTC()).resume());
            nodes.get(0).until(LOOK, () -> bench.algolia().operations() >= records);
            double seconds = (System.nanoTime() - start) / 1e9;
            bench.camelia("sync").seconds();
            nodes.forEach(Program::close);
            for (Feed feed : feeds) {
                bench.check(feed.name(), feed.contents());
            }
            return seconds;
        }
    }

    private static boolean isSharedEvenly(List<PipelineStore> stores, int nodes) {
        Map<String, Long> shares = stores.stream()
                .flatMap(store -> store.read(tables -> Lease.holder(tables, Clock.systemUTC())).stream())
                .collect(Collectors.groupingBy(holder -> holder, Collectors.counting()));
        return List.copyOf(shares.values()).equals(Collections.nCopies(nodes, (long) PIPELINES / nodes));
    }
}
