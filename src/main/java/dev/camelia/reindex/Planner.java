package dev.camelia.reindex;

import dev.camelia.model.Failure;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Target;
import java.util.List;

/** Turns a request into a plan, or fits it to the one under way. What cannot be done is a {@link Failure}. */
record Planner(Engine engine) {
    static final String CANCELLED = "the reindex was cancelled";
    static final String ROLLED_BACK =
            "the previous index is live again and the pipeline is paused; camelia resume makes the index equal to the source again";

    Plan start(Options options) {
        if (options.action() == Options.Action.CANCEL || options.action() == Options.Action.RESUME) {
            throw new Failure("no reindex is under way", "");
        }
        Job job = new Job(engine, new Plan());
        job.plan().started = job.now();
        job.plan().keepPrevious = options.keepPrevious();
        if (options.action() == Options.Action.ROLLBACK) {
            planRollback(job, selected(options));
        } else {
            selected(options).forEach(target -> planRebuild(job, target, options));
        }
        return job.plan();
    }

    private List<Target> selected(Options options) {
        return options.select(engine.indices().view().all());
    }

    private static void planRebuild(Job job, Target target, Options options) {
        Plan plan = job.plan();
        if (options.inPlace()) {
            plan.inPlace.add(target.name());
        } else if (job.isShared(target)) {
            plan.inPlace.add(target.name());
            plan.notes.add(
                    target.name() + " has another writer, whose changes a swap would lose, so it is rebuilt in place"
                            + (options.keepPrevious() ? " and no previous index is kept" : ""));
        } else {
            if (options.keepPrevious()) {
                requireFreePrevious(job, target);
            }
            plan.swapped.add(target.name());
        }
    }

    private static void planRollback(Job job, List<Target> targets) {
        Plan plan = job.plan();
        for (Target live : targets) {
            if (Job.previous(live).settings().isPresent()) {
                requireFreePrevious(job, live);
                if (job.isShared(live)) {
                    throw new Failure(
                            live.name() + " has another writer, whose changes a rollback would lose",
                            "Correct the source or the mapping, and sync.");
                }
                plan.inPlace.add(live.name());
            }
        }
        if (plan.inPlace.isEmpty()) {
            throw new Failure("there is no previous index to put back", "Only reindex --keep-previous keeps one.");
        }
        plan.rollback = true;
        plan.step = Step.ROLLBACK;
    }

    private static void requireFreePrevious(Job job, Target live) {
        String name = Job.previous(live).name();
        if (job.isTaken(live, name)) {
            throw new Failure(
                    name + " is an index that a pipeline fills, so it cannot be the previous one", "Rename it.");
        }
    }

    Plan join(Plan plan, Options options) {
        if (plan.rollback && plan.error.isEmpty() && options.action() != Options.Action.RESUME) {
            throw new Failure("a rollback has been made, and is not over", "End it with camelia resume.");
        }
        if (options.action() == Options.Action.ROLLBACK) {
            throw new Failure("a reindex is under way", "Wait for it, or cancel it first.");
        }
        if (options.action() == Options.Action.START && !covers(plan, options)) {
            throw new Failure(
                    "a reindex with other options is under way",
                    "Let the service or camelia sync see it through, or run camelia reindex --cancel.");
        }
        if (options.action() == Options.Action.CANCEL && plan.error.isEmpty()) {
            if (plan.step.compareTo(Step.MOVE) >= 0) {
                throw new Failure("the reindex is already " + plan.step + ", and cannot be cancelled", "");
            }
            plan.error = CANCELLED;
            plan.notes.clear();
            plan.step = Step.ABANDON;
        }
        return plan;
    }

    private boolean covers(Plan plan, Options options) {
        return (plan.keepPrevious || !options.keepPrevious())
                && (options.inPlace() ? plan.inPlace : plan.indices())
                        .containsAll(
                                selected(options).stream().map(Target::name).toList());
    }
}
