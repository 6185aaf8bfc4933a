package dev.camelia.inbox;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.commons.io.function.IORunnable;

/** Does one piece of work on a thread of its own, while the caller prepares the next. */
final class Behind implements AutoCloseable {
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);

    /** Waits for the previous piece, whose failure is thrown here. */
    void start(Runnable work) {
        await();
        running = CompletableFuture.runAsync(work, thread);
    }

    void await() {
        try {
            running.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Does not wait, but follows the previous piece unless that fails. */
    void queue(IORunnable work) {
        running = running.thenRunAsync(work.asRunnable(), thread);
    }

    /** The same as {@link #await}, for work on files. */
    void awaitFiles() throws IOException {
        try {
            await();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    boolean isIdle() {
        return running.isDone();
    }

    /** No work goes on after this. */
    @Override
    public void close() {
        thread.shutdown();
        running.exceptionally(reportedElsewhere -> null).join();
    }
}
