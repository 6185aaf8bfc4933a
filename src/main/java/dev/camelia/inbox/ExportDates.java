package dev.camelia.inbox;

import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.state.Containers;
import dev.camelia.state.Tables;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * When full exports began, as the files of one location must see it. No export can have begun later than its intake
 * less its overlap, so one that a wrong clock has dated ahead counts from then, except beside files of that same clock.
 *
 * @param sameClock whether the files that ask are dated ahead too
 */
record ExportDates(FileFormat format, Tables tables, boolean sameClock) {
    private static final Duration CLOCKS_DIFFER = Duration.ofMinutes(1);

    /** For a location of deltas, whose clock shows in the last one that came. */
    static ExportDates forDeltas(FileFormat format, Tables tables, Listing listing, Instant now) {
        List<Folder.File> files = listing.files();
        boolean ahead = !files.isEmpty() && isAhead(files.get(files.size() - 1).modified(), now);
        return new ExportDates(format, tables, ahead || wasAhead(tables, listing.location()));
    }

    static ExportDates forTurn(FileFormat format, Tables tables, Turn turn, Instant now) {
        return turn.location().role().full()
                ? new ExportDates(format, tables, isAhead(turn.file().modified(), now))
                : forDeltas(format, tables, turn.listing(), now);
    }

    /** Has the deltas read again that were written since a full export began. */
    static void replayOver(Turn export, FileFormat format, Tables tables, Instant now) {
        for (Location location : format.locations()) {
            if (!location.role().full()) {
                Instant start = wasAhead(tables, location)
                        ? export.asOf()
                        : noLaterThan(export.asOf(), now.minus(export.location().overlap()));
                tables.inputs().replaySince(location.name(), start);
            }
        }
    }

    static boolean isAhead(Instant time, Instant now) {
        return time.isAfter(now.plus(CLOCKS_DIFFER));
    }

    private static boolean wasAhead(Tables tables, Location location) {
        return tables.inputs().latest(location.name(), 1).stream()
                .anyMatch(mark -> isAhead(mark.modified(), mark.taken()));
    }

    private static Instant noLaterThan(Instant stated, Instant latest) {
        return isAhead(stated, latest) ? latest : stated;
    }

    /** Empty if no full export has held it. */
    Optional<Instant> startOf(Containers.Container container) {
        return container
                .asOf()
                .map(stated -> sameClock
                        ? stated
                        : format.locations().stream()
                                .flatMap(location -> tables.inputs().find(location.name(), container.input()).stream()
                                        .map(mark -> mark.taken().minus(location.overlap())))
                                .max(Comparator.naturalOrder())
                                .map(latest -> noLaterThan(stated, latest))
                                .orElse(stated));
    }
}
