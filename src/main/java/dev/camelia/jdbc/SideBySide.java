package dev.camelia.jdbc;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs a few long queries at a time. After one has failed no other begins, so a server that is down is asked once. */
final class SideBySide {
    private static final Executor THREADS = work -> {
        Thread thread = new Thread(work, "source-query");
        thread.setDaemon(true);
        thread.start();
    };

    private SideBySide() {}

    static <T> void forEach(List<T> items, int atOnce, Consumer<T> query) {
        Queue<T> left = new ConcurrentLinkedQueue<>(items);
        Runnable work = () -> {
            try {
                for (T item = left.poll(); item != null; item = left.poll()) {
                    query.accept(item);
                }
            } finally {
                left.clear();
            }
        };
        List<CompletableFuture<Void>> others = Stream.generate(() -> CompletableFuture.runAsync(work, THREADS))
                .limit(atOnce - 1L)
                .toList();
        work.run();
        try {
            others.forEach(CompletableFuture::join);
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
