package dev.camelia.sync;

import dev.camelia.inbox.Inbox;
import dev.camelia.model.Signal;
import dev.camelia.state.Workspace;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/** Counts the rounds of intake that have been asked for and done, and gives out the next. */
final class Rounds {
    private static final String PART = "taking in";

    private final Workspace workspace;
    private final Optional<Inbox> inbox;
    private final Watches watches;
    private final AtomicLong asked = new AtomicLong(1);
    private volatile long done;

    Rounds(Workspace workspace, Optional<Inbox> inbox, Watches watches) {
        this.workspace = workspace;
        this.inbox = inbox;
        this.watches = watches;
    }

    void ask() {
        asked.incrementAndGet();
        workspace.signal().raise();
    }

    long done() {
        return done;
    }

    /** Returns when {@link #next} is worth calling. */
    void await(BooleanSupplier stopping) throws InterruptedException {
        long seen = workspace.signal().count();
        if (!stopping.getAsBoolean() && (asked.get() != done || hasHints())) {
            return;
        }
        if (isSettling()) {
            // A raise must not cut the pause between two looks at a settling file short.
            new Signal().await(0, Engine.SOON);
        } else {
            workspace.signal().await(seen, Engine.IDLE);
        }
    }

    Optional<Engine.Round> next() {
        long number = asked.get();
        if (number == done && !isSettling() && !hasHints()) {
            return Optional.empty();
        }
        inbox.ifPresent(number > done ? Inbox::listAll : Inbox::listSettling);
        return Optional.of(new Engine.Round(number, number > done));
    }

    void finish(Engine.Round round) {
        if (round.asked()) {
            watches.lookAtAll();
        }
        workspace.troubles().clear(PART);
        done = round.number();
    }

    void fail(Throwable thrown) {
        workspace.troubles().report(PART, thrown, false);
    }

    boolean areOver() {
        return done == asked.get() && inbox.filter(Inbox::isBusy).isEmpty() && !watches.isMarking();
    }

    private boolean hasHints() {
        return inbox.filter(Inbox::hasHints).isPresent();
    }

    private boolean isSettling() {
        return inbox.filter(Inbox::isWaiting).isPresent();
    }
}
