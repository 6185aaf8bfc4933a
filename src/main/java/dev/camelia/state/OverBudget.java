package dev.camelia.state;

import dev.camelia.model.Failure;

/** A build wanted more of the mirror than it was allowed to hold in memory. It is tried again with fewer units. */
public final class OverBudget extends Failure {
    OverBudget() {
        super("too much was to be built at once", "It is tried again in smaller parts.");
    }

    public static boolean caused(Throwable thrown) {
        return causes(thrown).anyMatch(OverBudget.class::isInstance);
    }
}
