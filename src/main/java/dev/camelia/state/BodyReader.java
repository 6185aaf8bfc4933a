package dev.camelia.state;

import dev.camelia.model.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;

/**
 * Reads filed bodies for any number of threads. Builds want them in key order, not the file's, so files are mapped into
 * memory: a system call for each takes four times as long.
 */
final class BodyReader {
    private final Function<Long, Path> paths;
    private final Map<Long, IndexInput> open = new ConcurrentHashMap<>();

    /** Reading from a file that is no longer mapped would end the process. */
    private final ReadWriteLock unmapping = new ReentrantReadWriteLock();

    BodyReader(Function<Long, Path> paths) {
        this.paths = paths;
    }

    byte[] read(Body.Filed body) {
        String fault;
        try {
            byte[] content = content(body);
            if (Body.hash(content) == body.hash()) {
                return content;
            }
            fault = "is damaged";
        } catch (IOException | UncheckedIOException | InternalError e) {
            // The last is how Java tells of a disk's error under a mapping.
            fault = Files.exists(paths.apply(body.file()))
                    ? "cannot be read: " + Failure.problemOf(e).cause()
                    : "is missing";
        }
        close(file -> file == body.file());
        throw new LostBody(paths.apply(body.file()), fault);
    }

    private byte[] content(Body.Filed body) throws IOException {
        byte[] content = new byte[body.length()];
        unmapping.readLock().lock();
        try {
            IndexInput in = open.computeIfAbsent(body.file(), id -> map(paths.apply(id)))
                    .clone();
            in.seek(body.offset());
            in.readBytes(content, 0, content.length);
            return content;
        } finally {
            unmapping.readLock().unlock();
        }
    }

    private static IndexInput map(Path file) {
        try (FSDirectory directory = FSDirectory.open(file.getParent())) {
            return directory.openInput(file.getFileName().toString(), IOContext.DEFAULT);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A deleted file keeps its room on the disk until then. It is opened again if it is needed. */
    void close(Predicate<Long> files) {
        unmapping.writeLock().lock();
        try {
            IOUtils.closeWhileHandlingException(List.copyOf(open.keySet()).stream()
                    .filter(files)
                    .map(open::remove)
                    .toList());
        } finally {
            unmapping.writeLock().unlock();
        }
    }
}
