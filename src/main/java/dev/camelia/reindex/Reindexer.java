package dev.camelia.reindex;

import dev.camelia.algolia.Application;
import dev.camelia.algolia.Refusal;
import dev.camelia.model.Failure;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Backoff;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Gate;
import dev.camelia.sync.Indices;
import dev.camelia.sync.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Takes a pipeline's reindex one step further at a time, never waiting long. One thread at a time calls it. */
public final class Reindexer implements Gate {
    private static final String PART = "reindex";
    private static final Duration REJUDGE = Duration.ofSeconds(30);

    private final Engine engine;
    private final Gate groundwork;
    private final PipelineStore store;
    private final Backoff backoff;
    private final ReindexRuns runs;
    private Optional<Plan> plan;
    private volatile boolean shut;
    private Instant judged = Instant.MIN;
    private boolean mayFreeze;

    public Reindexer(Engine engine, Gate groundwork) {
        this.engine = engine;
        this.groundwork = groundwork;
        store = engine.workspace().store();
        backoff = new Backoff(engine.workspace().clock());
        runs = new ReindexRuns(engine);
        plan = store.read(Plan::of);
        plan.filter(found -> found.step != Step.LOAD && found.step != Step.CATCH_UP)
                .ifPresent(this::doubt);
        // After a crash, a move that may be pending is settled before anything is written.
        shut = plan.filter(found -> found.step.isFrozen()).isPresent();
        engine.attach(this);
    }

    @Override
    public boolean admits(Indices.View indices) {
        return !shut;
    }

    /** The step that is next, or the first if one has been asked for. */
    public Optional<Step> next() {
        return engine.isStopping()
                ? Optional.empty()
                : plan.map(Plan::step).or(() -> runs.open().isEmpty() ? Optional.empty() : Optional.of(Step.CLEAR));
    }

    /** Returns whether it got further, so that the next step is worth trying at once. */
    public boolean step() throws InterruptedException {
        if (next().isEmpty() || !backoff.isReady() || engine.roundsDone() == 0) {
            return false;
        }
        if (engine.indices().view().specs().isEmpty() && !engine.isIndexed()) {
            engine.obstacle().ifPresent(runs::failAll);
            return false;
        }
        long unanswered = unansweredCalls();
        try {
            plan = runs.takeRequests(plan, groundwork);
            boolean further = plan.isPresent() && take(new Job(engine, plan.get()));
            backoff.reset();
            engine.workspace().troubles().clear(PART);
            return further;
        } catch (RuntimeException e) {
            fail(e);
            return false;
        } finally {
            if (unansweredCalls() != unanswered) {
                plan.ifPresent(this::doubt);
            }
        }
    }

    private boolean take(Job job) throws InterruptedException {
        Plan now = job.plan();
        // The clock may have been set back since these were noted.
        now.loadedBy = Math.min(now.loadedBy, job.now());
        now.quietAt = Math.min(
                now.quietAt,
                job.now()
                        + engine.pipeline().algolia().quietTime().plusMinutes(1).toMillis());

        now.awaited.removeIf(awaited -> job.targets(List.of(awaited.live())).stream()
                .allMatch(live -> live.application()
                        .published(awaited.task().index(), awaited.task().id())));
        runs.progress(job, isWaiting(now));
        if (!now.awaited.isEmpty() && now.step != Step.ABANDON) {
            return false;
        }
        if (store.read(tables -> tables.facts().has(Facts.PAUSED)) && now.step.compareTo(Step.MOVE) < 0) {
            runs.end(job, now.rollback ? "" : store.name() + " is paused. The reindex goes on after camelia resume.");
            thaw(job);
            return false;
        }
        Rebuild rebuild = new Rebuild(job);
        Swap swap = new Swap(job);
        boolean further = switch (now.step) {
            case CLEAR -> rebuild.clear();
            case COPY -> rebuild.copy();
            case MARK -> rebuild.mark();
            case LOAD -> rebuild.load() || giveUpIfBlocked(job);
            case CATCH_UP -> rebuild.catchUp() || giveUpIfBlocked(job);
            case KEEP -> rebuild.keep();
            case FREEZE -> freeze(job, swap);
            case COUNT -> now.quietAt > job.now() ? job.advance(Step.FREEZE) : swap.count();
            case MOVE -> swap.move();
            case SWITCH -> swap.switchLedgers();
            case SWEEP -> rebuild.sweep();
            case TIDY -> rebuild.tidy() && finish(job);
            case ABANDON -> drain() && rebuild.abandon();
            case ROLLBACK -> drain() && isPublished() && job.isQuiet() && rebuild.rollBack();
        };
        if (further && !now.step.isFrozen()) {
            open();
        }
        return further;
    }

    private boolean isWaiting(Plan now) {
        return !now.awaited.isEmpty()
                || now.step == Step.SWITCH
                || (now.step == Step.LOAD
                        ? engine.sender().isWaitingForTasks()
                        : now.step == Step.FREEZE && !isPublished());
    }

    private boolean freeze(Job job, Swap swap) throws InterruptedException {
        swap.requireSoleWriter();
        if (swap.isGuarded() || !job.isQuiet()) {
            open();
            if (!store.read(tables -> tables.holds().of(Hold.Kind.GUARD, 1)).isEmpty()) {
                runs.endHeld(job);
            }
            return giveUpIfBlocked(job);
        }
        if (!mayFreeze) {
            // While nobody follows it and nothing is approved, Algolia need not be asked often.
            boolean worthAsking = !runs.open().isEmpty()
                    || judged.plus(REJUDGE).isBefore(engine.workspace().now())
                    || store.read(tables -> tables.holds().of(Hold.Kind.SWAP)).stream()
                            .allMatch(row -> row.decision() == Holds.Decision.APPROVED);
            if (!worthAsking) {
                return false;
            }
            judged = engine.workspace().now();
            mayFreeze = swap.passesGuard();
            if (!mayFreeze) {
                runs.endHeld(job);
                return false;
            }
        }
        return drain() && isPublished() && !swap.isGuarded() && job.isQuiet() && swap.freeze();
    }

    /** Whoever follows is told of what only a person can mend. The reindex itself goes on once that is done. */
    private boolean giveUpIfBlocked(Job job) {
        engine.obstacle().ifPresent(why -> runs.end(job, why));
        return false;
    }

    private boolean drain() {
        shut = true;
        return engine.sender().isIdle();
    }

    private boolean isPublished() {
        return store.read(tables -> engine.indices().view().byId().keySet().stream()
                .allMatch(target -> tables.targets().task(target).isEmpty()));
    }

    /** Lets records flow again, which undoes a freeze. */
    private void thaw(Job job) {
        if (job.plan().step == Step.COUNT) {
            job.advance(Step.FREEZE);
        }
        open();
    }

    private void open() {
        mayFreeze = false;
        if (shut) {
            shut = false;
            engine.workspace().signal().raise();
        }
    }

    private boolean finish(Job job) {
        runs.finish(job);
        plan = Optional.empty();
        return true;
    }

    private void fail(RuntimeException thrown) {
        backoff.fail();
        long quietAt = plan.map(failed -> failed.quietAt).orElse(0L);
        plan = store.read(Plan::of);
        if (plan.isEmpty()) {
            engine.workspace().troubles().report(PART, thrown, false);
            return;
        }
        Job job = new Job(engine, plan.get());
        Step step = job.plan().step;
        job.plan().quietAt = Math.max(quietAt, job.plan().quietAt);
        boolean hopeless =
                thrown instanceof Job.Abandonment || (thrown instanceof Refusal refusal && refusal.lasting());
        if (hopeless && step == Step.TIDY) {
            job.plan().notes.add("a temporary index may be left: " + Failure.problemOf(thrown));
            finish(job);
        } else if (hopeless && step == Step.MOVE && job.now() >= job.plan().quietAt) {
            // Some of the indices may have moved. The next step finds out which, and mends the others in place.
            job.plan().error = Failure.problemOf(thrown).toString();

            job.advance(Step.SWITCH);
        } else if (hopeless && step != Step.MOVE && step != Step.SWITCH) {
            job.plan().error = Failure.problemOf(thrown).toString();
            job.advance(Step.ABANDON);
        } else {
            engine.workspace().troubles().report(PART, thrown, hopeless);
            if (step != Step.MOVE && step != Step.SWITCH) {
                thaw(job);
            }
        }
    }

    private void doubt(Plan doubted) {
        doubted.quietAt = engine.workspace()
                .now()
                .plus(engine.pipeline().algolia().quietTime())
                .toEpochMilli();
    }

    private long unansweredCalls() {
        return engine.indices().view().all().stream()
                .map(Target::application)
                .distinct()
                .mapToLong(Application::unansweredCalls)
                .sum();
    }
}
