package dev.camelia.sync;

import dev.camelia.model.Failure;
import dev.camelia.state.Flights;
import dev.camelia.state.Slot;
import dev.camelia.state.Workspace;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Chunks that were given up after their writes may have left. Their slots stay reserved until they are distrusted. */
final class Abandoned {
    private final Pipeline pipeline;
    private final Workspace workspace;
    private final Consumer<Chunk> close;
    private final Queue<Chunk> chunks = new ConcurrentLinkedQueue<>();

    Abandoned(Pipeline pipeline, Workspace workspace, Consumer<Chunk> close) {
        this.pipeline = pipeline;
        this.workspace = workspace;
        this.close = close;
    }

    void add(Chunk chunk) {
        chunks.add(chunk);
        confess();
    }

    /**
     * A process that was frozen may send after its successor has written newer records and forgotten its flights. It
     * therefore files them again, to be compared with the ledger now and once more when they can no longer land.
     */
    synchronized void confess() {
        try {
            for (Chunk chunk = chunks.peek(); chunk != null && confess(chunk); chunk = chunks.peek()) {
                close.accept(chunks.remove());
            }
        } catch (Failure e) {
            workspace.troubles().report(Sender.BUILDING, e, false);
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

    synchronized void settle(Doubts doubts) {
        confess();
        for (Chunk chunk = chunks.peek(); chunk != null; chunk = chunks.peek()) {
            doubts.distrust(chunk.flight.orElseThrow());
            close.accept(chunks.remove());
        }
    }
}
