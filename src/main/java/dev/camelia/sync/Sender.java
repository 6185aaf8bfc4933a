package dev.camelia.sync;

import dev.camelia.algolia.FairShare;
import dev.camelia.model.Lane;
import dev.camelia.state.Facts;
import dev.camelia.state.Flights;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue.Marked;
import dev.camelia.state.Workspace;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * The steps that take marked units to the index. A route calls them in this order: {@link #open}; while the chunk is
 * filling, {@link #build}, {@link #shape} and {@link #diff}; {@link #depart}; {@link #dispatch} for each batch;
 * {@link #confirm}. If any of them throws, it calls {@link #abandon}. Many chunks are under way at once.
 */
public final class Sender {
    static final String ALGOLIA = "sending";
    static final String BUILDING = "building";

    private final Pipeline pipeline;
    private final Workspace workspace;
    private final Indices indices;
    private final Filling filling;
    private final Claims claims;
    private final Publishing publishing;
    private final Guard guard;
    private final FairShare share;
    private final Backoff backoff;
    final List<Gate> gates = new CopyOnWriteArrayList<>();
    private final AtomicInteger open = new AtomicInteger();
    private final AtomicInteger underWay = new AtomicInteger();

    final Abandoned abandoned;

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
        filling = new Filling(pipeline, workspace, indices, claims, this::admits);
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
                || !filling.hasCoreFor(lane)) {
            return Optional.empty();
        }
        Chunk chunk = new Chunk(lane, workspace.now());
        open.incrementAndGet();
        boolean admitted = false;
        try {
            // Asked after counting the chunk, so that a gate that shuts and then finds the sender idle is sure of it.
            if (admits(indices.view())) {
                filling.claimSlice(chunk);
            }
            if (chunk.isFilling()) {
                share.acquire(lane);
                admitted = true;
                underWay.incrementAndGet();
                filling.takeCore(chunk);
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

    public Slice build(Chunk chunk) {
        return filling.build(chunk);
    }

    public Slice shape(Slice slice) {
        return filling.shape(slice);
    }

    public Chunk diff(Slice slice) {
        return filling.diff(slice);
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
            filling.storeBulk(outcome);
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
        filling.leaveCore(chunk);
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
            underWay.decrementAndGet();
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

    /**
     * The same, but a lane may be looking for work. An idle one does so at the same pace as the housekeeping, which would
     * then meet it every time. Whatever it finds is still in the queue.
     */
    boolean hasNothingUnderWay() {
        return underWay.get() == 0;
    }

    /** Whether bulk work stands still until Algolia has published more. */
    public boolean isWaitingForTasks() {
        return publishing.isBehind(Lane.BULK);
    }
}
