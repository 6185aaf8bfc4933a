package dev.camelia.inbox;

import dev.camelia.model.Document;
import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import dev.camelia.state.Workspace;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/** Gets many small files from a folder, several at a time and in batches of bounded size. */
final class Downloads implements AutoCloseable {
    private static final int BATCH_FILES = 1000;
    private static final long BATCH_BYTES = 16 << 20;
    private static final int ATTEMPTS = 3;
    /** So many failures in a row mean that the folder is down, and not that some files are. */
    private static final int HOPELESS = 16;

    /** @param content empty if the file is too large to be read */
    record Download(Folder.File file, Optional<byte[]> content) {}

    private final Workspace workspace;
    private final Folder folder;
    private final ExecutorService threads;

    private final AtomicInteger failuresInARow = new AtomicInteger();
    private volatile Optional<Failure> failure = Optional.empty();
    private volatile boolean missed;

    Downloads(Workspace workspace, Folder folder) {
        this.workspace = workspace;
        this.folder = folder;
        threads = Executors.newFixedThreadPool(folder.parallelReads());
    }

    /** Those of the files that are there. */
    List<Folder.File> find(Collection<String> names) {
        return each(names, folder::find);
    }

    /** A file that cannot be got does not stop the others; its failure is thrown at the end. */
    void read(List<Folder.File> files, Consumer<List<Download>> batches) {
        for (int from = 0, to = 0; from < files.size(); from = to) {
            for (long bytes = 0; to < files.size() && to - from < BATCH_FILES && bytes < BATCH_BYTES; to++) {
                long size = files.get(to).size();
                bytes += size < 0 ? Document.MAX_BYTES : Math.min(size, Document.MAX_BYTES);
            }
            workspace.tally().phase("reading file " + Text.number(from + 1) + " of " + Text.number(files.size()));
            batches.accept(each(files.subList(from, to), this::download));
        }
        if (failure.isPresent()) {
            throw failure.get();
        }
    }

    /** Whether a file was being rewritten or removed all the while that it was asked for. */
    boolean missedAny() {
        return missed;
    }

    private Optional<Download> download(Folder.File listed) {
        if (failuresInARow.get() >= HOPELESS) {
            return Optional.empty();
        }
        try {
            Optional<Folder.File> file = Optional.of(listed);
            for (int attempt = 0; attempt < ATTEMPTS && file.isPresent(); attempt++) {
                Optional<Download> download = attempt(file.get());
                if (download.isPresent()) {
                    failuresInARow.set(0);
                    return download;
                }
                file = folder.find(listed.name());
            }
            missed = true;
        } catch (Failure e) {
            failuresInARow.incrementAndGet();
            failure = Optional.of(e);
        }
        return Optional.empty();
    }

    /** Empty if the file is no longer that version. */
    private Optional<Download> attempt(Folder.File file) {
        if (file.size() > Document.MAX_BYTES) {
            return Optional.of(new Download(file, Optional.empty()));
        }
        try {
            byte[] content = file.size() == 0 ? new byte[0] : folder.read(file, Document.MAX_BYTES);
            return folder.writesAreAtomic() || folder.unchanged(file)
                    ? Optional.of(new Download(file, Optional.of(content)))
                    : Optional.empty();
        } catch (Failure e) {
            if (folder.unchanged(file)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private <A, B> List<B> each(Collection<A> items, Function<A, Optional<B>> work) {
        List<CompletableFuture<Optional<B>>> results = items.stream()
                .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
                .toList();
        try {
            return results.stream().flatMap(result -> result.join().stream()).toList();
        } catch (CompletionException e) {
            throw new Failure(Failure.problemOf(e), e);
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        workspace.tally().phase("");
    }
}
