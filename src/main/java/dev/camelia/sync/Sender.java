package dev.camelia.sync;

import static java.util.Objects.requireNonNull;

import dev.camelia.algolia.FairShare;
import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.Lane;
import dev.camelia.model.Mirror;
import dev.camelia.state.Facts;
import dev.camelia.state.Flights;
import dev.camelia.state.Readers;
import dev.camelia.state.Slot;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.UnitQueue.Marked;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The steps that take marked units to the index. A route calls them in this order: {@link #open}; while the chunk is
 * filling, {@link #build}, {@link #shape} and {@link #diff}; {@link #depart}; {@link #dispatch} for each batch;
 * {@link #confirm}. If any of them throws, it calls {@link #abandon}. Many chunks are under way at once.
 */
public final class Sender {
    static final String ALGOLIA = "sending";
    static final String BUILDING = "building";

    private static final int SLICE_BYTES = 400_000;
    private static final int SLICE_UNITS = 500;
    private static final int CHUNK_SIZE = 5000;
    private static final Duration LONGEST_FILLING = Duration.ofMillis(500);

    private final Pipeline pipeline;
    private final Workspace workspace;
    private final Indices indices;
    private final Shaping shaping;
    private final Claims claims;
    private final Publishing publishing;
    private final Guard guard;
    private final FairShare share;
    private final Backoff backoff;
    final List<Gate> gates = new CopyOnWriteArrayList<>();
    private final AtomicInteger open = new AtomicInteger();
    private final Queue<Chunk> abandoned = new ConcurrentLinkedQueue<>();
    private volatile int sliceUnits = 32;

    Sender(
            Pipeline pipeline,
            Workspace workspace,
            Indices indices,
            Claims claims,
            Publishing publishing,
            Guard guard,
            FairShare share) {
        this.pipeline = pipeline;
        this.workspace = workspace;
        this.indices = indices;
        this.claims = claims;
        this.publishing = publishing;
        this.guard = guard;
        this.share = share;
        shaping = new Shaping(pipeline);
        backoff = new Backoff(workspace.clock());
    }

    /** Starts a chunk if the lane has work and may send. Waits for the lane's share of the application. */
    Optional<Chunk> open(Lane lane) throws InterruptedException {
        // While something fails, one chunk at a time probes it.
        if (!backoff.isReady()
                || (backoff.isFailing() && open.get() > 0)
                || publishing.isBehind(lane)
                || claims.isCrowded()) {
            return Optional.empty();
        }
        Chunk chunk = new Chunk(lane, workspace.now());
        open.incrementAndGet();
        boolean admitted = false;
        try {
            // Asked after counting the chunk, so that a gate that shuts and then finds the sender idle is sure of it.
            chunk.take(admits(indices.view()) ? claims.claim(lane, sliceUnits) : List.of());
            if (chunk.isFilling()) {
                share.acquire(lane);
                admitted = true;
            }
        } finally {
            if (!admitted) {
                claims.release(chunk.claimed, List.of(), chunk.claimed.isEmpty());
                open.decrementAndGet();
            }
        }
        return admitted ? Optional.of(chunk) : Optional.empty();
    }

    private boolean admits(Indices.View view) {
        return gates.stream().allMatch(gate -> gate.admits(view));
    }

    public Slice build(Chunk chunk) {
        // A live system's build mostly waits for its database.
        return pipeline.source().watches().isEmpty() ? Cores.use(chunk.lane, () -> buildNext(chunk)) : buildNext(chunk);
    }

    private Slice buildNext(Chunk chunk) {
        List<Marked> units = chunk.next;
        chunk.next = List.of();
        AtomicReference<Readers.Change> read = new AtomicReference<>();
        AtomicLong generation = new AtomicLong();
        Slice slice = workspace.store().read(tables -> {
            if (tables.facts().has(Facts.CATCHING_UP)) {
                return new Slice(chunk, List.of(), indices.view(), new HashMap<>());
            }
            List<Readers.Reader> readers = new ArrayList<>();
            Mirror mirror = tables.mirror(readers::add);
            generation.set(mirror.generation());
            Indices.View view = indices.current(mirror);
            if (!admits(view)) {
                return new Slice(chunk, List.of(), view, new HashMap<>());
            }
            Instant now = workspace.now();
            List<String> keys = units.stream().map(Marked::unit).toList();
            Map<String, Build> builds = Builder.build(pipeline.source(), keys, mirror, now);
            read.set(tables.readers().compare(keys, readers));
            workspace.troubles().clear(BUILDING);
            return new Slice(chunk, units, view, builds);
        });
        Readers.Change change = read.get();
        if (change != null && !change.isEmpty()) {
            workspace.store().write(tables -> {
                tables.readers().apply(change);
                // An input that came during the build could not yet tell that it concerns these units.
                if (tables.facts().number(Facts.GENERATION) != generation.get()) {
                    tables.queue().mark(change.newcomers(), chunk.lane, workspace.now(), UnitQueue.NO_WAIVER);
                }
            });
        }
        return slice;
    }

    public Slice shape(Slice slice) {
        return Cores.use(slice.chunk.lane, () -> encode(slice));
    }

    private Slice encode(Slice slice) {
        long bytes = 1;
        for (Marked marked : slice.marked) {
            Shaped shaped = shaping.encode(marked, requireNonNull(slice.builds().remove(marked.unit())), slice.indices);
            slice.shaped.add(shaped);
            for (Shaped.Item item : shaped.items()) {
                bytes += item.body().length;
            }
        }
        long fitting = (long) Math.min(SLICE_BYTES, pipeline.algolia().batchBytes())
                * Math.max(1, slice.marked.size())
                / bytes;
        sliceUnits = (int) Math.max(1, Math.min(fitting, Math.min(SLICE_UNITS, 4L * sliceUnits)));
        return slice;
    }

    /** Adds what differs to the chunk, and claims another slice if there is room for it. */
    public Chunk diff(Slice slice) {
        Chunk chunk = slice.chunk;
        long before = chunk.bytes;
        synchronized (claims) {
            UnitDiff.Known known =
                    workspace.store().read(tables -> UnitDiff.Known.about(slice.shaped, tables, pipeline.sharing()));
            for (Shaped shaped : slice.shaped) {
                UnitDiff diff = new UnitDiff(shaped, known, slice.indices);
                List<Slot> touched = diff.touched();
                List<Slot> lookedAt = shaped.slots();
                known.ledgerByUnit()
                        .getOrDefault(shaped.marked().unit(), List.of())
                        .forEach(row -> lookedAt.add(row.slot()));
                if (claims.reserveOrPostpone(shaped.marked().unit(), lookedAt, touched)) {
                    chunk.reserved.addAll(touched);
                    chunk.diffs.add(diff);
                    chunk.steps.addAll(diff.steps);
                    diff.steps.forEach(step -> chunk.bytes += step.write.weight());
                } else {
                    chunk.claimed.remove(shaped.marked().unit());
                }
            }
        }
        boolean hasRoom =
                chunk.bytes + 1.2 * (chunk.bytes - before) < pipeline.algolia().bytesABatch()
                        && Math.max(chunk.claimed.size(), chunk.reserved.size()) < CHUNK_SIZE - SLICE_UNITS;
        boolean isUrgent =
                chunk.lane == Lane.CHANGES && chunk.begun.plus(LONGEST_FILLING).isBefore(workspace.now());
        if (hasRoom && !isUrgent && !slice.marked.isEmpty() && !claims.isCrowded()) {
            chunk.take(claims.claim(chunk.lane, sliceUnits));
        }
        return chunk;
    }

    /** Writes down what is about to leave, and cuts it into batches. */
    public List<Batch> depart(Chunk chunk) {
        if (!chunk.steps.isEmpty()) {
            List<Flights.Sent> writes = chunk.steps.stream().map(Step::sent).toList();
            chunk.flight = workspace
                    .store()
                    .writeAndGet(tables -> tables.facts().has(Facts.PAUSED)
                            ? OptionalLong.empty()
                            : OptionalLong.of(tables.flights().add(writes)));
        }
        return chunk.flight.isPresent() ? Batch.cut(chunk) : List.of();
    }

    public void dispatch(Batch batch) throws InterruptedException {
        workspace.store().requireLease();
        batch.dispatch();
    }

    public void confirm(Chunk chunk) {
        Confirmation confirmation = new Confirmation(chunk);
        workspace.store().write(tables -> confirmation.store(tables, pipeline, workspace.now()));
        confirmation.count(workspace.tally());
        chunk.tasks.forEach((target, task) -> publishing.expect(target, task, chunk.marked(), chunk.lane));
        guard.reconsider();
        if (chunk.failure.isPresent()) {
            backoff.fail();
            workspace
                    .troubles()
                    .report(
                            ALGOLIA,
                            chunk.failure.get().problem(),
                            chunk.failure.get().lasting());
        } else if (chunk.requests > 0 || !workspace.troubles().has(ALGOLIA)) {
            recovered();
        }
        share.release(chunk.lane);
        close(chunk, confirmation.finishesEveryUnit());
    }

    /** Gives a chunk up. Its units stay marked. If its writes may have left, they stay reserved until distrusted. */
    public void abandon(Chunk chunk, Throwable thrown) {
        if (chunk.closed) {
            return;
        }
        backoff.fail();
        workspace.troubles().report(BUILDING, thrown, false);
        share.release(chunk.lane);
        if (chunk.flight.isPresent()) {
            chunk.closed = true;
            abandoned.add(chunk);
            confess();
            workspace.signal().raise();
        } else {
            close(chunk, false);
        }
    }

    /**
     * A process that was frozen may send after its successor has written newer records and forgotten its flights. It
     * therefore files them again, to be compared with the ledger now and once more when they can no longer land.
     */
    void confess() {
        synchronized (abandoned) {
            try {
                for (Chunk chunk = abandoned.peek(); chunk != null && confess(chunk); chunk = abandoned.peek()) {
                    close(abandoned.remove(), false);
                }
            } catch (Failure e) {
                workspace.troubles().report(BUILDING, e, false);
            }
        }
    }

    private boolean confess(Chunk chunk) {
        return workspace.store().confessIfSuperseded(tables -> {
            // A swap may have given the index's name to another target since.
            IdentityHashMap<Target, Optional<Long>> named = new IdentityHashMap<>();
            List<Flights.Sent> writes = chunk.steps.stream()
                    .flatMap(step -> named
                            .computeIfAbsent(
                                    step.target,
                                    was -> tables.targets()
                                            .find(pipeline.algoliaOf(was.spec()).identity(), was.name()))
                            .map(id -> new Flights.Sent(
                                    new Slot(id, step.row.slot().objectId()),
                                    step.row.unit(),
                                    step.sent().hash()))
                            .stream())
                    .toList();
            Flights flights = tables.flights();
            flights.doubt(flights.add(writes), workspace.now());
            flights.doubt(
                    flights.add(writes), workspace.now().plus(pipeline.algolia().quietTime()));
        });
    }

    void settleAbandoned(Doubts doubts) {
        confess();
        synchronized (abandoned) {
            for (Chunk chunk = abandoned.peek(); chunk != null; chunk = abandoned.peek()) {
                doubts.distrust(chunk.flight.orElseThrow());
                close(abandoned.remove(), false);
            }
        }
    }

    private void close(Chunk chunk, boolean finished) {
        chunk.closed = true;
        claims.release(chunk.claimed, chunk.reserved, finished);
        open.decrementAndGet();
        workspace.signal().raise();
    }

    /** Whatever failed is over, or is to be tried afresh. */
    void recovered() {
        backoff.reset();
        workspace.troubles().clear(ALGOLIA);
        workspace.troubles().clear(BUILDING);
    }

    Backoff backoff() {
        return backoff;
    }

    public boolean isIdle() {
        return open.get() == 0;
    }

    /** Whether bulk work stands still until Algolia has published more. */
    public boolean isWaitingForTasks() {
        return publishing.isBehind(Lane.BULK);
    }
}
