package dev.camelia.inbox;

import static java.util.Objects.requireNonNull;

import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder on this machine, or a single file. */
public final class LocalFolder implements Folder {
    private static final boolean UNIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");
    // The inode and its change time give away a copy that keeps the size and the modification time.
    private static final String ATTRIBUTES =
            (UNIX ? "unix:ctime,ino," : "creationTime,") + "size,lastModifiedTime,isRegularFile";

    private final Path path;

    public LocalFolder(Path path) {
        this.path = path;
    }

    @Override
    public Optional<List<File>> list() {
        if (Files.notExists(path)) {
            return Optional.empty();
        }
        try (Stream<Path> paths = Files.isRegularFile(path) ? Stream.of(path) : Files.list(path)) {
            return Optional.of(paths.flatMap(file -> describe(file).stream()).toList());
        } catch (IOException | UncheckedIOException e) {
            throw unreadable(path, e);
        }
    }

    @Override
    public Path fetch(File file, Path scratch) {
        return Files.isDirectory(path) ? path.resolve(file.name()) : path;
    }

    @Override
    public byte[] read(File file, int mostBytes) {
        Path content = fetch(file, path);
        try (InputStream in = Files.newInputStream(content)) {
            return in.readNBytes(mostBytes);
        } catch (IOException e) {
            throw unreadable(content, e);
        }
    }

    @Override
    public Optional<File> find(String name) {
        if (Files.notExists(path)) {
            throw Folder.missing(path.toString());
        }
        return describe(Files.isDirectory(path) ? path.resolve(name) : path)
                .filter(file -> file.name().equals(name));
    }

    @Override
    public boolean unchanged(File file) {
        return describe(fetch(file, path)).equals(Optional.of(file));
    }

    @Override
    public boolean isUntouchedSince(File file, Instant moment) {
        try {
            return UNIX
                    && Files.getAttribute(fetch(file, path), "unix:ctime") instanceof FileTime changed
                    && changed.toMillis() <= moment.toEpochMilli();
        } catch (IOException goneMeanwhile) {
            return false;
        }
    }

    private static Optional<File> describe(Path file) {
        try {
            Map<String, Object> facts = new TreeMap<>(Files.readAttributes(file, ATTRIBUTES));
            if (!Objects.equals(facts.remove("isRegularFile"), true)) {
                return Optional.empty();
            }
            return Optional.of(new File(
                    file.getFileName().toString(),
                    (Long) requireNonNull(facts.get("size")),
                    ((FileTime) requireNonNull(facts.get("lastModifiedTime")))
                            .toInstant()
                            .truncatedTo(ChronoUnit.MILLIS),
                    facts.values().stream()
                            .map(fact -> fact instanceof FileTime time ? time.to(TimeUnit.NANOSECONDS) : fact)
                            .map(String::valueOf)
                            .collect(Collectors.joining(":"))));
        } catch (NoSuchFileException goneMeanwhile) {
            return Optional.empty();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    private static Failure unreadable(Path path, Exception reason) {
        return new Failure(
                new Problem(path + " cannot be read: " + reason, "Check its permissions and that it is mounted."),
                reason);
    }
}
