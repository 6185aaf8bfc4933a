package dev.camelia.sync;

import dev.camelia.model.Signal;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** All that follows from time passing or from work done: requests, doubts, verdicts, tasks and the end of a run. */
final class Housekeeping {
    private static final String PART = "housekeeping";

    /** A busy sender signals often, and a tick is a dozen queries. */
    private static final Duration BETWEEN_BUSY_TICKS = Duration.ofMillis(20);

    private final Workspace workspace;
    private final Sending sending;
    private final Rounds rounds;
    private final BooleanSupplier marking;
    private final RunLog runs;
    private final Standing standing;
    private final Catchup catchup;
    private final Rest rest;
    private volatile boolean stopping;
    private boolean closed;

    /** @param marking whether an event's units are still being marked */
    Housekeeping(Workspace workspace, Sending sending, Rounds rounds, Rest rest, BooleanSupplier marking) {
        this.workspace = workspace;
        this.sending = sending;
        this.rounds = rounds;
        this.rest = rest;
        this.marking = marking;
        runs = new RunLog(workspace);
        standing = new Standing(workspace, sending);
        catchup = new Catchup(workspace, standing, sending.publishing());
        sending.doubts().afterCrash();
        sending.doubts().review();
        runs.takeRequests(() -> {});
    }

    Standing standing() {
        return standing;
    }

    boolean hasNoticed(long run) {
        return runs.hasNoticed(run);
    }

    void start() {
        Thread thread = new Thread(this::keepTicking, workspace.store().name() + "-housekeeping");
        thread.setDaemon(true);
        thread.start();
    }

    private void keepTicking() {
        Signal signal = workspace.signal();
        try {
            for (long seen = signal.count(); !stopping; seen = signal.count()) {
                if (tick() && sending.publishing().isDone()) {
                    rest.begin(seen);
                }
                long ticked = System.nanoTime();
                signal.await(
                        seen,
                        rest.patience(
                                sending.publishing().pause().orElse(runs.isActive() ? Engine.SOON : Engine.IDLE)));
                if (rest.isUnbroken()) {
                    // The other threads, too, are to look after the longest rest.
                    signal.raise();
                }
                awaitSender(ticked + BETWEEN_BUSY_TICKS.toNanos());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void awaitSender(long deadline) throws InterruptedException {
        Signal signal = workspace.signal();
        for (long seen = signal.count();
                !sending.sender().isIdle() && deadline - System.nanoTime() > 0;
                seen = signal.count()) {
            signal.await(seen, Duration.ofNanos(deadline - System.nanoTime()));
        }
    }

    /** Whether a resting pipeline has a reason to wake that the database does not show. It makes no query. */
    boolean isDue() {
        // Asked first and every time, since the timeline learns from it how far the clock has come.
        Instant now = workspace.now();
        return !workspace.tally().isEmpty()
                || rounds.isRetryDue()
                || standing.hasNewTroubles()
                || (isReviewing() && sending.guard().isDue(now));
    }

    /** Returns whether there is nothing left to do. */
    synchronized boolean tick() {
        if (closed) {
            return false;
        }
        try {
            if (runs.takeRequests(this::askForRound)) {
                askForRound();
            }
            sending.sender().abandoned.settle(sending.doubts());
            sending.doubts().review();
            if (isReviewing()) {
                sending.guard().review(sending.indices().view(), marking);
                sending.publishing().review(sending.indices().view());
            }
            workspace.troubles().clear(PART);
            return report();
        } catch (RuntimeException e) {
            workspace.troubles().report(PART, e, false);
            return false;
        }
    }

    private boolean isReviewing() {
        return rounds.done() > 0 && !sending.indices().view().all().isEmpty();
    }

    private void askForRound() {
        sending.sender().recovered();
        sending.pass().tryAfresh();
        rounds.ask();
    }

    private boolean report() {
        boolean takenIn = rounds.areOver();
        boolean atRest = takenIn && standing.isAtRest();
        if (atRest) {
            sending.sender().recovered();
        }
        if (rounds.done() > 0) {
            standing.storeTroubles();
        }
        if (runs.isActive()) {
            String trouble = workspace.troubles().told();
            Optional<String> end = atRest ? Optional.of(trouble) : endWithoutRest(takenIn, trouble);
            end.ifPresentOrElse(runs::finish, () -> runs.progress(trouble));
        }
        return atRest;
    }

    /** A sync is for what was there when it was asked for, and does not wait for files that have come since. */
    private Optional<String> endWithoutRest(boolean takenIn, String trouble) {
        boolean covered = runs.isAskedFor() && rounds.haveTakenWhatWasThere();
        if (covered
                && !sending.sender().backoff().isFailing()
                && ((!takenIn && standing.isAtRest()) || catchup.isDone(rounds))) {
            return Optional.of(trouble);
        }
        return (takenIn || covered) && sending.sender().isIdle() ? standing.obstacle() : Optional.empty();
    }

    /** The thread ends at the next signal. */
    void stop() {
        stopping = true;
    }

    /** Waits for a tick that is under way. None follows. */
    synchronized void close() {
        closed = true;
    }
}
