package dev.camelia.inbox;

import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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

    /** The content of a small file. */
    byte[] read(File file, int mostBytes);

    /** One file as it is now. It is a failure, not an absence, if the folder itself is not there. */
    Optional<File> find(String name);

    /** How many files are best read at once. */
    default int parallelReads() {
        return 1;
    }

    /** The shortest time between two listings that nobody asked for; zero for a folder on this machine. */
    default Duration pause() {
        return Duration.ZERO;
    }

    /** Tells, before the first listing, of the version that was last taken in, so that asking can be conditional. */
    default void recall(String version, Instant modified) {}

    /** Whether what was fetched is still the listed version, and so was not written to while it was read. */
    boolean unchanged(File file);

    /** Whether it is certain that nothing has written to the file after a moment, whatever its file time says. */
    default boolean isUntouchedSince(File file, Instant moment) {
        return false;
    }

    /** Whether a file shows only once it is whole, as in an object store. */
    default boolean writesAreAtomic() {
        return false;
    }

    static Failure missing(String address) {
        return new Failure(address + " does not exist", "Create it, mount it or correct the configuration.");
    }

    @Override
    default void close() {}
}
