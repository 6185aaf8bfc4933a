package dev.camelia.inbox;

import dev.camelia.state.Body;
import dev.camelia.state.Entries;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Writes the differences that a merge finds, in short transactions. One is written while the next is being found. */
final class Staging implements AutoCloseable {
    private static final int BYTES_A_WRITE = 2 << 20;
    private static final int ROWS_A_WRITE = 5000;

    private final PipelineStore store;
    private final long generation;
    private final String input;
    private final Behind writer = new Behind();

    private List<Entries.Fresh> fresh = new ArrayList<>();
    private List<Long> retired = new ArrayList<>();
    private List<Entries.Stored> lacking = new ArrayList<>();
    private long freshBytes;

    Staging(PipelineStore store, long generation, String input) {
        this.store = store;
        this.generation = generation;
        this.input = input;
    }

    void add(Entries.Fresh entry) {
        fresh.add(entry);
        freshBytes += entry.body() instanceof Body.Bytes bytes ? bytes.content().length : 0;
        writeIfFull();
    }

    void retire(Entries.Stored entry) {
        retired.add(entry.id());
        writeIfFull();
    }

    /** A full export lacks it, which is for the guard to judge. */
    void miss(Entries.Stored entry) {
        lacking.add(entry);
        writeIfFull();
    }

    private void writeIfFull() {
        if (freshBytes > BYTES_A_WRITE || fresh.size() + retired.size() + lacking.size() > ROWS_A_WRITE) {
            Consumer<Tables> changes = takeChanges();
            writer.start(() -> store.writeBulk(changes));
        }
    }

    void finish() {
        writer.await();
        if (fresh.size() + retired.size() + lacking.size() > 0) {
            store.writeUnsynced(takeChanges());
        }
    }

    private Consumer<Tables> takeChanges() {
        List<Entries.Fresh> added = fresh;
        List<Long> ended = retired;
        List<Entries.Stored> missed = lacking;
        List<Body> bodies = added.stream().map(Entries.Fresh::body).toList();
        store.read(tables -> tables.bodies().train(bodies))
                .ifPresent(dictionary ->
                        store.writeUnsynced(tables -> tables.bodies().adopt(dictionary)));
        List<byte[]> packed = store.read(tables -> tables.bodies().pack(bodies));
        fresh = new ArrayList<>();
        retired = new ArrayList<>();
        lacking = new ArrayList<>();
        freshBytes = 0;
        return tables -> {
            tables.entries().retire(ended, generation);
            tables.entries().add(added, packed, generation, input);
            tables.removals().add(missed, generation);
        };
    }

    /** What was staged is taken back after a failure, so no write may follow this. */
    @Override
    public void close() {
        writer.close();
    }
}
