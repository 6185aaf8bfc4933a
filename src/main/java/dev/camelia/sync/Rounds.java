package dev.camelia.sync;

import dev.camelia.inbox.Inbox;
import dev.camelia.model.Signal;
import dev.camelia.state.Facts;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Counts the rounds of intake that have been asked for and done, and gives out the next. */
final class Rounds {
    private static final String PART = "taking in";

    private static final Duration RELISTING = Duration.ofSeconds(30);

    private final Workspace workspace;
    private final Optional<Inbox> inbox;
    private final Watches watches;
    private final AtomicLong asked = new AtomicLong(1);
    private final Duration settle;
    private volatile long done;
    private volatile Instant begun = Instant.EPOCH;
    private Instant answered = Instant.MAX;
    private volatile boolean outlastedSettling;

    /** The files that the last round that was asked for has found, and that are still to be taken. */
    private volatile Set<String> owed = Set.of();

    Rounds(Workspace workspace, Optional<Inbox> inbox, Watches watches, Duration settle) {
        this.settle = settle;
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
    void await(BooleanSupplier stopping, Supplier<Duration> patience) throws InterruptedException {
        long seen = workspace.signal().count();
        if (!stopping.getAsBoolean() && (asked.get() != done || hasHints())) {
            return;
        }
        if (isSettling()) {
            // A raise must not cut the pause between two looks at a settling file short.
            new Signal().await(0, Engine.SOON);
        } else {
            workspace.signal().await(seen, patience.get());
        }
    }

    Optional<Engine.Round> next() {
        long number = asked.get();
        boolean relisting = isRelistingDue();
        if (number == done && !relisting && !isSettling() && !hasHints() && !watches.isRetryDue()) {
            return Optional.empty();
        }
        begun = workspace.now();
        inbox.ifPresent(number > done || relisting ? Inbox::listAll : Inbox::listSettling);
        return Optional.of(new Engine.Round(number, number > done));
    }

    boolean isRetryDue() {
        return isRelistingDue() || watches.isRetryDue();
    }

    /** A location that has failed is not left until its schedule comes round again, which may be a day later. */
    private boolean isRelistingDue() {
        return inbox.filter(Inbox::isFailing).isPresent()
                && Duration.between(begun, workspace.now()).abs().compareTo(RELISTING) >= 0;
    }

    void finish(Engine.Round round) {
        Set<String> waiting = inbox.map(Inbox::leftWaiting).orElse(Set.of());
        owed = round.asked() ? waiting : owed.stream().filter(waiting::contains).collect(Collectors.toSet());
        if (round.asked()) {
            watches.lookAtAll();
            answered = workspace.now();
        } else {
            watches.retry();
        }
        outlastedSettling = begun.minus(settle).isAfter(answered);
        workspace.troubles().clear(PART);
        done = round.number();
    }

    void fail(Throwable thrown) {
        workspace.troubles().report(PART, thrown, false);
    }

    boolean areOver() {
        return done == asked.get() && inbox.filter(Inbox::isBusy).isEmpty() && !watches.isMarking();
    }

    /** Whether every file that was there when the last round was asked for has had its turn, though newer ones may wait. */
    boolean haveTakenWhatWasThere() {
        // A poll may take a file between two rounds.
        return done == asked.get()
                && Collections.disjoint(owed, inbox.map(Inbox::leftWaiting).orElse(Set.of()));
    }

    /**
     * The same without the files that were still being written. Under a steady stream of files there is
     * always one that is settling, but a round that began after the settling time has taken all that were complete.
     */
    boolean coverLastRequest() {
        return areOver()
                || (done == asked.get()
                        && outlastedSettling
                        && !watches.isMarking()
                        && workspace.store().read(tables -> tables.facts().has(Facts.GENERATION)));
    }

    private boolean hasHints() {
        return inbox.filter(Inbox::hasHints).isPresent();
    }

    private boolean isSettling() {
        return inbox.filter(Inbox::isWaiting).isPresent();
    }
}
