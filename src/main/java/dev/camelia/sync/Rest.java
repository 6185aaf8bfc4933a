package dev.camelia.sync;

import dev.camelia.model.Failure;
import dev.camelia.state.Workspace;

/**
 * A pipeline with nothing to do. Its threads then leave the database alone, but for one look a second at what other
 * processes and the clock can change. Any signal ends the rest.
 */
final class Rest {
    private static final int CHECKS_BEFORE_A_FULL_LOOK = 10;

    private final Workspace workspace;
    private volatile long since = -1;
    private int checks;

    Rest(Workspace workspace) {
        this.workspace = workspace;
    }

    /** @param signals how many there had been before the pipeline was found to be at rest */
    void begin(long signals) {
        since = signals;
        checks = 0;
    }

    boolean isUnbroken() {
        return workspace.signal().count() == since;
    }

    void check() {
        if (++checks >= CHECKS_BEFORE_A_FULL_LOOK || isCalledFor()) {
            workspace.signal().raise();
        }
    }

    private boolean isCalledFor() {
        try {
            return !workspace.tally().isEmpty()
                    || workspace.store().read(tables -> tables.callsForWork(workspace.now()));
        } catch (Failure e) {
            // The full look meets the same failure, and reports it.
            return true;
        }
    }
}
