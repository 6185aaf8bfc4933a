package dev.camelia.inbox;

import static java.util.Objects.requireNonNull;

import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import dev.camelia.state.*;
import dev.camelia.state.Errands.Hint;
import dev.camelia.state.Errands.Order;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the mirror equal to a location of documents. An event leads to a look at one file, and a listing to a look
 * at those that differ from their consumed marks. Either way the folder is believed, never the event.
 */
final class Documents {
    private static final String ERA = "documents-era";

    private record Listed(Map<String, Folder.File> files, Instant began) {}

    private final Workspace workspace;
    private final Location location;
    private final Folder folder;
    private final Duration settle;
    private final Predicate<String> included;
    private final DocumentWriter writer;
    private final AtomicReference<Optional<Listed>> unread = new AtomicReference<>(Optional.empty());
    private volatile int size;
    /** The last listing that left nothing to do. */
    private volatile Optional<Map<String, Folder.File>> known = Optional.empty();
    /** Versions that their writer may not be done with, and since when they have been seen. */
    private volatile Map<Folder.File, Instant> settling = Map.of();

    Documents(Workspace workspace, Location location, Folder folder, Duration settle, DocumentWriter writer) {
        this.workspace = workspace;
        this.location = location;
        this.folder = folder;
        this.settle = settle;
        this.writer = writer;
        included = FileNames.matching(location.include());
    }

    /** Lists the folder, and returns whether there may be something to take in. */
    boolean list() {
        Instant began = workspace.now();

        Map<String, Folder.File> files = listing().stream()
                .filter(file -> included.test(file.name()))
                .collect(Collectors.toMap(Folder.File::name, file -> file, (first, again) -> again));
        size = files.size();
        if (known.filter(files::equals).isPresent() && !workspace.troubles().has(Lookout.partOf(location.name()))) {
            return false;
        }
        unread.set(Optional.of(new Listed(files, began)));
        return true;
    }

    private List<Folder.File> listing() {
        try {
            return folder.list().orElseThrow(() -> Folder.missing(location.address()));
        } catch (Failure e) {
            // Nobody is to wait for files that cannot be seen.
            settling = Map.of();
            throw e;
        }
    }

    /** Has the next listing compared with the marks even if it is like the last. */
    void doubt() {
        known = Optional.empty();
    }

    /** Listing many files is work even on a local disk: a second's rest for each 2,000. */
    Duration pause() {
        return Collections.max(List.of(folder.pause(), Duration.ofSeconds(size / 2000)));
    }

    Set<Folder.File> settling() {
        return settling.keySet();
    }

    boolean isWaiting() {
        return !settling.isEmpty();
    }

    /** Returns whether a complete listing was taken in. Only the holder of the inbox calls this. */
    boolean takeIn(List<Hint> hints) {
        List<Order> orders = workspace.store().read(tables -> tables.errands().orders());
        if (!orders.isEmpty()) {
            doubt();
            list();
        }
        Map<String, Hint> events = hints.stream()
                .filter(hint -> included.test(hint.name()))
                .collect(Collectors.toMap(Hint::name, hint -> hint));
        Optional<Listed> listed = unread.getAndSet(Optional.empty());
        if (listed.isPresent()) {
            doubt();
            follow(listed.get(), events);
        } else if (!events.isEmpty()) {
            doubt();
            Map<String, Mark> marks = new HashMap<>();
            workspace
                    .store()
                    .inspect(tables -> events.keySet()
                            .forEach(name -> tables.inputs()
                                    .find(location.name(), name)
                                    .ifPresent(mark -> marks.put(name, mark))));
            apply(new HashMap<>(), marks, events.keySet(), events);
        }
        if (!isWaiting()) {
            orders.forEach(writer::obey);
        }
        return listed.isPresent();
    }

    private void follow(Listed listed, Map<String, Hint> events) {
        passSkipped();
        Map<String, Mark> marks = workspace
                .store()
                .read(tables -> tables.inputs().in(location.name()))
                .stream()
                .collect(Collectors.toMap(Mark::name, mark -> mark));
        // The listing may be older than an event, or than what an event has already brought in.
        Set<String> doubtful = new HashSet<>(events.keySet());
        marks.values().stream()
                .filter(mark -> mark.taken().toEpochMilli() >= listed.began().toEpochMilli())
                .filter(mark -> !isCurrent(mark, listed.files().get(mark.name())))
                .forEach(mark -> doubtful.add(mark.name()));
        if (apply(new HashMap<>(listed.files()), marks, doubtful, events)) {
            known = doubtful.isEmpty() ? Optional.of(listed.files()) : Optional.empty();
            if (workspace
                    .store()
                    .read(tables -> tables.facts().number(ERA) != tables.facts().number(Facts.GENERATION))) {
                workspace
                        .store()
                        .write(tables -> tables.facts().set(ERA, tables.facts().number(Facts.GENERATION)));
            }
        }
    }

    private void passSkipped() {
        for (Holds.Row row : workspace.store().read(tables -> tables.holds().in(Hold.Kind.INPUT, location.name()))) {
            if (row.decision() == Holds.Decision.SKIPPED) {
                workspace.store().write(tables -> {
                    tables.inputs()
                            .find(location.name(), row.hold().subject())
                            .ifPresent(mark -> tables.inputs().put(mark.with(Outcome.PASSED)));
                    tables.holds().remove(row.hold());
                });
            }
        }
    }

    /** Returns whether the mirror now has all of these files. */
    private boolean apply(
            Map<String, Folder.File> files, Map<String, Mark> marks, Set<String> doubtful, Map<String, Hint> events) {
        try (Downloads downloads = new Downloads(workspace, folder)) {
            files.keySet().removeAll(doubtful);
            downloads.find(doubtful).forEach(file -> files.put(file.name(), file));
            Map<Folder.File, Instant> unsettled = new HashMap<>();
            // Newest first, so that a file which a later one has overruled never shows for a moment.
            List<Folder.File> pending = files.values().stream()
                    .filter(file ->
                            !marks.containsKey(file.name()) || !isCurrent(requireNonNull(marks.get(file.name())), file))
                    .filter(file -> folder.pause().isZero() || hasSettled(file, unsettled))
                    .sorted(Comparator.comparing(Folder.File::modified).reversed())
                    .toList();
            long era = workspace.store().read(tables -> tables.facts().number(ERA));
            try {
                downloads.read(pending, batch -> writer.write(batch, events, era, file -> hasSettled(file, unsettled)));
            } finally {
                settling = unsettled;
            }
            // A file that is not in yet may be the new name of one that has gone.
            boolean complete = unsettled.isEmpty() && !downloads.missedAny();
            if (complete) {
                writer.remove(marks.values().stream()
                        .filter(mark -> !files.containsKey(mark.name()))
                        .toList());
                writer.welcomeBack(marks.values().stream()
                        .filter(mark -> mark.gone().isPresent() && isCurrent(mark, files.get(mark.name())))
                        .toList());
            }
            return complete;
        }
    }

    private boolean hasSettled(Folder.File file, Map<Folder.File, Instant> unsettled) {
        Instant now = workspace.now();
        Instant since = settling.getOrDefault(file, now);
        if (folder.writesAreAtomic() || !since.plus(settle).isAfter(now)) {
            return true;
        }
        unsettled.put(file, since);
        return false;
    }

    private static boolean isCurrent(Mark mark, Folder.@Nullable File file) {
        return file != null
                && mark.outcome() != Outcome.REPLAY
                && mark.version().equals(file.version());
    }
}
