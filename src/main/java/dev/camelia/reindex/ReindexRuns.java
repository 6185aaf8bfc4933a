package dev.camelia.reindex;

import dev.camelia.algolia.Refusal;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Report;
import dev.camelia.model.Report.Figure;
import dev.camelia.model.Text;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.state.Facts;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.state.Tables;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Gate;
import dev.camelia.sync.Requests;
import dev.camelia.sync.Sharing;
import dev.camelia.sync.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The runs that ask for a reindex and follow it. Several may follow one, and it outlasts them while it is held. */
final class ReindexRuns {
    static final String ROLLED_BACK =
            "the previous index is live again and the pipeline is paused; camelia resume makes the index equal to the source again";

    private static final Logger LOG = LoggerFactory.getLogger(ReindexRuns.class);
    private static final String CANCELLED = "the reindex was cancelled";
    private static final Duration PROGRESS = Duration.ofMillis(500);

    private final Engine engine;
    private final PipelineStore store;
    private Instant reported = Instant.MIN;

    ReindexRuns(Engine engine) {
        this.engine = engine;
        store = engine.workspace().store();
    }

    List<Runs.Run> open() {
        return store.read(tables -> tables.runs().open(Requests.REINDEX));
    }

    /** Returns the plan as the new requests leave it. */
    Optional<Plan> takeRequests(Optional<Plan> before, Gate groundwork) {
        Optional<Plan> plan = before;
        for (Runs.Run run : open()) {
            if (run.state() == Runs.State.RUNNING && plan.isPresent()) {
                continue;
            }
            Options options = Options.from(run.request());
            try {
                if (plan.isEmpty() && !isReady(run, options, groundwork)) {
                    continue;
                }
                plan = Optional.of(plan.isPresent() ? join(plan.get(), options) : start(options));
                Plan taken = plan.get();
                store.write(tables -> {
                    if (options.action() == Options.Action.ROLLBACK) {
                        tables.facts().set(Facts.PAUSED, engine.workspace().now());
                    }
                    taken.store(tables);
                    tables.runs().update(run.id(), Runs.State.RUNNING, Report.EMPTY);
                });
            } catch (Failure e) {
                if (e instanceof Refusal refusal && !refusal.lasting()) {
                    throw e;
                }
                boolean over = options.action() == Options.Action.RESUME;
                store.write(tables -> tables.runs()
                        .update(
                                run.id(),
                                over ? Runs.State.DONE : Runs.State.FAILED,
                                over
                                        ? Report.EMPTY
                                        : Report.EMPTY.failed(e.problem().toString())));
            }
        }
        return plan;
    }

    private boolean isReady(Runs.Run run, Options options, Gate groundwork) {
        if (options.action() != Options.Action.START) {
            return true;
        }
        if (!engine.isTakenInFor(run)) {
            return false;
        }
        Optional<String> obstacle = engine.obstacle()
                .or(() -> engine.workspace().troubles().lasting().map(Problem::toString));
        if (obstacle.isPresent() || groundwork.isHeld()) {
            throw new Failure(obstacle.orElse("some input is missing"), "");
        }
        return engine.isIndexed() && groundwork.admits(engine.indices().view());
    }

    private Plan start(Options options) {
        if (options.action() == Options.Action.CANCEL || options.action() == Options.Action.RESUME) {
            throw new Failure("no reindex is under way", "");
        }
        Plan plan = new Plan();
        plan.started = engine.workspace().now().toEpochMilli();
        plan.keepPrevious = options.keepPrevious();
        List<Target> targets = options.select(engine.indices().view().all());
        if (options.action() == Options.Action.ROLLBACK) {
            targets.stream()
                    .filter(live -> Job.previous(live).settings().isPresent())
                    .forEach(live -> plan.inPlace.add(live.name()));
            if (plan.inPlace.isEmpty()) {
                throw new Failure("there is no previous index to put back", "Only reindex --keep-previous keeps one.");
            }
            plan.notes.add(ROLLED_BACK);
            plan.step = Step.ROLLBACK;
            return plan;
        }
        Sharing sharing = engine.pipeline().sharing();
        for (Target target : targets) {
            boolean shared = sharing.splitsRecords()
                    || store.read(
                            tables -> tables.neighbours(sharing.neighbours()).share(target.id()));
            (shared || options.inPlace() ? plan.inPlace : plan.swapped).add(target.name());
            if (shared && !options.inPlace()) {
                plan.notes.add(target.name()
                        + " has another writer, whose changes a swap would lose, so it is rebuilt in place");
            }
        }
        return plan;
    }

    private static Plan join(Plan plan, Options options) {
        if (options.action() == Options.Action.ROLLBACK) {
            throw new Failure("a reindex is under way", "Wait for it, or cancel it first.");
        }
        if (options.action() == Options.Action.CANCEL && plan.step != Step.ABANDON && plan.error.isEmpty()) {
            if (plan.step.compareTo(Step.MOVE) >= 0) {
                throw new Failure("the reindex is already " + plan.step + ", and cannot be cancelled", "");
            }
            plan.error = CANCELLED;
            plan.notes.clear();
            plan.step = Step.ABANDON;
        }
        return plan;
    }

    void progress(Job job) {
        Instant now = engine.workspace().now();
        if (reported.plus(PROGRESS).isBefore(now)) {
            reported = now;
            String trouble = engine.workspace().troubles().told();
            Report report = reportOf(job, job.plan().step.toString(), List.of());
            open().stream()
                    .filter(run -> run.state() == Runs.State.RUNNING)
                    .forEach(run -> store.write(tables -> tables.runs()
                            .update(
                                    run.id(),
                                    Runs.State.RUNNING,
                                    trouble.isEmpty() ? report : report.failed(trouble))));
        }
    }

    void failAll(String why) {
        open().forEach(run ->
                store.write(tables -> tables.runs().update(run.id(), Runs.State.FAILED, Report.EMPTY.failed(why))));
    }

    void endHeld(Job job) {
        if (!open().isEmpty()) {
            Report report = reportOf(job, "", List.of("the swap waits for what is held"));
            store.write(tables -> end(tables, report));
        }
    }

    /** Ends the runs, though the reindex is not over. */
    void end(Job job, String error) {
        if (!open().isEmpty()) {
            Report report = reportOf(job, "", job.plan().notes).failed(error);
            store.write(tables -> end(tables, report));
        }
    }

    void finish(Job job) {
        Plan plan = job.plan();
        Report report = reportOf(job, "", plan.notes)
                .with(Json.object()
                        .put("finished", plan.error.isEmpty())
                        .set("indices", Json.MAPPER.valueToTree(plan.indices())))
                .failed(plan.error);
        store.write(tables -> {
            if (tables.runs().open(Requests.REINDEX).stream().noneMatch(run -> run.state() == Runs.State.RUNNING)) {
                tables.runs().add(Requests.REINDEX, Runs.State.RUNNING, Json.object(), plan.started());
            }
            end(tables, report);
            tables.facts().clear(Facts.REINDEX);
        });
        LOG.info(
                "{}: {}",
                store.name(),
                plan.error.isEmpty()
                        ? "reindexed " + String.join(", ", plan.indices()) + " in " + Text.duration(report.duration())
                        : plan.error);
    }

    private static void end(Tables tables, Report report) {
        for (Runs.Run run : tables.runs().open(Requests.REINDEX)) {
            boolean asWanted = report.error().isEmpty()
                    || (report.error().equals(CANCELLED)
                            && Options.from(run.request()).action() == Options.Action.CANCEL);
            if (run.state() == Runs.State.RUNNING) {
                tables.runs()
                        .update(
                                run.id(),
                                asWanted ? Runs.State.DONE : Runs.State.FAILED,
                                asWanted ? report.failed("") : report);
            }
        }
    }

    private Report reportOf(Job job, String phase, List<String> notes) {
        Map<Figure, Long> figures = store.read(tables -> {
            long live = job.targets(job.plan().indices()).stream()
                    .mapToLong(target -> tables.targets().records(target.id()))
                    .sum();
            boolean loading = job.plan().step.compareTo(Step.SWITCH) <= 0;
            long loaded = !loading
                    ? live
                    : job.plan().swapped.isEmpty()
                            ? Math.max(
                                    0,
                                    live
                                            - tables.queue()
                                                    .backlog(engine.workspace().now()))
                            : job.swapped().stream()
                                    .flatMap(target -> target.shadow().stream())
                                    .mapToLong(shadow -> tables.targets().records(shadow.id()))
                                    .sum();
            return Map.of(Figure.BUILT, loaded, Figure.SENT, loaded, Figure.WAITING, Math.max(0, live - loaded));
        });
        return Report.of(
                figures,
                Duration.between(job.plan().started(), engine.workspace().now()),
                phase,
                notes);
    }
}
