package dev.camelia.state;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;

/**
 * Where a folder's state keeps the bodies of large inputs, just as they were spooled. Copying them into the database,
 * and out again, would add a quarter to a first load. A file never changes. Its row in {@link BodyFiles} is written
 * before it comes and removed before it goes, so a file without a row is of no use to any later snapshot.
 */
public final class BodyFolder {
    static final String NAME = "bodies";

    private final Path folder;
    private final boolean durable;
    private final BodyReader reader = new BodyReader(this::path);

    BodyFolder(Path state, boolean durable) {
        folder = state.resolve(NAME);
        this.durable = durable;
    }

    /** Whether a file's content must reach the disk before its entries become current. */
    public boolean isDurable() {
        return durable;
    }

    /** Moves a finished file here, and returns its new place. */
    public Path admit(long id, Path file) throws IOException {
        Files.createDirectories(folder);
        Files.move(file, path(id), StandardCopyOption.REPLACE_EXISTING);
        syncNames();
        return path(id);
    }

    void copyInto(BodyFolder other, List<Long> ids) throws IOException {
        for (long id : ids) {
            if (!Files.exists(path(id))) {
                throw new LostBody(path(id), "is missing");
            }
            Files.createDirectories(other.folder);
            Files.copy(path(id), other.path(id), StandardCopyOption.REPLACE_EXISTING);
            if (other.durable) {
                IOUtils.fsync(other.path(id), false);
            }
            other.syncNames();
        }
    }

    private void syncNames() throws IOException {
        if (durable) {
            IOUtils.fsync(folder, true);
            IOUtils.fsync(folder.resolve(".."), true);
        }
    }

    byte[] read(Body.Filed body) {
        return reader.read(body);
    }

    /** Lets go of every other file, which this or another process may then delete. */
    void keepOpenOnly(Collection<Long> ids) {
        reader.close(id -> !ids.contains(id));
    }

    List<Long> ids() {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> name.matches("[1-9]\\d{0,17}"))
                .map(Long::valueOf)
                .toList();
    }

    /** Returns whether it is gone. Windows refuses while another program has it open. */
    boolean delete(long id) {
        return path(id).toFile().delete() || !Files.exists(path(id));
    }

    private Path path(long id) {
        return folder.resolve(Long.toString(id));
    }
}
