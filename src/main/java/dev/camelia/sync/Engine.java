package dev.camelia.sync;

import dev.camelia.algolia.Outlet;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.inbox.Folder;
import dev.camelia.inbox.Inbox;
import dev.camelia.model.Failure;
import dev.camelia.model.Lane;
import dev.camelia.model.Location;
import dev.camelia.model.Signal;
import dev.camelia.state.Facts;
import dev.camelia.state.QueueMarks;
import dev.camelia.state.Runs;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Workspace;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One pipeline at work, for as long as it holds the lease. Its only thread keeps house with {@link #tick}. Routes call it from
 * three loops: a round of intake and a chunk of each lane. Each {@code await} blocks for a second at most.
 */
public final class Engine implements AutoCloseable {
    private static final String HOUSEKEEPING = "housekeeping";

    static final Duration IDLE = Duration.ofSeconds(1);
    static final Duration SOON = Duration.ofMillis(100);

    private final Pipeline pipeline;
    private final Lease lease;
    private final Timeline timeline;
    private final Workspace workspace;
    private final Indices indices;
    private final Publishing publishing;
    private final Guard guard;
    private final Sender sender;

    private final Doubts doubts;
    private final Pass pass;
    private final Watches watches;
    private final RunLog runs;
    private final Rest rest;
    private final Optional<Inbox> inbox;
    private final Rounds rounds;
    private final Standing standing;
    private final Signal news = new Signal();
    private final AtomicInteger events = new AtomicInteger();

    private volatile boolean stopping;
    private boolean closed;

    public Engine(
            Pipeline pipeline,
            Lease lease,
            Clock clock,
            Function<AlgoliaSettings, ? extends Outlet> outlets,
            Function<Location, Folder> folders) {
        this.pipeline = pipeline;
        this.lease = lease;
        timeline = new Timeline(clock, lease.store(), pipeline.algolia().quietTime());
        workspace = new Workspace(lease.store(), timeline);
        Claims claims = new Claims(workspace);
        indices = new Indices(pipeline, workspace, outlets, news);
        publishing = new Publishing(workspace);
        guard = new Guard(pipeline, workspace);
        sender = new Sender(
                pipeline,
                workspace,
                indices,
                claims,
                publishing,
                guard,
                outlets.apply(pipeline.algolia()).application().chunks());
        doubts = new Doubts(workspace, claims, pipeline.algolia().quietTime());
        pass = new Pass(pipeline.source(), workspace, indices, claims);
        watches = new Watches(pipeline.source(), workspace, indices);
        runs = new RunLog(workspace);
        rest = new Rest(workspace);
        inbox = pipeline.source()
                .files()
                .map(format -> new Inbox(workspace, format, folders, pipeline.settle(), pipeline.guard()));
        if (inbox.isEmpty()) {
            // Left by an earlier source that read files. Nothing else would lift them, and its successor marks anew.
            workspace.store().write(tables -> {
                tables.facts().clear(Facts.CATCHING_UP);
                tables.facts().clear(Facts.MARKS_OWED);
            });
        }
        rounds = new Rounds(workspace, inbox, watches, pipeline.settle());
        standing = new Standing(workspace, indices, sender, guard, publishing, doubts);
        doubts.afterCrash();
        doubts.review();
        runs.takeRequests(() -> {});
    }

    /** Raised when there may be work on whole indices: after a round, a request or a change of the indices. */
    public Signal news() {
        return news;
    }

    /** Whether the input that was there when a run was asked for has been taken in. */
    public boolean isTakenInFor(Runs.Run run) {
        return (run.state() != Runs.State.REQUESTED || runs.hasNoticed(run.id())) && rounds.coverLastRequest();
    }

    /** Whether {@link #indices} shows what the source declares for all that was taken in. */
    public boolean isIndexed() {
        return standing.isIndexed();
    }

    public Pipeline pipeline() {
        return pipeline;
    }

    public Workspace workspace() {
        return workspace;
    }

    public Optional<Inbox> inbox() {
        return inbox;
    }

    public Watches watches() {
        return watches;
    }

    public Indices indices() {
        return indices;
    }

    public void attach(Gate gate) {
        sender.gates.add(gate);
    }

    /** The number of the last round that has ended; zero before the first. */
    public long roundsDone() {
        return rounds.done();
    }

    /** Changes the ledger from outside the sender, at a moment when no chunk relies on what it read there. */
    public void amend(Consumer<Tables> change) {
        Gate shut = view -> false;
        attach(shut);
        try {
            for (long seen = workspace.signal().count();
                    !sender.isIdle();
                    seen = workspace.signal().count()) {
                if (stopping) {
                    throw new Failure("the pipeline was stopped", "Try again.");
                }
                workspace.signal().await(seen, SOON);
            }
            workspace.store().write(change);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("the pipeline was interrupted", "Try again.");
        } finally {
            sender.gates.remove(shut);
            workspace.signal().raise();
        }
    }

    /** Has the guard judge all that is marked meanwhile together, and not its first part alone. */
    public <T> T asOneEvent(Supplier<T> marking) {
        events.incrementAndGet();
        try {
            return marking.get();
        } finally {
            events.decrementAndGet();
            guard.reconsider();
        }
    }

    /** Whether every unit has been built from all that was taken in. */
    public boolean isBuilt() {
        return isTakenIn() && standing.isSent() && sender.isIdle();
    }

    public Sender sender() {
        return sender;
    }

    /** A look at everything that feeds the pipeline. One that was not asked for takes settled files and retries failed looks. */
    public record Round(long number, boolean asked) {}

    public Optional<Round> awaitRound() throws InterruptedException {
        rounds.await(() -> stopping);
        return round();
    }

    public Optional<Round> round() {
        return stopping ? Optional.empty() : rounds.next();
    }

    /** Ends a round whose files have been taken in. */
    public void finish(Round round) {
        rounds.finish(round);
        guard.reconsider();
        workspace.signal().raise();
        news.raise();
    }

    /** The round is given out again. */
    public void fail(Throwable thrown) {
        rounds.fail(thrown);
    }

    /** Whether all that was there when the last sync was asked for is in the mirror and the queue. */
    public boolean isTakenIn() {
        return rounds.areOver();
    }

    public Optional<Chunk> awaitChunk(Lane lane) throws InterruptedException {
        long seen = workspace.signal().count();
        Optional<Chunk> chunk = rest.isUnbroken() ? Optional.empty() : chunk(lane);
        if (chunk.isEmpty()) {
            workspace.signal().await(seen, sender.backoff().isFailing() ? SOON : IDLE);
        }
        return chunk;
    }

    /** Nothing is built before the first round, which may bring newer truth. */
    public Optional<Chunk> chunk(Lane lane) throws InterruptedException {
        if (stopping || rounds.done() == 0) {
            return Optional.empty();
        }
        if (lane == Lane.BULK) {
            pass.runIfOwed();
        }
        try {
            return sender.open(lane);
        } catch (Failure e) {
            sender.backoff().fail();
            workspace.troubles().report(Sender.BUILDING, e, false);
            return Optional.empty();
        }
    }

    /** Marks units that a user's route says have changed. They are stored when this returns. */
    public void changed(List<String> ids) {
        QueueMarks marks = new QueueMarks(workspace, Lane.CHANGES, UnitQueue.NO_WAIVER);
        workspace
                .store()
                .inspect(tables -> ids.forEach(
                        id -> pipeline.source().unitsOf(id, tables.mirror()).forEach(marks::unit)));
        marks.flush(tables -> {});
    }

    public void startTicking() {
        Thread thread = new Thread(this::keepTicking, pipeline.name() + "-housekeeping");
        thread.setDaemon(true);
        thread.start();
    }

    private void keepTicking() {
        try {
            while (!stopping) {
                long seen = workspace.signal().count();
                if (rest.isUnbroken()) {
                    rest.check();
                } else if (tick()) {
                    rest.begin(seen);
                }
                workspace.signal().await(seen, publishing.pause().orElse(runs.isActive() ? SOON : IDLE));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** All that follows from time passing or from work done. Returns whether there is nothing left to do. */
    public synchronized boolean tick() {
        if (closed) {
            return false;
        }
        try {
            if (runs.takeRequests(this::askForRound)) {
                askForRound();
            }
            sender.abandoned.settle(doubts);
            doubts.review();
            if (rounds.done() > 0 && !indices.view().all().isEmpty()) {
                guard.review(indices.view(), () -> watches.isMarking() || events.get() > 0);
                publishing.review(indices.view());
            }
            workspace.troubles().clear(HOUSEKEEPING);
            return report();
        } catch (RuntimeException e) {
            workspace.troubles().report(HOUSEKEEPING, e, false);
            return false;
        }
    }

    private void askForRound() {
        sender.recovered();
        pass.tryAfresh();
        rounds.ask();
    }

    private boolean report() {
        boolean takenIn = isTakenIn();
        boolean atRest = takenIn && standing.isAtRest();
        if (atRest) {
            sender.recovered();
        }
        if (rounds.done() > 0) {
            standing.storeTroubles();
        }
        if (runs.isActive()) {
            String trouble = workspace.troubles().told();
            Optional<String> end =
                    atRest ? Optional.of(trouble) : takenIn && sender.isIdle() ? obstacle() : Optional.empty();
            end.ifPresentOrElse(runs::finish, () -> runs.progress(trouble));
        }
        return atRest;
    }

    /** Why waiting would not help. */
    public Optional<String> obstacle() {
        return standing.obstacle();
    }

    /** Starts nothing new, and wakes whatever waits. */
    public void stop() {
        stopping = true;
        workspace.signal().raise();
    }

    /** After {@link #stop}: waits until what is in flight has been answered and stored. */
    public void awaitDrained(Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        while (!sender.isIdle() && System.nanoTime() < deadline) {
            workspace.signal().await(workspace.signal().count(), SOON);
        }
    }

    public boolean isStopping() {
        return stopping;
    }

    /** If so, this engine must make way for a new one. */
    public boolean clockWentBack() {
        return timeline.wentBack();
    }

    public boolean hasLostLease() {
        return lease.isLost();
    }

    @Override
    public synchronized void close() {
        closed = true;
        sender.abandoned.confess();
        inbox.ifPresent(Inbox::close);
        lease.close();
    }
}
