package dev.camelia.sync;

import dev.camelia.algolia.Write;
import dev.camelia.state.Flights;
import dev.camelia.state.Ledger;
import java.util.Optional;

/** One write that a diff calls for, and what came of it. */
final class Step {
    enum Outcome {
        UNSENT,
        /** It may or may not have been applied. */
        UNSURE,
        REFUSED,
        ACCEPTED
    }

    /** Whose ledger row lies in the slot now. */
    enum Before {
        NOBODY,
        OWN,
        OTHER
    }

    final Target target;
    final Write write;
    /** The ledger row once it is accepted. A deletion's has no hash. */
    final Ledger.Row row;

    final Before before;
    /** Whether the slot has a row on its way through the guard. */
    final boolean withheld;
    /** Whether it is a deletion that an operator approved. */
    final boolean approved;

    Outcome outcome = Outcome.UNSENT;
    boolean mayLandLate;
    String refusal = "";

    Step(Target target, Write write, Ledger.Row row, Before before, boolean withheld, boolean approved) {
        this.target = target;
        this.write = write;
        this.row = row;
        this.before = before;
        this.withheld = withheld;
        this.approved = approved;
    }

    boolean isDeletion() {
        return write.action() == Write.Action.DELETE;
    }

    boolean isSettled() {
        return outcome == Outcome.ACCEPTED || outcome == Outcome.REFUSED;
    }

    Flights.Sent sent() {
        return new Flights.Sent(row.slot(), row.unit(), Optional.ofNullable(row.hash()));
    }
}
