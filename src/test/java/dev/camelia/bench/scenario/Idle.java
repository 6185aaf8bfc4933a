package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Program;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a service with nothing to do costs. */
public final class Idle implements Scenario {
    private static final int PIPELINES = 20;
    // Long enough for the compiler to have finished with the polling code, which is not the cost of idling.
    private static final Duration CALM = Duration.ofSeconds(40);
    private static final Duration WATCHED = Duration.ofSeconds(20);

    @Override
    public List<Result> run(Bench bench) throws Exception {
        List<Feed> feeds = new ArrayList<>();
        for (int i = 0; i < PIPELINES; i++) {
            feeds.add(new Feed(bench, "shop" + i, 100));
        }
        bench.configure(feeds.stream().map(Feed::yaml).collect(Collectors.joining()));
        Program service = bench.camelia("run");
        service.until(Duration.ofMillis(200), () -> bench.algolia().operations() >= PIPELINES * 100);
        Thread.sleep(CALM.toMillis());
        List<Samples> shares = bench.interleave(() -> {
            Duration before = service.cpu();
            Thread.sleep(WATCHED.toMillis());
            return 100.0 * service.cpu().minus(before).toMillis() / WATCHED.toMillis();
        });
        for (Feed feed : feeds) {
            bench.check(feed.name(), feed.contents());
        }
        return List.of(Result.atMost("Idle service, 20 pipelines", shares.get(0), "One core", Samples.of(100), 0.02)
                .in("%"));
    }
}
