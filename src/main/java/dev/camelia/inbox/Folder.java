package dev.camelia.inbox;

import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The place behind a {@link Location}. Nothing is ever written or removed there. Failures are a {@link Failure}. */
public interface Folder extends AutoCloseable {
    /** @param version differs whenever the content may: size and times, or an entity tag */
    record File(String name, long size, Instant modified, String version) {}

    /** Every file that is there; empty if the folder itself is not. */
    Optional<List<File>> list();

    /**
     * The content as a local file.
     *
     * @param scratch an empty folder for a download, which the caller clears
     */
    Path fetch(File file, Path scratch) throws IOException;

    /** Whether what was fetched is still the listed version, and so was not written to while it was read. */
    boolean unchanged(File file);

    /** Whether a file shows only once it is whole, as in an object store. */
    default boolean writesAreAtomic() {
        return false;
    }

    @Override
    default void close() {}
}
