package dev.camelia.cli;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.routes.Fleet;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.sync.Lease;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Requests;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has runs carried out, and waits for them. A pipeline that a service runs is left to it; any other runs in this
 * process, as does one whose service dies meanwhile.
 */
final class Following {
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(100);

    private final Site site;
    private final Supplier<Fleet> starting;
    private final Duration timeout;
    private final BiConsumer<String, String> troubles;
    private final List<Followed> followed = new ArrayList<>();
    private @Nullable Fleet fleet;

    private static final class Followed {
        final Pipeline pipeline;
        final PipelineStore store;
        final long run;
        Report report = Report.EMPTY;
        Report groundwork = Report.EMPTY;
        long movedAt = System.nanoTime();
        boolean ended;

        Followed(Pipeline pipeline, PipelineStore store, long run) {
            this.pipeline = pipeline;
            this.store = store;
            this.run = run;
        }
    }

    /**
     * @param timeout how long a run may go without progress
     * @param troubles hears again and again, with a pipeline's name, what its run is waiting out
     */
    Following(Site site, Supplier<Fleet> fleet, Duration timeout, BiConsumer<String, String> troubles) {
        this.troubles = troubles;
        this.site = site;
        this.starting = fleet;
        this.timeout = timeout;
    }

    /** Returns each pipeline's last report, whose error is empty if its run was done. */
    Map<String, Report> run(List<Pipeline> pipelines, Function<Requests, Long> request) throws InterruptedException {
        pipelines.forEach(pipeline -> refuseIfOtherwiseDefined(site, pipeline));
        for (Pipeline pipeline : pipelines) {
            String name = pipeline.name();
            followed.add(new Followed(pipeline, site.store(name), request.apply(site.requests(name))));
        }
        try (Progress progress = new Progress()) {
            for (long looks = 0; followed.stream().anyMatch(run -> !run.ended); looks++) {
                followed.stream().filter(run -> !run.ended).forEach(this::look);
                progress.show(followed.stream().map(run -> run.report).toList());
                Thread.sleep(Math.min(LONGEST_PAUSE.toMillis(), looks));
            }
        }
        Map<String, Report> reports = new LinkedHashMap<>();
        followed.forEach(run -> reports.put(run.pipeline.name(), run.report));
        return reports;
    }

    static void refuseIfOtherwiseDefined(Site site, Pipeline pipeline) {
        Optional<String> other = site.store(pipeline.name())
                .read(tables -> Lease.holder(tables, site.clock())
                        .filter(holder ->
                                !tables.facts().get(Facts.DEFINITION).equals(Optional.of(pipeline.definition()))));
        if (other.isPresent()) {
            throw new BadUsage(
                    other.get() + " runs " + pipeline.name() + " with other settings than "
                            + site.config().file() + " has",
                    "Run camelia reload to give it these, or use --dry-run to see what they would change.");
        }
    }

    private void look(Followed run) {
        Runs.Run now = run.store.read(tables -> tables.runs().find(run.run)).orElseThrow();
        Report before = run.report;
        run.report = now.report();
        run.ended = now.state().ended();
        if (hasMoved(before, run.report) || (now.state() == Runs.State.REQUESTED && isGettingReady(run))) {
            run.movedAt = System.nanoTime();
        }
        if (!run.ended) {
            troubles.accept(
                    run.pipeline.name(), (now.state() == Runs.State.REQUESTED ? run.groundwork : run.report).error());
        }
        if (!run.ended && System.nanoTime() - run.movedAt > timeout.toNanos()) {
            run.ended = true;
            run.report = run.report.failed("no progress for " + Text.duration(timeout)
                    + "; nothing is lost, and the next run goes on from here.\n" + causeOf(run));
        } else if (!run.ended
                && !runsHere(run)
                && run.store.read(tables -> Lease.holder(tables, site.clock())).isEmpty()) {
            if (fleet == null) {
                fleet = starting.get();
            }
            fleet.start(run.pipeline);
            run.movedAt = System.nanoTime();
        }
    }

    private boolean runsHere(Followed run) {
        return fleet != null
                && fleet.engine(run.pipeline.name())
                        .filter(engine -> !engine.hasLostLease())
                        .isPresent();
    }

    /** A reindex or verify begins only after the intake and the takeover, whose progress counts as its own. */
    private boolean isGettingReady(Followed run) {
        Report before = run.groundwork;
        run.groundwork = Optional.ofNullable(fleet)
                .flatMap(own -> own.engine(run.pipeline.name()))
                .map(engine -> engine.workspace()
                        .tally()
                        .report(
                                Duration.ZERO,
                                0,
                                0,
                                engine.workspace().troubles().told()))
                .or(() -> run.store.read(tables -> tables.runs().open(Requests.CHANGES)).stream()
                        .map(Runs.Run::report)
                        .findFirst())
                .orElse(Report.EMPTY);
        return hasMoved(before, run.groundwork);
    }

    /** A run that has not begun has no report, so what keeps it from beginning is looked up. */
    private static String causeOf(Followed run) {
        if (!run.report.error().isEmpty()) {
            return run.report.error();
        }
        return run.store.read(tables -> tables.holds().of(Hold.Kind.FAILING)).stream()
                .map(row -> row.hold().problem().toString())
                .findFirst()
                .orElse(run.report.phase());
    }

    private static boolean hasMoved(Report before, Report after) {
        return (after.error().isEmpty()
                        && !after.phase().isEmpty()
                        && !after.phase().equals(Report.WAITING_FOR_ALGOLIA))
                || Stream.of(Report.Figure.READ, Report.Figure.BUILT, Report.Figure.REQUESTS)
                        .anyMatch(figure -> before.get(figure) != after.get(figure));
    }
}
