package dev.camelia.inbox;

import dev.camelia.inbox.FileNames.Counter;
import dev.camelia.model.Location;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Which delta is next, and what is missing before it. */
final class DeltaOrder {
    static final String SILENCE = "silence";

    /** Files that were copied together lie closer in time than this, in any order. */
    private static final Duration SAME_DELIVERY = Duration.ofMinutes(1);

    private final Shelf shelf;
    private final ArchiveAge ages;
    private final Map<String, Instant> exported;
    /** Up to when full exports contain all that this location tells of. */
    private final Instant covered;

    private final Set<String> skipped;
    private final Instant silenceSkipped;

    /**
     * @param exported when the last full export of each of the location's containers began
     * @param skipped the subjects of the gaps that an operator has given up on
     */
    DeltaOrder(
            Shelf shelf, ArchiveAge ages, Map<String, Instant> exported, Set<String> skipped, Instant silenceSkipped) {
        this.shelf = shelf;
        this.ages = ages;
        this.exported = exported;
        covered = exported.values().stream().min(Comparator.naturalOrder()).orElse(Instant.EPOCH);
        this.skipped = skipped;
        this.silenceSkipped = silenceSkipped;
    }

    Plan plan() {
        shelf.location.maxSilence().ifPresent(this::noticeSilence);
        for (Folder.File file : inOrder()) {
            if (shelf.hasFailed(file)) {
                if (!file.modified().isBefore(covered)) {
                    return shelf.nothing();
                }
                shelf.pass(file);
                shelf.note("passed over the unreadable " + file.name() + ", since a newer full export covers it");
            } else if (shelf.isPending(file)) {
                if (!isInBaseline(file)) {
                    return planFor(file);
                }
                shelf.pass(file);
            }
        }
        return shelf.nothing();
    }

    /** Name order, except that what is left of an earlier numbering comes before a new number 1. */
    private List<Folder.File> inOrder() {
        Optional<Instant> restart = shelf.files.stream()
                .filter(file -> isFirstOfOutbox(file) && (shelf.isPending(file) || shelf.hasFailed(file)))
                .findFirst()
                .map(first -> shelf.mark(first.name())
                        .filter(mark -> mark.outcome() == Outcome.FAILED)
                        .map(Mark::modified)
                        .orElse(first.modified()));
        return restart.map(start -> shelf.files.stream()
                        .sorted(Comparator.comparing(file -> !file.modified().isBefore(start.minus(SAME_DELIVERY))))
                        .toList())
                .orElse(shelf.files);
    }

    private Plan planFor(Folder.File file) {
        Optional<Counter> counter = FileNames.counter(file.name());
        List<Mark> series = counter.map(this::takenIn).orElse(List.of());
        Optional<Outcome> outcome = shelf.mark(file.name()).map(Mark::outcome);
        if (isFirstOfOutbox(file) && !shelf.listing.readable(file)) {
            // Its age cannot be told before it is complete.
            return shelf.offer(file, file.modified(), List.of(), List.of());
        }
        List<Mark> former = isRestart(file, series, outcome) ? series : beforeSkippedRestart(file, series);
        if (!former.isEmpty()) {
            return shelf.offer(
                    file,
                    file.modified(),
                    former.stream().map(mark -> mark.with(Outcome.FORMER)).toList(),
                    List.of("the numbering in " + shelf.location.address() + " started again at " + file.name()));
        }
        List<Mark> later = shelf.marks().stream()
                .filter(mark ->
                        mark.outcome() == Outcome.CONSUMED && FileNames.ORDER.compare(mark.name(), file.name()) > 0)
                .toList();
        Instant asOf = file.modified();
        if (counter.isPresent()) {
            long number = counter.get().number();
            long last = series.stream()
                    .mapToLong(DeltaOrder::number)
                    .max()
                    .orElse(shelf.location.baselineAfter().orElse(number - 1));
            if (number > last + 1 && holdsGap(file, last + 1, number - 1)) {
                return shelf.nothing();
            }
            if (number > last
                    && shelf.location.baselineAfter().isPresent()
                    && !outcome.equals(Optional.of(Outcome.REPLAY))) {
                // The user has said where the full export ends, so file times do not matter.
                asOf = asOf.isAfter(shelf.now) ? asOf : shelf.now;
            } else if (outcome.filter(o -> o == Outcome.CONSUMED || o == Outcome.REPLAY)
                    .isEmpty()) {
                // A late delta was written before those that follow it, whenever it got here.
                asOf = series.stream()
                        .filter(mark -> number(mark) > number)
                        .map(Mark::modified)
                        .reduce(asOf, (a, b) -> a.isBefore(b) ? a : b);
            }
        }
        return shelf.offer(
                file,
                asOf,
                later.stream().map(mark -> mark.with(Outcome.REPLAY)).toList(),
                List.of());
    }

    private boolean holdsGap(Folder.File next, long from, long to) {
        String subject = from + "-" + to + " before " + next.name();
        if (next.modified().isBefore(covered) || skipped.contains(subject)) {
            return false;
        }
        shelf.gaps.add(Hold.of(
                Hold.Kind.GAP,
                shelf.location.name(),
                subject,
                new Problem(
                        (from == to ? "delta " + from + " is" : "deltas " + from + " to " + to + " are")
                                + " missing from " + shelf.location.address() + ", so " + next.name()
                                + " and later ones wait" + leftOut(next),
                        "Put what is missing there, or drop a full export that is newer than " + next.name()
                                + " by more than its overlap, or give it up with camelia skip.")));
        return true;
    }

    /** Why a full export that is new enough has not closed the gap, if there is one. */
    private String leftOut(Folder.File next) {
        return exported.values().stream().noneMatch(next.modified()::isBefore)
                ? ""
                : exported.entrySet().stream()
                        .filter(container -> !next.modified().isBefore(container.getValue()))
                        .map(Map.Entry::getKey)
                        .min(Comparator.comparing(String::length).thenComparing(Comparator.naturalOrder()))
                        .map(name ->
                                "; the newer full export lacks " + name + ", which the missing ones may have changed")
                        .orElse("");
    }

    /** A number 1 that comes after others starts a new numbering, unless it was made before them. */
    private boolean isRestart(Folder.File file, List<Mark> series, Optional<Outcome> outcome) {
        if (!isFirstOfOutbox(file) || series.isEmpty() || outcome.equals(Optional.of(Outcome.REPLAY))) {
            return false;
        }
        int order = shelf.files.stream()
                .filter(other -> !other.equals(file))
                .filter(other -> series.stream()
                        .anyMatch(mark -> mark.name().equals(other.name())
                                && mark.version().equals(other.version())))
                .findFirst()
                .map(next -> ages.compare(file, next))
                .orElse(0);
        if (order != 0) {
            return order > 0;
        }
        boolean wasMissed = outcome.isEmpty() || outcome.get() == Outcome.PASSED;
        return !wasMissed
                || series.stream()
                        .noneMatch(mark -> number(mark) == 2
                                && (shelf.files.stream()
                                                .anyMatch(other -> other.name().equals(mark.name())
                                                        && other.version().equals(mark.version()))
                                        || !mark.modified()
                                                .isBefore(file.modified().minus(SAME_DELIVERY))));
    }

    /** If the number 1 of a new numbering was passed over, the next archive is the one to end the old numbering. */
    private List<Mark> beforeSkippedRestart(Folder.File file, List<Mark> series) {
        List<Mark> former = series.stream()
                .filter(first -> shelf.location.role() == Location.Role.OUTBOX
                        && number(first) == 1
                        && first.outcome() == Outcome.PASSED
                        && !first.name().equals(file.name()))
                .flatMap(first -> series.stream()
                        .filter(mark ->
                                mark.modified().isBefore(first.modified().minus(SAME_DELIVERY))))
                .toList();
        boolean overwritesOne = former.stream()
                .anyMatch(mark ->
                        mark.name().equals(file.name()) && !mark.version().equals(file.version()));
        return overwritesOne ? former : List.of();
    }

    private boolean isFirstOfOutbox(Folder.File file) {
        return shelf.location.role() == Location.Role.OUTBOX
                && FileNames.counter(file.name())
                        .filter(counter -> counter.number() == 1)
                        .isPresent();
    }

    private boolean isInBaseline(Folder.File file) {
        long baseline = shelf.location.baselineAfter().orElse(-1);
        return FileNames.counter(file.name())
                        .filter(counter -> counter.number() <= baseline)
                        .isPresent()
                && shelf.marks().stream()
                        .allMatch(mark ->
                                mark.outcome() == Outcome.PASSED && !mark.name().equals(file.name()));
    }

    private List<Mark> takenIn(Counter counter) {
        return shelf.marks().stream()
                .filter(mark -> mark.outcome() != Outcome.FORMER && mark.outcome() != Outcome.FAILED)
                .filter(mark -> FileNames.counter(mark.name())
                        .filter(other -> other.series().equals(counter.series()))
                        .isPresent())
                .toList();
    }

    private static long number(Mark mark) {
        return FileNames.counter(mark.name()).orElseThrow().number();
    }

    /** A silence holds no file back. It only says that the platform may have forgotten changes. */
    private void noticeSilence(Duration longest) {
        List<Mark> marks = shelf.marks().stream()
                .sorted(Comparator.comparing(Mark::modified))
                .toList();
        Instant known = covered.isAfter(silenceSkipped) ? covered : silenceSkipped;
        for (int i = marks.size() - 1; i >= 0; i--) {
            Mark mark = marks.get(i);
            boolean last = i == marks.size() - 1;
            Instant from = last ? mark.taken() : mark.modified();
            Instant to = last ? shelf.now : marks.get(i + 1).modified();
            if ((from.isAfter(known) ? from : known).plus(longest).isBefore(to)) {
                shelf.gaps.add(Hold.of(
                        Hold.Kind.GAP,
                        shelf.location.name(),
                        SILENCE,
                        new Problem(
                                "no delta came to " + shelf.location.address() + " for more than "
                                        + Text.duration(longest) + " after " + mark.name()
                                        + ", so changes may have been lost",
                                "Check the export job and drop a new full export, or accept it with camelia skip.")));
                return;
            }
        }
    }
}
