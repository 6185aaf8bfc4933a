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
 * One pipeline at work, for as long as it holds the lease. Its only thread does the {@link Housekeeping}. Routes call
 * it from three loops: a round of intake and a chunk of each lane. Each {@code await} blocks for a second at most, unless
 * the pipeline is at {@link Rest}.
 */
public final class Engine implements AutoCloseable {

    static final Duration IDLE = Duration.ofSeconds(1);
    static final Duration SOON = Duration.ofMillis(100);

    private final Pipeline pipeline;
    private final Lease lease;
    private final Timeline timeline;
    private final Workspace workspace;
    private final Sending sending;
    private final Sender sender;
    private final Watches watches;
    private final Rest rest;
    private final Optional<Inbox> inbox;
    private final Rounds rounds;
    final Housekeeping housekeeping;
    private final Standing standing;
    private final Signal news = new Signal();
    private final AtomicInteger events = new AtomicInteger();

    private volatile boolean stopping;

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
        sending = Sending.of(pipeline, workspace, outlets, news);
        sender = sending.sender();
        watches = new Watches(pipeline.source(), workspace, sending.indices());
        rest = new Rest(workspace.signal());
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
        housekeeping =
                new Housekeeping(workspace, sending, rounds, rest, () -> watches.isMarking() || events.get() > 0);
        standing = housekeeping.standing();
    }

    /** Raised when there may be work on whole indices: after a round, a change of the indices or a stop. */
    public Signal news() {
        return news;
    }

    /** Whether the input that was there when a run was asked for has been taken in. */
    public boolean isTakenInFor(Runs.Run run) {
        return (run.state() != Runs.State.REQUESTED || housekeeping.hasNoticed(run.id())) && rounds.coverLastRequest();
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
        return sending.indices();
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
            sending.guard().reconsider();
        }
    }

    /** Whether every unit has been built from all that was taken in. */
    public boolean isBuilt() {
        // The sender is asked last to be sure, and first to spare the queries.
        return sender.isIdle()
                && rounds.haveTakenWhatWasThere()
                && !watches.isMarking()
                && standing.isSent()
                && sender.isIdle();
    }

    public Sender sender() {
        return sender;
    }

    /** A look at everything that feeds the pipeline. One that was not asked for takes settled files and retries failed looks. */
    public record Round(long number, boolean asked) {}

    /** Returns when {@link #round} is worth calling. */
    public void awaitRound() throws InterruptedException {
        rounds.await(() -> stopping, () -> patience(IDLE));
    }

    public Optional<Round> round() {
        return stopping ? Optional.empty() : rounds.next();
    }

    /** Ends a round whose files have been taken in. */
    public void finish(Round round) {
        rounds.finish(round);
        sending.guard().reconsider();
        workspace.signal().raise();
        news.raise();
    }

    /** The round is given out again. */
    public void fail(Throwable thrown) {
        rounds.fail(thrown);
    }

    /** Whether all that is there, and was when the last sync was asked for, is in the mirror and the queue. */
    public boolean isTakenIn() {
        return rounds.areOver();
    }

    /** @param seen how many signals there had been before {@link #chunk} last gave nothing */
    public void awaitChunk(long seen) throws InterruptedException {
        workspace.signal().await(seen, patience(sender.backoff().isFailing() ? SOON : IDLE));
    }

    private Duration patience(Duration whenAwake) {
        return stopping ? whenAwake : rest.patience(whenAwake);
    }

    /** Whether it was found to have nothing to do, and nothing has happened since. */
    public boolean isResting() {
        return rest.isUnbroken();
    }

    /** Nothing is built before the first round, which may bring newer truth. */
    public Optional<Chunk> chunk(Lane lane) throws InterruptedException {
        if (stopping || rounds.done() == 0) {
            return Optional.empty();
        }
        if (lane == Lane.BULK) {
            sending.pass().runIfOwed();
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
        housekeeping.start();
    }

    /** Keeps house once, and returns whether there is nothing left to do. */
    public boolean tick() {
        return housekeeping.tick();
    }

    /** Why waiting would not help. */
    public Optional<String> obstacle() {
        return standing.obstacle();
    }

    /** Starts nothing new, and wakes whatever waits. */
    public void stop() {
        stopping = true;
        housekeeping.stop();
        workspace.signal().raise();
        news.raise();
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
    public void close() {
        housekeeping.close();
        sender.abandoned.confess();
        inbox.ifPresent(Inbox::close);
        lease.close();
    }
}
