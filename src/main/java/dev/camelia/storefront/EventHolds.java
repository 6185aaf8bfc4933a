package dev.camelia.storefront;

import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows what is wrong with events in {@code status}. It stays out of the engine's troubles, which would fail a sync. */
final class EventHolds {
    private static final Logger LOG = LoggerFactory.getLogger(EventHolds.class);

    private final Workspace workspace;

    EventHolds(Workspace workspace) {
        this.workspace = workspace;
    }

    static Hold hold(String scope, String subject, Problem problem) {
        return Hold.of(Hold.Kind.EVENT, scope, subject, problem);
    }

    /** Lifts the holds that nothing looks after any longer. */
    void lift(Predicate<Hold> orphaned) {
        workspace.store().read(tables -> tables.holds().of(Hold.Kind.EVENT)).stream()
                .map(Holds.Row::hold)
                .filter(orphaned)
                .forEach(
                        hold -> workspace.store().write(tables -> tables.holds().remove(hold)));
    }

    /** Does the work, and holds its failure until it works again. */
    boolean attempt(String scope, Runnable work) {
        List<Hold> failures = new ArrayList<>();
        try {
            work.run();
        } catch (RuntimeException e) {
            Problem problem = Failure.problemOf(e);
            failures.add(hold(scope, "", new Problem(scope + " failed: " + problem.cause(), problem.remedy())));
        }
        if (!workspace.store().read(tables -> tables.holds().in(Hold.Kind.EVENT, scope)).stream()
                .map(Holds.Row::hold)
                .toList()
                .equals(failures)) {
            failures.forEach(failure -> LOG.warn("{}: {}", workspace.store().name(), failure.problem()));
            workspace.store().write(tables -> tables.holds().set(Hold.Kind.EVENT, scope, failures, workspace.now()));
        }
        return failures.isEmpty();
    }
}
