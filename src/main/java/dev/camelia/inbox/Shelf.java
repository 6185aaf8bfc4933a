package dev.camelia.inbox;

import dev.camelia.model.Location;
import dev.camelia.state.Hold;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** One location's files beside their consumed marks, while its {@link Plan} is worked out. */
final class Shelf {
    private static final Duration MARKS_OUTLIVE_FILES = Duration.ofDays(33);

    final Listing listing;
    final Location location;
    final List<Folder.File> files;
    final Instant now;
    final List<Hold> gaps = new ArrayList<>();

    private final Map<String, Mark> marks = new HashMap<>();
    private final Map<String, Mark> changed = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    Shelf(Listing listing, List<Mark> stored, Instant now) {
        this.listing = listing;
        this.now = now;
        location = listing.location();
        files = listing.files();
        Set<String> present = files.stream().map(Folder.File::name).collect(Collectors.toSet());
        for (Mark mark : stored) {
            marks.put(mark.name(), mark);
            if (present.contains(mark.name())) {
                mark.gone().ifPresent(since -> put(mark.seenAs(mark.version(), Optional.empty())));
            } else if (mark.outcome() == Outcome.REPLAY) {
                put(mark.with(Outcome.CONSUMED));
                note(mark.name() + " should be read again but is no longer there, so what it said may be out of date");
            } else if (mark.gone().isEmpty()) {
                put(mark.seenAs(mark.version(), Optional.of(now)));
            }
        }
    }

    Optional<Mark> mark(String name) {
        return Optional.ofNullable(marks.get(name));
    }

    Collection<Mark> marks() {
        return marks.values();
    }

    boolean isPending(Folder.File file) {
        return mark(file.name())
                .map(mark -> mark.outcome() == Outcome.REPLAY || !mark.version().equals(file.version()))
                .orElse(true);
    }

    boolean hasFailed(Folder.File file) {
        return !isPending(file) && mark(file.name()).orElseThrow().outcome() == Outcome.FAILED;
    }

    void pass(Folder.File file) {
        put(new Mark(
                location.name(),
                file.name(),
                Outcome.PASSED,
                file.version(),
                "",
                file.modified(),
                now,
                Optional.empty()));
    }

    void put(Mark mark) {
        marks.put(mark.name(), mark);
        changed.put(mark.name(), mark);
    }

    void note(String text) {
        notes.add(text);
    }

    /** Marks that have served their time. The last of a location stays, since a gap is measured from it. */
    List<Mark> expired() {
        Optional<Mark> last = marks.values().stream()
                .max(Comparator.comparing(Mark::taken).thenComparing(Mark::name, FileNames.ORDER));
        return marks.values().stream()
                .filter(mark -> hasExpired(mark, now))
                .filter(mark -> !last.equals(Optional.of(mark)))
                .toList();
    }

    static boolean hasExpired(Mark mark, Instant now) {
        return mark.gone()
                .filter(since -> since.plus(MARKS_OUTLIVE_FILES).isBefore(now))
                .isPresent();
    }

    Plan nothing() {
        return plan(Optional.empty(), false);
    }

    Plan offer(Folder.File file, Instant asOf, List<Mark> consequences, List<String> remarks) {
        return listing.readable(file)
                ? plan(Optional.of(new Turn(listing, file, asOf, consequences, remarks)), false)
                : plan(Optional.empty(), true);
    }

    private Plan plan(Optional<Turn> turn, boolean waiting) {
        return new Plan(turn, waiting, List.copyOf(changed.values()), List.copyOf(gaps), List.copyOf(notes));
    }
}
