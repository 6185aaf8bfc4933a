package dev.camelia.bench.scenario;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.wide.Curve;
import dev.camelia.bench.wide.Workload;
import dev.camelia.bench.wide.Workload.Timing;
import dev.camelia.bench.wide.Workloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Every path against plain NDJSON: what a megabyte costs, and whether it costs more in a larger input. */
public final class Wide implements Scenario {
    private static final String UNIT = "ms/MB";
    private static final int NEXT_TO_NOTHING = 100;

    /** Every ratio rests on NDJSON's figure, so that is taken more often. */
    private static final int REFERENCE_RUNS = 3;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        Map<String, Workload> paths = Workloads.byName();
        if (!paths.keySet().containsAll(bench.paths())) {
            throw new IllegalArgumentException("the paths are " + String.join(", ", paths.keySet()));
        }
        bench.algolia().condition("maxRecordBytes", 4_000_000);
        Curve ndjson = curve(bench, "ndjson", Workloads.NDJSON, Math.max(REFERENCE_RUNS, bench.runs()));
        double startUp = Workloads.NDJSON.run(bench, NEXT_TO_NOTHING).seconds();
        List<Result> results = new ArrayList<>(List.of(growth("ndjson", ndjson, startUp)));
        for (String name : bench.paths().isEmpty() ? paths.keySet() : bench.paths()) {
            try {
                Curve curve = curve(bench, name, paths.get(name), bench.runs());
                double own = Workloads.COMMANDS.contains(name)
                        ? paths.get(name).run(bench, NEXT_TO_NOTHING).seconds()
                        : startUp;
                results.add(Result.atMost(name + ": cost", curve.cost(), "Plain NDJSON", ndjson.cost(), 3)
                        .in(UNIT));
                results.add(growth(name, curve, own));
            } catch (Exception | AssertionError e) {
                bench.failed(name, e);
            }
        }
        return results;
    }

    /** A quarter is left for noise. Work that grows with the square of the input would show as 6. */
    private static Result growth(String name, Curve curve, double startUp) {
        return Result.atMost(name + ": growth", curve.cost(), "Its small input", curve.costOfSmall(startUp), 1.25)
                .in(UNIT);
    }

    private static Curve curve(Bench bench, String name, Workload workload, int runs) throws Exception {
        List<Timing> small = new ArrayList<>();
        List<Timing> large = new ArrayList<>();
        for (int round = 0; round < runs; round++) {
            small.add(workload.run(bench, Math.max(NEXT_TO_NOTHING, bench.records() / 100)));
            large.add(workload.run(bench, Math.max(5 * NEXT_TO_NOTHING, bench.records() / 20)));
        }
        Curve curve = new Curve(median(small), median(large));
        System.err.printf(
                Locale.ROOT,
                "  %s: %.1f MB in %.2f s, %.1f MB in %.2f s%n",
                name,
                curve.small().bytes() / 1e6,
                curve.small().seconds(),
                curve.large().bytes() / 1e6,
                curve.large().seconds());
        return curve;
    }

    private static Timing median(List<Timing> timings) {
        return new Timing(
                new Samples(timings.stream().map(Timing::seconds).toList()).median(),
                timings.get(0).bytes());
    }
}
