package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.app.Service;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Catalog;
import dev.camelia.bench.Feed;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import dev.camelia.demo.DemoShop;
import dev.camelia.model.Json;
import dev.camelia.model.Report;
import dev.camelia.state.Database;
import dev.camelia.state.Runs;
import dev.camelia.sync.Requests;
import dev.camelia.testing.Shop;
import dev.camelia.testing.Visitor;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The console, status and explain on a large catalog with a long history, against the demo's shop. Both services and
 * the commands run in this process, so that no start-up time hides a difference.
 */
public final class ConsolePages implements Scenario {
    private static final int RUNS = 10_000;
    private static final int REPEATS = 20;

    private record Subject(Shop shop, Visitor visitor, String pipeline, String id) {
        void perform(String work) {
            String filled = work.replace("NAME", pipeline).replace("ID", id);
            if (work.startsWith("/")) {
                assertThat(visitor.get(filled).statusCode()).as(filled).isEqualTo(200);
            } else {
                shop.run(filled.split(" ", -1)).exits(0);
            }
        }

        Trial trial(String work) {
            return () -> {
                List<Double> millis = new ArrayList<>();
                for (int i = 0; i < REPEATS; i++) {
                    long start = System.nanoTime();
                    perform(work);
                    millis.add((System.nanoTime() - start) / 1e6);
                }
                return new Samples(millis).median();
            };
        }
    }

    @Override
    public List<Result> run(Bench bench) throws Exception {
        bench.digestOnlyAlgolia().latency(Duration.ZERO);
        Feed feed = new Feed(bench, "products", bench.records());
        feed.camelia("sync");
        Shop large = new Shop(bench.folder("large"), bench.algolia());
        large.configure("state: \"" + large.path("../state") + "\"\n" + Visitor.ACCOUNTS, feed.yaml());
        addRuns(large.path("../state"), "products", RUNS);

        Shop small = new Shop(bench.folder("demo"), bench.algolia());
        small.configure(
                        Visitor.ACCOUNTS,
                        "demo:\n"
                                + DemoShop.create(small.path(""), Clock.systemUTC())
                                        .pipelineYaml()
                                        .indent(2))
                .sync();
        // What the demo has after a minute.
        addRuns(small.path("state"), "demo", 30);

        try (Service one = large.serve();
                Service other = small.serve()) {
            large.sync();
            small.sync();
            Subject ours = new Subject(
                    large, new Visitor(one.url()).signIn("olga"), "products", Catalog.id(bench.records() / 2));
            Subject demo = new Subject(small, new Visitor(other.url()).signIn("olga"), "demo", "FW1000-1");
            List<Result> results = new ArrayList<>();
            for (String work : List.of(
                    "/",
                    "/pipelines/NAME",
                    "/runs",
                    "/pipelines/NAME/runs/1",
                    "/held",
                    "/actions",
                    "/products?id=ID",
                    "status",
                    "explain NAME ID")) {
                ours.trial(work).run();
                demo.trial(work).run();
                List<Samples> times = bench.interleave(ours.trial(work), demo.trial(work));
                results.add(Result.atMost(
                                "`" + work + "` after 10,000 runs", times.get(0), "On the demo", times.get(1), 1.5)
                        .in("ms"));
            }
            return results;
        }
    }

    /** Copies of the first load's report. */
    private static void addRuns(Path state, String pipeline, int count) {
        try (Database database = Database.open(state)) {
            database.pipeline(pipeline).write(tables -> {
                Report report = tables.runs().lastEnded().orElseThrow().report();
                for (int i = 0; i < count; i++) {
                    tables.runs()
                            .update(
                                    tables.runs().add(Requests.CHANGES, Runs.State.DONE, Json.object(), Instant.now()),
                                    Runs.State.DONE,
                                    report);
                }
            });
        }
    }
}
