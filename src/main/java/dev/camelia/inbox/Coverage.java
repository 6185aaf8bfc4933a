package dev.camelia.inbox;

import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Containers;
import dev.camelia.state.Inputs.Mark;
import dev.camelia.state.Inputs.Outcome;
import dev.camelia.state.Tables;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** For {@code check}: whether the files that are still there could fill an empty mirror as it is now. */
public final class Coverage {
    private static final String REMEDY = "Drop a new full export, and schedule one more often than files expire.";

    private Coverage() {}

    public static List<Problem> warnings(Tables tables, FileFormat format) {
        List<Problem> warnings = new ArrayList<>();
        Map<Location, List<String>> brought = new LinkedHashMap<>();
        for (Location location : format.locations()) {
            List<Containers.Container> fed = tables.containers().fedBy(location.name());
            List<Mark> marks = tables.inputs().in(location.name());
            brought.put(location, fed.stream().map(Containers.Container::name).toList());
            if (location.role() == Location.Role.FULL_EXPORTS) {
                lostExports(location, fed, marks).ifPresent(warnings::add);
            } else if (location.role() == Location.Role.OUTBOX && marks.isEmpty()) {
                warnings.add(new Problem(
                        "no archive has ever come to " + location.address(),
                        "If its export has run, check the path: it must be the folder that holds 000001.zip and on."));
            } else if (location.role() == Location.Role.OUTBOX && !fed.isEmpty()) {
                neverExported(location, fed).ifPresent(warnings::add);
                lostDeltas(location, fed, marks).ifPresent(warnings::add);
            }
        }
        warnings.addAll(format.check(brought));
        return warnings;
    }

    private static Optional<Problem> lostExports(Location location, List<Containers.Container> fed, List<Mark> marks) {
        List<String> lost = marks.stream()
                .filter(mark -> mark.gone().isPresent())
                .map(Mark::name)
                .filter(name ->
                        fed.stream().anyMatch(container -> container.input().equals(name)))
                .toList();
        return cannotRebuild(lost, location);
    }

    private static Optional<Problem> neverExported(Location location, List<Containers.Container> fed) {
        return fed.stream()
                .filter(container -> container.asOf().isEmpty())
                .map(Containers.Container::name)
                .min(Comparator.comparing(String::length))
                .map(name -> new Problem(
                        location.address() + " brings changes to " + name + ", which no full export holds",
                        "Add it to the full export: deltas hold only what has changed."));
    }

    private static Optional<Problem> lostDeltas(Location location, List<Containers.Container> fed, List<Mark> marks) {
        Instant exported = fed.stream()
                .flatMap(container -> container.asOf().stream())
                .min(Comparator.naturalOrder())
                .orElse(Instant.EPOCH);
        List<String> lost = marks.stream()
                .filter(mark -> mark.gone().isPresent() && mark.outcome() != Outcome.PASSED)
                .filter(mark -> !mark.modified().isBefore(exported))
                .map(Mark::name)
                .sorted(FileNames.ORDER)
                .toList();
        return cannotRebuild(lost, location)
                .or(() -> marks.stream()
                        .min(Comparator.comparing(Mark::name, FileNames.ORDER))
                        .filter(first -> location.baselineAfter().isEmpty()
                                && first.modified().isAfter(exported))
                        .filter(first -> FileNames.counter(first.name())
                                .filter(counter -> counter.number() > 1)
                                .isPresent())
                        .map(first -> new Problem(
                                location.address() + " begins at " + first.name()
                                        + ", which is newer than the full export, so changes in between may be missing",
                                REMEDY)));
    }

    private static Optional<Problem> cannotRebuild(List<String> lost, Location location) {
        return lost.isEmpty()
                ? Optional.empty()
                : Optional.of(new Problem(
                        "if the state were lost, the files could not rebuild it: " + location.address()
                                + " no longer has " + Text.some(lost, lost.size()),
                        REMEDY));
    }
}
