package dev.camelia.inbox;

import dev.camelia.model.Location;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files last seen in one location, and for how long each has stayed as it is. */
final class Listing {
    /** Reading a file this large takes about as long as its wait, so the two overlap. */
    private static final long WORTH_READING_EARLY = 100L << 20;

    /** @param hasty whether it may be read before it has settled */
    private record Seen(Folder.File file, Instant since, boolean hasty) {}

    private final Location location;
    private final Folder folder;
    private final Duration settle;
    private final Predicate<String> included;
    private Set<Folder.File> raw = Set.of();
    private Map<String, Seen> seen = new LinkedHashMap<>();
    private Map<String, Instant> markers = Map.of();
    private Instant listed = Instant.MIN;
    private boolean exists;

    Listing(Location location, Folder folder, Duration settle) {
        this.location = location;
        this.folder = folder;
        this.settle = settle;
        included = FileNames.matching(location.include());
    }

    Location location() {
        return location;
    }

    Folder folder() {
        return folder;
    }

    /** Lists the folder, and returns whether anything differs from the last time. */
    boolean refresh(Clock clock) {
        Instant before = clock.instant();
        Optional<List<Folder.File>> files = folder.list();
        return update(files, before, clock.instant());
    }

    /** Lists the folder, and leaves what it finds for {@link #refresh} to find again. */
    boolean isOutdated() {
        return differs(folder.list());
    }

    private synchronized boolean differs(Optional<List<Folder.File>> files) {
        return exists != files.isPresent() || !raw.equals(Set.copyOf(files.orElse(List.of())));
    }

    private synchronized boolean update(Optional<List<Folder.File>> files, Instant before, Instant after) {
        if (before.isBefore(listed) && !after.isBefore(listed)) {
            return false; // A listing that began later has been faster.
        }
        boolean changed = differs(files);
        listed = before;
        exists = files.isPresent();
        if (changed) {
            Set<Folder.File> now = Set.copyOf(files.orElse(List.of()));
            raw = now;
            Map<String, Seen> next = new LinkedHashMap<>();
            now.stream()
                    .filter(file -> included.test(file.name()))
                    .sorted(Comparator.comparing(Folder.File::name, FileNames.ORDER))
                    .forEach(file -> next.put(file.name(), follow(file, after)));
            seen = next;
            markers = now.stream()
                    .filter(file -> FileNames.MARKERS.stream().anyMatch(file.name()::endsWith))
                    .collect(Collectors.toMap(
                            file -> file.name().substring(0, file.name().lastIndexOf('.')),
                            Folder.File::modified,
                            (a, b) -> a.isAfter(b) ? a : b));
        }
        return changed;
    }

    private Seen follow(Folder.File file, Instant now) {
        Seen before = seen.get(file.name());
        if (before != null && before.file().equals(file)) {
            return before;
        }
        boolean growing = before != null && before.since().plus(settle).isAfter(now);
        boolean early = !FileNames.isOpenEnded(file.name()) || (file.size() > WORTH_READING_EARLY && !growing);
        // A server's file times are whole seconds, and would hide a change made just after an early read.
        return new Seen(file, now, early && folder.pause().isZero());
    }

    synchronized boolean exists() {
        return exists;
    }

    /** In name order. */
    synchronized List<Folder.File> files() {
        return seen.values().stream().map(Seen::file).toList();
    }

    /** Whether, as of the last listing, its writer was done with it. */
    synchronized boolean settled(Folder.File file) {
        return settledAt(file, listed);
    }

    /** @param moment when the file was last found unchanged */
    synchronized boolean settledAt(Folder.File file, Instant moment) {
        Seen entry = seen.get(file.name());
        return (folder.writesAreAtomic() && file.size() != 0)
                || Stream.of(file.name(), FileNames.stem(file.name()))
                        .anyMatch(
                                name -> !markers.getOrDefault(name, Instant.MIN).isBefore(file.modified())
                                        && isFreshMarker(name, entry))
                || (entry != null
                        && entry.file().equals(file)
                        && (settle.isZero() || !entry.since().plus(settle).isAfter(moment)));
    }

    // A copy that keeps an old file time must not pass on the strength of the marker of the file that it replaces.
    private boolean isFreshMarker(String name, @Nullable Seen entry) {
        Instant marker = markers.getOrDefault(name, Instant.MIN);
        return entry != null
                && (!marker.isBefore(entry.since().minus(settle)) || folder.isUntouchedSince(entry.file(), marker));
    }

    synchronized boolean readable(Folder.File file) {
        Seen entry = seen.get(file.name());
        return entry != null && (entry.hasty() || settled(file));
    }

    /** The file turned out to be unfinished, so it is not read again before it has settled. */
    synchronized void awaitSettling(Folder.File file) {
        seen.computeIfPresent(file.name(), (name, entry) -> new Seen(entry.file(), entry.since(), false));
    }
}
