package dev.camelia.sync;

import static java.util.Objects.requireNonNull;

import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Lane;
import dev.camelia.model.Mirror;
import dev.camelia.model.Shaper;
import dev.camelia.state.Facts;
import dev.camelia.state.OverBudget;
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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Fills chunks a slice at a time: builds the units, shapes their records, and keeps what differs from the ledger. */
final class Filling {
    private static final int SLICE_BYTES = 850_000;
    private static final int SLICE_UNITS = 1000;

    /** A slice of records that are trees may be only half as large. */
    private static final int TREE_WEIGHT = 2;

    private static final int CHUNK_SIZE = 5000;
    private static final Duration LONGEST_FILLING = Duration.ofMillis(500);

    private final Pipeline pipeline;
    private final Workspace workspace;
    private final Indices indices;
    private final Claims claims;
    private final Predicate<Indices.View> admits;
    private final Shaping shaping;
    private final Portion portion;
    private final AtomicInteger fillingBulk = new AtomicInteger();
    private final AtomicInteger storingBulk = new AtomicInteger();

    /** @param admits whether records may go to these indices now */
    Filling(Pipeline pipeline, Workspace workspace, Indices indices, Claims claims, Predicate<Indices.View> admits) {
        this.pipeline = pipeline;
        this.workspace = workspace;
        this.indices = indices;
        this.claims = claims;
        this.admits = admits;
        shaping = new Shaping(pipeline);
        portion = new Portion(
                32, SLICE_UNITS, Math.min(SLICE_BYTES, pipeline.algolia().batchBytes()));
    }

    /** Chunks that share a core fill more slowly, and the garbage collector copies what they hold again and again. */
    boolean hasCoreFor(Lane lane) {
        return lane == Lane.CHANGES || (fillingBulk.get() < Cores.COUNT && storingBulk.get() < 2);
    }

    /** Outcomes are stored one at a time. While one waits for its turn, further chunks would only wait behind it. */
    void storeBulk(Consumer<Tables> outcome) {
        storingBulk.incrementAndGet();
        try {
            workspace.store().writeBulk(outcome);
        } finally {
            storingBulk.decrementAndGet();
        }
    }

    void takeCore(Chunk chunk) {
        chunk.hasCore = chunk.lane == Lane.BULK && computes();
        fillingBulk.addAndGet(chunk.hasCore ? 1 : 0);
    }

    void claimSlice(Chunk chunk) {
        chunk.take(claims.claim(chunk.lane, portion.units()));
    }

    /** A live system's build mostly waits for its database. */
    private boolean computes() {
        return pipeline.source().watches().isEmpty();
    }

    Slice build(Chunk chunk) {
        return computes() ? Cores.use(chunk.lane, () -> buildNext(chunk)) : buildNext(chunk);
    }

    private Slice buildNext(Chunk chunk) {
        List<Marked> units = chunk.next;
        chunk.next = List.of();
        try {
            return build(chunk, units);
        } catch (RuntimeException e) {
            if (!OverBudget.caused(e)) {
                throw e;
            }
            // The chunk ends here, and gives back what it has not built.
            portion.shrink(units.size());
            return new Slice(chunk, List.of(), indices.view(), new HashMap<>());
        }
    }

    private Slice build(Chunk chunk, List<Marked> units) {
        AtomicReference<Readers.Change> read = new AtomicReference<>();
        AtomicLong generation = new AtomicLong();
        Slice slice = workspace.store().read(tables -> {
            if (tables.facts().has(Facts.CATCHING_UP)) {
                return new Slice(chunk, List.of(), indices.view(), new HashMap<>());
            }
            List<Readers.Reader> readers = new ArrayList<>();
            List<String> keys = units.stream().map(Marked::unit).toList();
            Mirror mirror = tables.mirror(readers::add, Portion.budgetFor(keys));
            generation.set(mirror.generation());
            Indices.View view = indices.current(mirror);
            if (!admits.test(view)) {
                return new Slice(chunk, List.of(), view, new HashMap<>());
            }
            Instant now = workspace.now();

            Map<String, Build> builds = Builder.build(pipeline.source(), keys, mirror, now, shaping.needsTrees());
            read.set(tables.readers().compare(keys, readers));
            workspace.troubles().clear(Sender.BUILDING);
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

    Slice shape(Slice slice) {
        return Cores.use(slice.chunk.lane, () -> encode(slice));
    }

    private Slice encode(Slice slice) {
        // Shaping may leave little of records that were large when they were built.
        long built = pipeline.shaper() == Shaper.NONE
                ? 0
                : slice.builds().values().stream().mapToLong(Portion::bytesOf).sum();
        long bytes = 0;
        for (Marked marked : slice.marked) {
            Build build = requireNonNull(slice.builds().remove(marked.unit()));
            int weight = build instanceof Build.Records made
                            && made.records().stream().allMatch(IndexRecord::isUnparsed)
                    ? 1
                    : TREE_WEIGHT;
            Shaped shaped = shaping.encode(marked, build, slice.indices);
            slice.shaped.add(shaped);
            for (Shaped.Item item : shaped.items()) {
                bytes += (long) weight * item.body().length;
            }
        }
        if (!slice.marked.isEmpty()) {
            portion.learn(slice.marked.size(), Math.max(bytes, built));
        }
        return slice;
    }

    /** Adds what differs to the chunk, and claims another slice if there is room for it. */
    Chunk diff(Slice slice) {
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
            claimSlice(chunk);
        }
        if (!chunk.isFilling() && leaveCore(chunk)) {
            workspace.signal().raise();
        }
        return chunk;
    }

    boolean leaveCore(Chunk chunk) {
        boolean had = chunk.hasCore;
        chunk.hasCore = false;
        fillingBulk.addAndGet(had ? -1 : 0);
        return had;
    }
}
