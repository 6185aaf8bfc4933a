package dev.camelia.sync;

import static java.util.Objects.requireNonNull;

import dev.camelia.algolia.FairShare;
import dev.camelia.model.Build;
import dev.camelia.model.Lane;
import dev.camelia.model.Mirror;
import dev.camelia.model.Shaper;
import dev.camelia.state.Facts;
import dev.camelia.state.Flights;
import dev.camelia.state.Readers;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.UnitQueue.Marked;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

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
    private final AtomicInteger fillingBulk = new AtomicInteger();
    final Abandoned abandoned;
    private final Portion portion;

    Sender(
            Pipeline pipeline,
            Workspace workspace,
            Indices indices,
            Claims claims,
            Publishing publishing,
            Guard guard,
            FairShare share) {
        this.pipeline = pipeline;
        portion = new Portion(
                32, SLICE_UNITS, Math.min(SLICE_BYTES, pipeline.algolia().batchBytes()));
        this.workspace = workspace;
        this.indices = indices;
        this.claims = claims;
        this.publishing = publishing;
        this.guard = guard;
        this.share = share;
        shaping = new Shaping(pipeline);
        backoff = new Backoff(workspace.clock());
        abandoned = new Abandoned(pipeline, workspace, chunk -> close(chunk, List.of()));
    }

    /** Starts a chunk if the lane has work and may send. Waits for the lane's share of the application. */
    Optional<Chunk> open(Lane lane) throws InterruptedException {
        // While something fails, one chunk at a time probes it.
        if (!backoff.isReady()
                || (backoff.isFailing() && open.get() > 0)
                || publishing.isBehind(lane)
                || claims.isCrowded()
                // Chunks that share a core fill more slowly, and the garbage collector copies what they hold again and
                // again.
                || (lane == Lane.BULK && fillingBulk.get() >= Cores.COUNT)) {
            return Optional.empty();
        }
        Chunk chunk = new Chunk(lane, workspace.now());
        open.incrementAndGet();
        boolean admitted = false;
        try {
            // Asked after counting the chunk, so that a gate that shuts and then finds the sender idle is sure of it.
            chunk.take(admits(indices.view()) ? claims.claim(lane, portion.units()) : List.of());
            if (chunk.isFilling()) {
                share.acquire(lane);
                admitted = true;
                chunk.hasCore = lane == Lane.BULK && computes();
                fillingBulk.addAndGet(chunk.hasCore ? 1 : 0);
            }
        } finally {
            if (!admitted) {
                claims.release(List.of(), chunk.claimed, List.of());
                open.decrementAndGet();
            }
        }
        return admitted ? Optional.of(chunk) : Optional.empty();
    }

    private boolean admits(Indices.View view) {
        return gates.stream().allMatch(gate -> gate.admits(view));
    }

    /** A live system's build mostly waits for its database. */
    private boolean computes() {
        return pipeline.source().watches().isEmpty();
    }

    public Slice build(Chunk chunk) {
        return computes() ? Cores.use(chunk.lane, () -> buildNext(chunk)) : buildNext(chunk);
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
        // Shaping may leave little of records that were large when they were built.
        long built = pipeline.shaper() == Shaper.NONE
                ? 0
                : slice.builds().values().stream().mapToLong(Portion::bytesOf).sum();
        long bytes = 0;
        for (Marked marked : slice.marked) {
            Shaped shaped = shaping.encode(marked, requireNonNull(slice.builds().remove(marked.unit())), slice.indices);
            slice.shaped.add(shaped);
            for (Shaped.Item item : shaped.items()) {
                bytes += item.body().length;
            }
        }
        portion.learn(slice.marked.size(), Math.max(bytes, built));
        return slice;
    }

    /** Adds what differs to the chunk, and claims another slice if there is room for it. */
    public Chunk diff(Slice slice) {
        Chunk chunk = slice.chunk;
        long before = chunk.bytes;
        Set<Marked> postponed = new HashSet<>();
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
                if (claims.reserveOrPostpone(shaped.marked(), lookedAt, touched)) {
                    chunk.reserved.addAll(touched);
                    chunk.diffs.add(diff);
                    chunk.steps.addAll(diff.steps);
                    diff.steps.forEach(step -> chunk.bytes += step.write.weight());
                } else {
                    postponed.add(shaped.marked());
                }
            }
        }
        if (!postponed.isEmpty()) {
            chunk.claimed.removeIf(postponed::contains);
        }
        boolean hasRoom =
                chunk.bytes + 1.2 * (chunk.bytes - before) < pipeline.algolia().bytesABatch()
                        && Math.max(chunk.claimed.size(), chunk.reserved.size()) < CHUNK_SIZE - SLICE_UNITS;
        boolean isUrgent =
                chunk.lane == Lane.CHANGES && chunk.begun.plus(LONGEST_FILLING).isBefore(workspace.now());
        if (hasRoom && !isUrgent && !slice.marked.isEmpty() && !claims.isCrowded()) {
            chunk.take(claims.claim(chunk.lane, portion.units()));
        }
        if (!chunk.isFilling() && leaveCore(chunk)) {
            workspace.signal().raise();
        }
        return chunk;
    }

    private boolean leaveCore(Chunk chunk) {
        boolean had = chunk.hasCore;
        chunk.hasCore = false;
        fillingBulk.addAndGet(had ? -1 : 0);
        return had;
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
        // Were this write lost, its flight would be found and the units built again.
        Consumer<Tables> outcome = tables -> confirmation.store(tables, pipeline, workspace.now());
        if (chunk.lane == Lane.BULK) {
            workspace.store().writeBulk(outcome);
        } else {
            workspace.store().write(outcome);
        }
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
        close(chunk, confirmation.finished());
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
            workspace.signal().raise();
        } else {
            close(chunk, List.of());
        }
    }

    private void close(Chunk chunk, List<Marked> finished) {
        chunk.closed = true;
        leaveCore(chunk);
        Set<Marked> unfinished = new LinkedHashSet<>();
        if (finished.size() < chunk.claimed.size()) {
            unfinished.addAll(chunk.claimed);
            finished.forEach(unfinished::remove);
        }
        List<Long> pages = claims.release(finished, unfinished, chunk.reserved);
        try {
            if (!pages.isEmpty()) {
                workspace.store().writeBulk(tables -> tables.passPages().remove(pages));
                guard.reconsider();
            }
        } finally {
            claims.forgetPages(pages);
            open.decrementAndGet();
            workspace.signal().raise();
        }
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
