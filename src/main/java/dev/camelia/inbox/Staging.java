package dev.camelia.inbox;

import dev.camelia.state.Entries;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/** Writes the differences that a merge finds, in short transactions. One is written while the next is being found. */
final class Staging implements AutoCloseable {
    private static final int BYTES_A_WRITE = 8 << 20;
    private static final int ROWS_A_WRITE = 20_000;

    private final PipelineStore store;
    private final long generation;
    private final String input;
    private final ExecutorService writer = Executors.newSingleThreadExecutor();
    private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);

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
        freshBytes += entry.put().body().length;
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
            awaitWriting();
            writing = CompletableFuture.runAsync(() -> store.write(changes), writer);
        }
    }

    void finish() {
        awaitWriting();
        if (fresh.size() + retired.size() + lacking.size() > 0) {
            store.write(takeChanges());
        }
    }

    private Consumer<Tables> takeChanges() {
        List<Entries.Fresh> added = fresh;
        List<Long> ended = retired;
        List<Entries.Stored> missed = lacking;
        List<byte[]> bodies = added.stream().map(entry -> entry.put().body()).toList();
        store.read(tables -> tables.bodies().train(bodies))
                .ifPresent(dictionary -> store.write(tables -> tables.bodies().adopt(dictionary)));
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

    private void awaitWriting() {
        try {
            writing.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** What was staged is taken back after a failure, so no write may follow this. */
    @Override
    public void close() {
        writer.shutdown();
        writing.exceptionally(reportedElsewhere -> null).join();
    }
}
