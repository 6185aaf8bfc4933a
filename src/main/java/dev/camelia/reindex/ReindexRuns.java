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
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The runs that ask for a reindex and follow it. Several may follow one, and it outlasts them while it is held. */
final class ReindexRuns {

    private static final Logger LOG = LoggerFactory.getLogger(ReindexRuns.class);

    private static final Duration PROGRESS = Duration.ofMillis(500);

    private final Engine engine;
    private final PipelineStore store;
    private Instant reported = Instant.MIN;
    private boolean reportedWaiting;

    ReindexRuns(Engine engine) {
        this.engine = engine;
        store = engine.workspace().store();
    }

    List<Runs.Run> open() {
        return store.read(tables -> tables.runs().open(Requests.REINDEX));
    }

    /** Returns the plan as the new requests leave it. */
    Optional<Plan> takeRequests(Optional<Plan> before, Gate groundwork) {
        cancelUnbegun(before.isPresent());
        Planner planner = new Planner(engine);
        Optional<Plan> plan = before;
        for (Runs.Run run : open()) {
            if (run.state() == Runs.State.RUNNING && plan.isPresent()) {
                continue;
            }
            Options options = Options.from(run.request());
            try {
                // A reindex that is being given up or undone is nothing to join, so a new one waits for its end.
                boolean behind = options.action() == Options.Action.START
                        && plan.filter(Plan::isRetreat).isPresent();
                if (((plan.isEmpty() || behind) && !isReady(run, options, groundwork)) || behind) {
                    continue;
                }
                plan = Optional.of(plan.isPresent() ? planner.join(plan.get(), options) : planner.start(options));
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

    /** A reindex that has been asked for has no plan until its input is in, and can be cancelled before that too. */
    private void cancelUnbegun(boolean anyPlan) {
        List<Runs.Run> unbegun = new ArrayList<>();
        for (Runs.Run run : open()) {
            if (run.state() != Runs.State.REQUESTED) {
                continue;
            }
            if (Options.from(run.request()).action() != Options.Action.CANCEL) {
                unbegun.add(run);
            } else if (!unbegun.isEmpty()) {
                store.write(tables -> {
                    unbegun.forEach(earlier -> tables.runs()
                            .update(earlier.id(), Runs.State.FAILED, Report.EMPTY.failed(Planner.CANCELLED)));
                    if (!anyPlan) {
                        tables.runs().update(run.id(), Runs.State.DONE, Report.EMPTY);
                    }
                });
                unbegun.clear();
            }
        }
    }

    /** @param waiting whether only Algolia can take it further, which a follower must not take for progress */
    void progress(Job job, boolean waiting) {
        Instant now = engine.workspace().now();
        if (reported.plus(PROGRESS).isBefore(now) || (reportedWaiting && !waiting)) {
            reported = now;
            reportedWaiting = waiting;
            String trouble = engine.workspace().troubles().told();
            Report report = reportOf(
                    job, waiting ? Report.WAITING_FOR_ALGOLIA : job.plan().step.toString(), List.of());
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
            Report report = reportOf(job, "", job.plan().rollback ? List.of(Planner.ROLLED_BACK) : job.plan().notes)
                    .failed(error);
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
                    || (report.error().equals(Planner.CANCELLED)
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
