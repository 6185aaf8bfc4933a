package dev.camelia.state;

import dev.camelia.model.Problem;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What is held, and what operators have decided about it. */
public final class Holds {
    static final String SERIAL = "hold";

    public enum Decision {
        NONE,
        /** Known, so it no longer sets the exit code. */
        ACKNOWLEDGED,
        /** To be let through by the engine. */
        APPROVED,
        /** To be passed over by the engine. */
        SKIPPED
    }

    public record Row(Hold hold, Instant since, long serial, Decision decision) {}

    public record Total(Hold.Kind kind, Decision decision, long holds, long records) {}

    private static final String SELECT =
            "SELECT kind, scope, target, subject, cause, remedy, records, since, serial, decision FROM hold WHERE pipeline = ?";
    private static final String PLACE = " WHERE pipeline = ? AND kind = ? AND scope = ? AND target = ? AND subject = ?";
    private static final String OF_UNITS = " AND kind IN ('RECORD', 'CLASH')";

    private final Sql sql;
    private final long pipeline;

    Holds(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /** Adds or updates a hold. It keeps its age; a new cause makes it new to operators. */
    public void put(Hold hold, Instant now) {
        sql.update(
                """
                INSERT INTO hold (pipeline, kind, scope, target, subject, cause, remedy, records, since, serial, decision)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'NONE') ON CONFLICT (pipeline, kind, scope, target, subject)
                DO UPDATE SET cause = excluded.cause, remedy = excluded.remedy, records = excluded.records,
                serial = excluded.serial, decision = 'NONE' WHERE hold.cause <> excluded.cause""",
                pipeline,
                hold.kind().name(),
                hold.scope(),
                hold.target(),
                hold.subject(),
                hold.problem().cause().replace('\0', ' '),
                hold.problem().remedy(),
                hold.records(),
                now.toEpochMilli(),
                sql.reserve(SERIAL, 1));
    }

    public void remove(Hold hold) {
        sql.update(
                "DELETE FROM hold" + PLACE, pipeline, hold.kind().name(), hold.scope(), hold.target(), hold.subject());
    }

    /** Makes the wanted holds the only ones of a kind in a scope. */
    public void set(Hold.Kind kind, String scope, List<Hold> wanted, Instant now) {
        for (Row row : in(kind, scope)) {
            if (wanted.stream().noneMatch(row.hold()::samePlaceAs)) {
                remove(row.hold());
            }
        }
        wanted.forEach(hold -> put(hold, now));
    }

    public void clear(Hold.Kind kind, String scope) {
        sql.update("DELETE FROM hold WHERE pipeline = ? AND kind = ? AND scope = ?", pipeline, kind.name(), scope);
    }

    public void decide(Hold hold, Decision decision) {
        sql.update(
                "UPDATE hold SET decision = ?" + PLACE,
                decision.name(),
                pipeline,
                hold.kind().name(),
                hold.scope(),
                hold.target(),
                hold.subject());
    }

    /** Accepts what is held, up to a serial number, as known, and returns how much that is. */
    public int acknowledge(long serial) {
        return sql.update(
                "UPDATE hold SET decision = 'ACKNOWLEDGED'"
                        + " WHERE pipeline = ? AND decision = 'NONE' AND kind <> 'FAILING' AND serial <= ?",
                pipeline,
                serial);
    }

    public List<Row> in(Hold.Kind kind, String scope) {
        return sql.list(SELECT + " AND kind = ? AND scope = ?", Holds::row, pipeline, kind.name(), scope);
    }

    public List<Row> of(Hold.Kind kind, int limit) {
        return sql.list(
                SELECT + " AND kind = ? ORDER BY scope, target, subject LIMIT ?",
                Holds::row,
                pipeline,
                kind.name(),
                limit);
    }

    public List<Row> of(Hold.Kind kind) {
        return of(kind, Integer.MAX_VALUE);
    }

    public List<Row> ofAny(Hold.Kind... kinds) {
        return Stream.of(kinds).map(this::of).flatMap(List::stream).toList();
    }

    public List<Row> ofUnits(Collection<String> units) {
        List<Row> rows = new ArrayList<>();
        if (sql.exists("SELECT 1 FROM hold WHERE pipeline = ?" + OF_UNITS, pipeline)) {
            sql.eachIn(SELECT + OF_UNITS + " AND scope IN (*)", units, rs -> rows.add(row(rs)), pipeline);
        }
        return rows;
    }

    public Optional<Row> newestUndecided(Hold.Kind kind) {
        return sql.first(
                SELECT + " AND kind = ? AND decision = 'NONE' ORDER BY serial DESC LIMIT 1",
                Holds::row,
                pipeline,
                kind.name());
    }

    public List<Total> totals() {
        return sql.list(
                "SELECT kind, decision, COUNT(*), SUM(records) FROM hold WHERE pipeline = ? GROUP BY kind, decision",
                rs -> new Total(
                        Hold.Kind.valueOf(rs.getString(1)),
                        Decision.valueOf(rs.getString(2)),
                        rs.getLong(3),
                        rs.getLong(4)),
                pipeline);
    }

    public long lastSerial() {
        return sql.lastReserved(SERIAL);
    }

    public void forEachHeldUnit(Consumer<String> action) {
        sql.each(
                "SELECT DISTINCT scope FROM hold WHERE pipeline = ?" + OF_UNITS,
                rs -> action.accept(rs.getString(1)),
                pipeline);
    }

    /** Marks every unit that has something held. */
    public void markHeldUnits(Instant now) {
        new UnitQueue(sql, pipeline)
                .markFrom("SELECT DISTINCT scope AS unit FROM hold WHERE pipeline = ?" + OF_UNITS, now, pipeline);
    }

    /** Marks the units that wait for an objectID which its owner has since given up. */
    public void markFreedClashes(Instant now) {
        new UnitQueue(sql, pipeline).markFrom("""
                        SELECT DISTINCT scope AS unit FROM hold h WHERE pipeline = ? AND kind = 'CLASH'
                        AND NOT EXISTS (SELECT 1 FROM queue q WHERE q.pipeline = h.pipeline AND q.unit = h.scope AND q.due <= ?)
                        AND (NOT EXISTS (SELECT 1 FROM target ours
                                 JOIN target t ON t.application = ours.application AND t.name = ours.name
                                 JOIN ledger l ON l.target = t.id AND l.object_id = h.subject
                                 WHERE ours.id = h.target AND l.unit <> '')
                        OR EXISTS (SELECT 1 FROM withheld w WHERE w.target = h.target AND w.object_id = h.subject AND w.loss = ''))""", now, pipeline, now.toEpochMilli());
    }

    private static Row row(ResultSet rs) throws SQLException {
        return new Row(
                new Hold(
                        Hold.Kind.valueOf(rs.getString(1)),
                        rs.getString(2),
                        rs.getLong(3),
                        rs.getString(4),
                        new Problem(rs.getString(5), rs.getString(6)),
                        rs.getLong(7)),
                Instant.ofEpochMilli(rs.getLong(8)),
                rs.getLong(9),
                Decision.valueOf(rs.getString(10)));
    }
}
