package dev.camelia.state;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The consumed marks: what was last seen under each file name, and what came of it. */
public final class Inputs {
    public enum Outcome {
        CONSUMED,
        /** Consumed, but a full export or an earlier delta was applied over it. */
        REPLAY,
        FAILED,
        /** Not applied and not wanted: skipped by an operator, or older than what replaced it. */
        PASSED,
        /** Consumed before its location's numbering started again. */
        FORMER
    }

    /**
     * @param version the file's size and times, which only save reading it again
     * @param digest of its content; empty if it was never read
     * @param gone since when the file has been absent
     */
    public record Mark(
            String location,
            String name,
            Outcome outcome,
            String version,
            String digest,
            Instant modified,
            Instant taken,
            Optional<Instant> gone) {

        public Mark with(Outcome other) {
            return new Mark(location, name, other, version, digest, modified, taken, gone);
        }

        public Mark seenAs(String otherVersion, Optional<Instant> otherGone) {
            return new Mark(location, name, outcome, otherVersion, digest, modified, taken, otherGone);
        }
    }

    private static final String SELECT =
            "SELECT location, name, outcome, version, digest, modified, taken, gone FROM input WHERE pipeline = ?";

    private final Sql sql;
    private final long pipeline;

    Inputs(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public List<Mark> in(String location) {
        return sql.list(SELECT + " AND location = ?", Inputs::mark, pipeline, location);
    }

    public Optional<Mark> find(String location, String name) {
        return sql.first(SELECT + " AND location = ? AND name = ?", Inputs::mark, pipeline, location, name);
    }

    /** Those taken last, newest first. */
    public List<Mark> latest(String location, int limit) {
        return sql.list(
                SELECT + " AND location = ? ORDER BY taken DESC LIMIT ?", Inputs::mark, pipeline, location, limit);
    }

    /** When a file of this name was last taken in, in any location that feeds a container. */
    public Optional<Instant> taken(String name, String container) {
        return sql.first("""
                SELECT i.taken FROM container c CROSS JOIN location_container l CROSS JOIN input i
                WHERE c.pipeline = ? AND c.name = ? AND l.pipeline = c.pipeline AND l.container = c.id
                AND i.pipeline = c.pipeline AND i.location = l.location AND i.name = ? ORDER BY i.taken DESC""", rs -> Instant.ofEpochMilli(rs.getLong(1)), pipeline, container, name);
    }

    public void put(Mark mark) {
        sql.update(
                """
                INSERT INTO input (pipeline, location, name, outcome, version, digest, modified, taken, gone)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (pipeline, location, name) DO UPDATE SET
                outcome = excluded.outcome, version = excluded.version, digest = excluded.digest,
                modified = excluded.modified, taken = excluded.taken, gone = excluded.gone""",
                pipeline,
                mark.location(),
                mark.name(),
                mark.outcome().name(),
                mark.version(),
                mark.digest(),
                mark.modified().toEpochMilli(),
                mark.taken().toEpochMilli(),
                mark.gone().map(Instant::toEpochMilli).orElse(null));
    }

    public void forget(Mark mark) {
        sql.update(
                "DELETE FROM input WHERE pipeline = ? AND location = ? AND name = ?",
                pipeline,
                mark.location(),
                mark.name());
    }

    /** Has every input with this outcome read again. */
    public void replayAll(Outcome outcome) {
        sql.update("UPDATE input SET outcome = 'REPLAY' WHERE pipeline = ? AND outcome = ?", pipeline, outcome.name());
    }

    public void replaySince(String location, Instant start) {
        sql.update(
                "UPDATE input SET outcome = 'REPLAY'"
                        + " WHERE pipeline = ? AND location = ? AND outcome = 'CONSUMED' AND modified >= ?",
                pipeline,
                location,
                start.toEpochMilli());
    }

    private static Mark mark(ResultSet rs) throws SQLException {
        return new Mark(
                rs.getString(1),
                rs.getString(2),
                Outcome.valueOf(rs.getString(3)),
                rs.getString(4),
                rs.getString(5),
                Instant.ofEpochMilli(rs.getLong(6)),
                Instant.ofEpochMilli(rs.getLong(7)),
                Sql.instant(rs, 8));
    }
}
