package dev.camelia.jdbc;

import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Follows a table of rising version numbers and ids, without ever writing to it.
 *
 * <p>A version is drawn at insert and shows at commit, so one may appear below those already read. Versions that
 * were passed over are therefore asked for again at each look, until they turn up or {@link #PATIENCE} ends, as it
 * does for those that were rolled back. The last row read is remembered too, which tells a table that was made anew
 * from one that only grew.
 */
public final class Changelog {
    public static final Duration PATIENCE = Duration.ofHours(1);

    /** Beyond so many, the oldest gaps are left to the comparison. */
    static final int MAX_GAPS = 500;

    private static final int PAGE = 5000;

    /** Whether every change since the cursor was reported. If not, the caller must compare everything afterwards. */
    public enum History {
        WHOLE,
        /** There was no cursor. */
        UNKNOWN,
        PRUNED,
        RESET
    }

    /** @param note a sentence for the run's report, if history is gone */
    public record Progress(String cursor, History history, Optional<String> note) {
        public boolean complete() {
            return history == History.WHOLE;
        }
    }

    private record Change(long version, String id) {}

    private record Bounds(long lowest, long highest) {}

    private final String table;
    private final String version;
    private final String select;
    private final Queries.RowMapper<String> id;
    private final Clock clock;

    /** The names are SQL, quoted by the caller where need be. */
    public Changelog(String table, String versionColumn, String idColumn, Clock clock) {
        this(table, versionColumn, idColumn, row -> Objects.requireNonNullElse(row.getString(2), ""), clock);
    }

    /** @param id reads the id, which is the second column; empty if there is none */
    public Changelog(String table, String versionColumn, String idColumn, Queries.RowMapper<String> id, Clock clock) {
        this.id = id;
        this.table = table;
        this.version = versionColumn;
        this.select = "SELECT " + versionColumn + ", " + idColumn + " FROM " + table + " WHERE ";
        this.clock = clock;
    }

    /**
     * Reports the ids logged since the cursor. An idle look costs two indexed queries, or three while there are gaps.
     *
     * @param changed gets a few thousand distinct ids at a time, between queries, so it may query too
     */
    public Progress read(Queries db, Optional<String> cursor, Consumer<List<String>> changed) {
        Optional<LogPosition> known = cursor.flatMap(LogPosition::parse);
        LogPosition at = known.orElseGet(LogPosition::new);
        Optional<Bounds> bounds = db.query(
                "SELECT (SELECT MIN(%1$s) FROM %2$s), MAX(%1$s) FROM %2$s".formatted(version, table),
                rows -> rows.next() && rows.getObject(2) != null
                        ? Optional.of(new Bounds(rows.getLong(1), rows.getLong(2)))
                        : Optional.empty());
        History history = known.isEmpty() ? History.UNKNOWN : judge(db, at, bounds);
        if (bounds.isEmpty()) {
            at.lastId = Optional.empty();
        } else if (history == History.UNKNOWN || history == History.RESET) {
            // Only the newest rows are read, to learn which versions are still in open transactions.
            at = new LogPosition();
            at.version = Math.max(0, bounds.get().highest() - PAGE);
            advance(db, at, bounds.get(), ids -> {});
        } else {
            fillGaps(db, at, changed);
            advance(db, at, bounds.get(), changed);
        }
        return new Progress(at.toString(), history, note(history));
    }

    /** Whether a cursor still waits for versions that it passed over, so that a look may find news below its end. */
    public static boolean hasGaps(String cursor) {
        return LogPosition.parse(cursor).filter(at -> !at.gaps.isEmpty()).isPresent();
    }

    private History judge(Queries db, LogPosition at, Optional<Bounds> bounds) {
        if (bounds.isEmpty()) {
            return at.lastId.isPresent() ? History.PRUNED : History.WHOLE;
        }
        long lowest = bounds.get().lowest();
        if (lowest <= at.version) {
            Optional<String> found = changes(db, version + " = " + at.version).stream()
                    .map(Change::id)
                    .findFirst();
            if (found.isEmpty() || !found.equals(at.lastId)) {
                return History.RESET;
            }
        }
        boolean prunedAGap = at.gaps.stream().anyMatch(gap -> gap.to() >= at.lowest && gap.from() < lowest);
        return lowest > at.version + 1 || prunedAGap ? History.PRUNED : History.WHOLE;
    }

    private void fillGaps(Queries db, LogPosition at, Consumer<List<String>> changed) {
        long now = clock.instant().getEpochSecond();
        for (long after = Long.MIN_VALUE; !at.gaps.isEmpty(); ) {
            String inGaps = at.gaps.stream()
                    .map(gap -> version + " BETWEEN " + gap.from() + " AND " + gap.to())
                    .collect(Collectors.joining(" OR ", "(", ")"));
            List<Change> late =
                    changes(db, after == Long.MIN_VALUE ? inGaps : inGaps + " AND " + version + " > " + after);
            report(late, changed);
            late.forEach(change -> at.fill(change.version()));
            if (late.size() < PAGE) {
                break;
            }
            after = late.get(PAGE - 1).version();
        }
        at.gaps.removeIf(gap -> now - gap.since() > PATIENCE.toSeconds());
    }

    private void advance(Queries db, LogPosition at, Bounds bounds, Consumer<List<String>> changed) {
        long now = clock.instant().getEpochSecond();
        at.lowest = bounds.lowest();
        while (at.version < bounds.highest()) {
            List<Change> page = changes(db, version + " > " + at.version);
            if (page.isEmpty()) {
                break;
            }
            report(page, changed);
            page.forEach(change -> at.moveTo(change.version(), change.id(), now));
        }
    }

    private List<Change> changes(Queries db, String condition) {
        return db.list(
                select + condition + " ORDER BY " + version + db.dialect().limit(PAGE),
                row -> new Change(row.getLong(1), id.map(row)));
    }

    private static void report(List<Change> changes, Consumer<List<String>> changed) {
        List<String> ids = changes.stream()
                .map(Change::id)
                .filter(id -> !id.isEmpty())
                .distinct()
                .toList();
        if (!ids.isEmpty()) {
            changed.accept(ids);
        }
    }

    private Optional<String> note(History history) {
        return switch (history) {
            case WHOLE, UNKNOWN -> Optional.empty();
            case PRUNED ->
                Optional.of("The changelog " + table
                        + " was pruned of rows that may not have been read, so everything is compared.");
            case RESET -> Optional.of("The changelog " + table + " was reset, so everything is compared.");
        };
    }
}
