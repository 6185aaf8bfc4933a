package dev.camelia.inbox;

import static java.util.Objects.requireNonNull;

import dev.camelia.model.Location;
import dev.camelia.state.Inputs;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Lists a pipeline's locations when that is due, and knows which of them may have something to do. For any thread. */
final class Lookout implements AutoCloseable {
    /** The part under which a round of intake that failed as a whole is reported. */
    static final String INTAKE = "intake";

    /** Holds that depend on the date alone are noticed this often. */
    private static final Duration REVIEW = Duration.ofMinutes(10);

    private static final Duration WHILE_SETTLING = Duration.ofSeconds(1);
    private static final Duration RETRY = Duration.ofSeconds(30);

    final Map<String, Listing> listings = new LinkedHashMap<>();
    final Map<String, Documents> documents = new LinkedHashMap<>();

    /** Locations that have not been listed yet, or whose last listing failed. */
    final Set<String> unlisted = ConcurrentHashMap.newKeySet();

    /** Locations with nothing to do since their last change, which need no new plan. */
    final Set<String> quiet = ConcurrentHashMap.newKeySet();

    /** Whether the last plans met a file that has yet to settle. */
    volatile boolean waiting;

    private final Workspace workspace;
    private final Map<String, Folder> folders = new LinkedHashMap<>();

    /** When each location was last asked for its listing. */
    private final Map<String, Instant> asked = new ConcurrentHashMap<>();

    private volatile Instant reviewed = Instant.MIN;

    Lookout(Workspace workspace) {
        this.workspace = workspace;
    }

    void add(Location location, Folder folder, Duration settle) {
        folders.put(location.name(), folder);
        listings.put(location.name(), new Listing(location, folder, settle));
        unlisted.add(location.name());
        workspace.store().read(tables -> tables.inputs().in(location.name())).stream()
                .max(Comparator.comparing(Inputs.Mark::taken))
                .ifPresent(mark -> folder.recall(mark.version(), mark.modified()));
    }

    void add(Location location, Folder folder, Documents kept) {
        folders.put(location.name(), folder);
        documents.put(location.name(), kept);
    }

    /** No event is ever stored for a plain local folder. */
    boolean canBeTold() {
        return !documents.isEmpty()
                || listings.values().stream()
                        .anyMatch(listing -> listing.location().place().remote().isPresent());
    }

    boolean has(String location) {
        return folders.containsKey(location);
    }

    boolean listIfDue(String location) {
        return isDue(location) && list(location);
    }

    private boolean isDue(String location) {
        Duration pause = documents.containsKey(location)
                ? documents.get(location).pause()
                : requireNonNull(folders.get(location)).pause();
        if (workspace.troubles().has(partOf(location)) || workspace.troubles().has(INTAKE)) {
            pause = Collections.min(List.of(pause, RETRY));
        } else if (isWaiting() && !quiet.contains(location)) {
            pause = Collections.min(List.of(pause, WHILE_SETTLING));
        }
        Instant last = asked.get(location);
        return last == null || Duration.between(last, workspace.now()).abs().compareTo(pause) >= 0;
    }

    /** Returns whether a round of intake is called for. */
    boolean list(String location) {
        asked.put(location, workspace.now());
        try {
            boolean changed = documents.containsKey(location)
                    ? documents.get(location).list()
                    : requireNonNull(listings.get(location)).refresh(workspace.clock());
            if (unlisted.remove(location) || changed || workspace.troubles().has(partOf(location))) {
                quiet.remove(location);
                return true;
            }
            return workspace.troubles().has(INTAKE) || isReviewDue();
        } catch (RuntimeException e) {
            unlisted.add(location);
            workspace.troubles().report(partOf(location), e, true);
            workspace.signal().raise();
            return false;
        }
    }

    boolean mayHaveNews(String location) {
        try {
            return unlisted.contains(location)
                    || workspace.troubles().has(partOf(location))
                    || workspace.troubles().has(INTAKE)
                    || isReviewDue()
                    || requireNonNull(listings.get(location)).isOutdated();
        } catch (RuntimeException e) {
            // The listing meets the same failure, and reports it.
            return true;
        }
    }

    void listAll() {
        doubt();
        folders.keySet().forEach(this::list);
    }

    void listSettling() {
        if (isWaiting()) {
            folders.keySet().forEach(this::listIfDue);
        }
    }

    void reviewIfDue() {
        if (isReviewDue()) {
            reviewed = workspace.now();
            doubt();
        }
    }

    private boolean isReviewDue() {
        return reviewed.plus(REVIEW).isBefore(workspace.now());
    }

    private void doubt() {
        quiet.clear();
        documents.values().forEach(Documents::doubt);
    }

    boolean isWaiting() {
        return waiting || documents.values().stream().anyMatch(Documents::isWaiting);
    }

    /** After the plans: the files that are to be taken once what is settling has done so. */
    Set<String> pending(Set<String> failed) {
        Set<String> files = new HashSet<>();
        documents.forEach((name, kept) -> kept.settling().forEach(file -> files.add(name + "/" + file.name())));
        listings.forEach((name, listing) -> {
            if (waiting && !quiet.contains(name) && !unlisted.contains(name) && !failed.contains(name)) {
                Shelf shelf = new Shelf(
                        listing,
                        workspace.store().read(tables -> tables.inputs().in(name)),
                        workspace.now());
                shelf.files.stream().filter(shelf::isPending).forEach(file -> files.add(name + "/" + file.name()));
            }
        });
        return files;
    }

    static String partOf(String location) {
        return "location " + location;
    }

    @Override
    public void close() {
        folders.values().forEach(Folder::close);
    }
}
