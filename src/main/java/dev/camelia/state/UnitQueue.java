package dev.camelia.state;

import dev.camelia.model.Lane;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The marked units: one row each, or a place on a {@linkplain PassPages page of a pass}. */
public final class UnitQueue {
    public static final int NO_WAIVER = 0;
    /** The unit's deletions have been approved. */
    public static final int MAY_DELETE = 1;
    /** The unit may lose fields, since the mapping changed or a sale ended as planned. */
    public static final int MAY_DROP_FIELDS = 2;

    /**
     * @param stamp differs after every marking of a row, which tells whether a build is still the latest
     * @param page the page that it stands on; zero for a row
     */
    public record Marked(String unit, Lane lane, long due, long stamp, int waiver, long page) {}

    /** @param again when the unit changes by itself */
    public record Done(Marked marked, Optional<Instant> again) {}

    private static final String SELECT = "SELECT unit, lane, due, stamp, waiver FROM queue WHERE pipeline = ?";
    // A row that is due later is only a timer, so its lane and waiver give way.
    private static final String MERGE = """
             ON CONFLICT (pipeline, unit) DO UPDATE SET stamp = excluded.stamp, waiver = CASE WHEN queue.due > excluded.due THEN excluded.waiver ELSE queue.waiver | excluded.waiver END,
            lane = CASE WHEN queue.due > excluded.due OR excluded.lane < queue.lane THEN excluded.lane ELSE queue.lane END,
            due = CASE WHEN queue.due > excluded.due OR excluded.lane < queue.lane THEN excluded.due ELSE queue.due END""";

    private final Sql sql;
    private final long pipeline;
    private final PassPages pages;

    UnitQueue(Sql sql, long pipeline) {
        pages = new PassPages(sql, pipeline);
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public void mark(Collection<String> units, Lane lane, Instant due, int waiver) {
        if (!units.isEmpty()) {
            sql.updateEach(insert("?", lane, due, waiver) + " WHERE TRUE" + MERGE, units);
        }
    }

    /** Drops the units that are due, and returns how many. Timers stay. */
    public int clear(Instant now) {
        int paged = (int) pages.count();
        pages.clear();
        return paged + sql.update("DELETE FROM queue WHERE pipeline = ? AND due <= ?", pipeline, now.toEpochMilli());
    }

    /** Timers too are brought forward. Their builds set them again. */
    public void dueNoLaterThan(Instant now) {
        pages.dueNoLaterThan(now);
        sql.update(
                "UPDATE queue SET due = ? WHERE pipeline = ? AND due > ?",
                now.toEpochMilli(),
                pipeline,
                now.toEpochMilli());
    }

    void bulkDueNoLaterThan(Instant due) {
        sql.update(
                "UPDATE queue SET due = ? WHERE pipeline = ? AND lane = ? AND due > ?",
                due.toEpochMilli(),
                pipeline,
                Lane.BULK.code(),
                due.toEpochMilli());
    }

    /** Makes every build in progress out of date. */
    public void markAgain(int waiver) {
        sql.update(
                "UPDATE queue SET stamp = ?, waiver = waiver | ? WHERE pipeline = ?",
                sql.reserve("stamp", 1),
                waiver,
                pipeline);
    }

    /** Marks the changes lane with the {@code unit} column of a query. */
    void markFrom(String query, Instant due, Object... args) {
        sql.update(
                insert("marked.unit", Lane.CHANGES, due, NO_WAIVER) + " FROM (" + query + ") marked WHERE TRUE" + MERGE,
                args);
    }

    private String insert(String unit, Lane lane, Instant due, int waiver) {
        return "INSERT INTO queue (pipeline, unit, lane, due, stamp, waiver) SELECT " + pipeline + ", " + unit + ", "
                + lane.code() + ", " + due.toEpochMilli() + ", " + sql.reserve("stamp", 1) + ", " + waiver;
    }

    /** Those of the units that have a row. */
    Set<String> among(List<String> units) {
        Set<String> found = new HashSet<>();
        sql.eachOf(
                "SELECT unit FROM queue WHERE pipeline = ? AND unit IN (*) ORDER BY unit",
                units,
                (unit, rs) -> found.add(unit),
                pipeline);
        return found;
    }

    /** The next due rows, oldest first and then in key order. */
    public List<Marked> due(Lane lane, Instant now, long afterDue, String afterUnit, int limit) {
        return sql.list(
                SELECT + " AND lane = ? AND (due, unit) > (?, ?) AND due <= ? ORDER BY due, unit LIMIT ?",
                UnitQueue::marked,
                pipeline,
                lane.code(),
                afterDue,
                afterUnit,
                now.toEpochMilli(),
                limit);
    }

    /** The lane's first units and timers, for people to look at. */
    public List<Marked> upcoming(Lane lane, int limit) {
        Stream<Marked> paged = lane == Lane.BULK ? pages.units(limit).stream() : Stream.empty();
        return Stream.concat(due(lane, Instant.ofEpochMilli(Long.MAX_VALUE), Long.MIN_VALUE, "", limit).stream(), paged)
                .limit(limit)
                .toList();
    }

    public Optional<Marked> find(String unit) {
        return sql.first(SELECT + " AND unit = ?", UnitQueue::marked, pipeline, unit)
                .or(() -> pages.find(unit));
    }

    /** When the lane's first unit is or was due. */
    public Optional<Instant> head(Lane lane) {
        Optional<Instant> row = sql.first(
                "SELECT due FROM queue WHERE pipeline = ? AND lane = ? ORDER BY due LIMIT 1",
                rs -> Instant.ofEpochMilli(rs.getLong(1)),
                pipeline,
                lane.code());
        return lane == Lane.BULK
                ? Stream.concat(row.stream(), pages.head().stream()).min(Comparator.naturalOrder())
                : row;
    }

    /** Since when the longest-waiting unit has been due. */
    public Optional<Instant> oldest(Instant now) {
        return Stream.of(Lane.values())
                .flatMap(lane -> head(lane).stream())
                .filter(due -> !due.isAfter(now))
                .min(Comparator.naturalOrder());
    }

    public long backlog(Instant now) {
        return pages.count()
                + sql.number(
                        "SELECT COUNT(*) FROM queue WHERE pipeline = ? AND lane IN (0, 1) AND due <= ?",
                        pipeline,
                        now.toEpochMilli());
    }

    /**
     * Clears marks, or turns them into timers. A unit that was marked again meanwhile stays, and is no older than
     * the moment when its build began.
     */
    public void finish(List<Done> done, Instant begun) {
        finishRows(done.stream().filter(unit -> unit.marked().page() == 0).toList(), begun);
        List<Done> timed = done.stream()
                .filter(unit -> unit.marked().page() != 0 && unit.again().isPresent())
                .toList();
        if (!timed.isEmpty()) {
            sql.batch(
                    "INSERT INTO queue (pipeline, unit, lane, due, stamp, waiver) VALUES (" + pipeline + ", ?, 0, ?, "
                            + sql.reserve("stamp", 1) + ", " + MAY_DROP_FIELDS + ")"
                            + " ON CONFLICT (pipeline, unit) DO UPDATE SET due = excluded.due WHERE queue.due > excluded.due",
                    timed,
                    (ps, unit) -> {
                        ps.setString(1, unit.marked().unit());
                        ps.setLong(2, unit.again().orElseThrow().toEpochMilli());
                    });
        }
    }

    private void finishRows(List<Done> done, Instant begun) {
        List<Done> timed =
                done.stream().filter(unit -> unit.again().isPresent()).toList();
        int[] counts = sql.batch(
                "UPDATE queue SET lane = 0, waiver = " + MAY_DROP_FIELDS + ", due = ? WHERE pipeline = " + pipeline
                        + " AND unit = ? AND stamp = ?",
                timed,
                (ps, unit) -> {
                    ps.setLong(1, unit.again().orElseThrow().toEpochMilli());
                    ps.setString(2, unit.marked().unit());
                    ps.setLong(3, unit.marked().stamp());
                });
        List<Done> markedAgain = IntStream.range(0, counts.length)
                .filter(i -> counts[i] == 0)
                .mapToObj(timed::get)
                .collect(Collectors.toCollection(ArrayList::new));
        done.stream()
                .filter(unit -> unit.again().isEmpty())
                .collect(Collectors.groupingBy(unit -> unit.marked().stamp()))
                .forEach((stamp, units) -> {
                    int cleared = sql.deleteEach(
                            "DELETE FROM queue WHERE pipeline = " + pipeline + " AND stamp = " + stamp + " AND unit",
                            units.stream().map(unit -> unit.marked().unit()).toList());
                    if (cleared < units.size()) {
                        markedAgain.addAll(units);
                    }
                });
        long millis = begun.toEpochMilli();
        sql.batch(
                "UPDATE queue SET due = " + millis + " WHERE pipeline = " + pipeline + " AND unit = ? AND due < "
                        + millis,
                markedAgain,
                (ps, d) -> ps.setString(1, d.marked().unit()));
    }

    private static Marked marked(ResultSet rs) throws SQLException {
        return new Marked(rs.getString(1), Lane.of(rs.getInt(2)), rs.getLong(3), rs.getLong(4), rs.getInt(5), 0);
    }
}
