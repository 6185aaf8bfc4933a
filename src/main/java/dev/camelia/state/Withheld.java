package dev.camelia.state;

import dev.camelia.model.Lane;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Deletions, and writes that lose a field, on their way through the guard. */
public final class Withheld {
    /** The loss of a deletion. Any other loss is a set of traits. */
    public static final String DELETION = "";

    public enum Verdict {
        WAITING,
        HELD,
        RELEASED,
        APPROVED
    }

    /** @param due of the mark that led to it, which tells what other work belongs to the same event */
    public record Row(Slot slot, String unit, String loss, Lane lane, long due, Verdict verdict) {}

    /**
     * Rows that are alike.
     *
     * @param complete whether all the units of their events have been built
     */
    public record Group(
            long target, String loss, Lane lane, Verdict verdict, boolean complete, long records, long oldestDue) {}

    private static final String SELECT =
            "SELECT target, object_id, unit, loss, lane, due, verdict FROM withheld WHERE ";
    // A record that another unit is waiting for is moving, not leaving.
    private static final String UNCLAIMED = " AND NOT EXISTS (SELECT 1 FROM hold WHERE hold.target = withheld.target"
            + " AND hold.subject = withheld.object_id AND hold.kind = 'CLASH')";

    private final Sql sql;
    private final long pipeline;

    Withheld(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public boolean any() {
        return sql.exists("SELECT 1 FROM withheld WHERE pipeline = ?", pipeline);
    }

    public Map<Slot, Row> ofUnits(Collection<String> units) {
        Map<Slot, Row> rows = new HashMap<>();
        if (any()) {
            sql.eachIn(SELECT + "pipeline = ? AND unit IN (*)", units, rs -> collect(rs, rows), pipeline);
        }
        return rows;
    }

    public Map<Slot, Row> at(Collection<Slot> slots) {
        Map<Slot, Row> rows = new HashMap<>();
        Ledger.byTarget(slots)
                .forEach((target, ids) ->
                        sql.eachIn(SELECT + "target = ? AND object_id IN (*)", ids, rs -> collect(rs, rows), target));
        return rows;
    }

    private static void collect(ResultSet rs, Map<Slot, Row> rows) throws SQLException {
        Slot slot = new Slot(rs.getLong(1), rs.getString(2));
        rows.put(
                slot,
                new Row(
                        slot,
                        rs.getString(3),
                        rs.getString(4),
                        Lane.of(rs.getInt(5)),
                        rs.getLong(6),
                        Verdict.valueOf(rs.getString(7))));
    }

    public void put(Collection<Row> rows) {
        remove(rows.stream().map(Row::slot).toList());
        sql.batch(
                "INSERT INTO withheld (target, object_id, pipeline, unit, loss, lane, due, verdict, serial)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)",
                rows,
                (ps, row) -> {
                    Ledger.bindSlot(ps, row.slot());
                    ps.setLong(3, pipeline);
                    ps.setString(4, row.unit());
                    ps.setString(5, row.loss());
                    ps.setInt(6, row.lane().code());
                    ps.setLong(7, row.due());
                    ps.setString(8, row.verdict().name());
                });
    }

    public void dueNoLaterThan(Instant now) {
        sql.update(
                "UPDATE withheld SET due = ? WHERE pipeline = ? AND due > ?",
                now.toEpochMilli(),
                pipeline,
                now.toEpochMilli());
    }

    public void remove(Collection<Slot> slots) {
        sql.batch("DELETE FROM withheld WHERE target = ? AND object_id = ?", slots, Ledger::bindSlot);
    }

    /** @param built for each lane, the due time before which every unit has been built */
    public List<Group> groups(Map<Lane, Long> built) {
        return sql.list(
                "SELECT target, loss, lane, verdict, verdict <> 'WAITING' OR due < CASE lane WHEN 0 THEN ? ELSE ? END,"
                        + " COUNT(*), MIN(due) FROM withheld WHERE pipeline = ?" + UNCLAIMED
                        + " GROUP BY 1, 2, 3, 4, 5",
                rs -> new Group(
                        rs.getLong(1),
                        rs.getString(2),
                        Lane.of(rs.getInt(3)),
                        Verdict.valueOf(rs.getString(4)),
                        rs.getBoolean(5),
                        rs.getLong(6),
                        rs.getLong(7)),
                built.getOrDefault(Lane.CHANGES, 0L),
                built.getOrDefault(Lane.BULK, 0L),
                pipeline);
    }

    /** Gives a verdict to the rows of a group that were due before a moment. Released units are built again. */
    public void judge(Group group, long dueBefore, Verdict verdict, Instant now) {
        String rows = " WHERE target = ? AND loss = ? AND lane = ? AND verdict = ? AND due < ?" + UNCLAIMED;
        long before = group.verdict() == Verdict.WAITING ? dueBefore : Long.MAX_VALUE;
        Object[] args = {
            group.target(), group.loss(), group.lane().code(), group.verdict().name(), before
        };
        decide(rows, args, verdict, now);
    }

    /** Approves what was held up to a serial number, and returns how many records that is. */
    public int approve(long serial, Instant now) {
        return decide(
                " WHERE pipeline = ? AND verdict = 'HELD' AND serial <= ?",
                new Object[] {pipeline, serial},
                Verdict.APPROVED,
                now);
    }

    private int decide(String rows, Object[] args, Verdict verdict, Instant now) {
        if (verdict != Verdict.HELD) {
            new UnitQueue(sql, pipeline).markFrom("SELECT DISTINCT unit FROM withheld" + rows, now, args);
        }
        long serial = sql.reserve(Holds.SERIAL, 1);
        return sql.update("UPDATE withheld SET verdict = '" + verdict + "', serial = " + serial + rows, args);
    }

    public List<String> examples(long target, String loss, int limit) {
        return sql.list(
                "SELECT object_id FROM withheld WHERE target = ? AND loss = ? AND verdict = 'HELD' ORDER BY object_id LIMIT ?",
                rs -> rs.getString(1),
                target,
                loss,
                limit);
    }
}
