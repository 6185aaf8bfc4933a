package dev.camelia.state;

import java.util.List;
import java.util.Set;

/** Entries that a full export lacked. They wait here until the guard or an operator lets them go. */
public final class Removals {
    private final Sql sql;
    private final long pipeline;

    Removals(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /** The containers that have some. */
    public Set<Long> containers() {
        return Set.copyOf(sql.list("""
                SELECT c.id FROM container c WHERE c.pipeline = ?
                AND EXISTS (SELECT 1 FROM removal r WHERE r.pipeline = c.pipeline AND r.container = c.id)""", rs -> rs.getLong(1), pipeline));
    }

    public void add(List<Entries.Stored> entries, long generation) {
        sql.batch(
                "INSERT INTO removal (pipeline, container, generation, entry) VALUES (?, ?, ?, ?)",
                entries,
                (ps, entry) -> {
                    ps.setLong(1, pipeline);
                    ps.setLong(2, entry.container());
                    ps.setLong(3, generation);
                    ps.setLong(4, entry.id());
                });
    }

    /** The last generation that left removals in a container; zero if there are none. */
    public long latest(long container) {
        return sql.number(
                "SELECT MAX(generation) FROM removal WHERE pipeline = ? AND container = ?", pipeline, container);
    }

    public List<Long> page(long container, long generation, long afterEntry, int limit) {
        return sql.list(
                "SELECT entry FROM removal WHERE pipeline = ? AND container = ? AND generation = ? AND entry > ?"
                        + " ORDER BY entry LIMIT ?",
                rs -> rs.getLong(1),
                pipeline,
                container,
                generation,
                afterEntry,
                limit);
    }

    public void forgetBefore(long container, long generation) {
        sql.update(
                "DELETE FROM removal WHERE pipeline = ? AND container = ? AND generation < ?",
                pipeline,
                container,
                generation);
    }

    public void forgetAfter(long generation) {
        sql.update("DELETE FROM removal WHERE pipeline = ? AND generation > ?", pipeline, generation);
    }
}
