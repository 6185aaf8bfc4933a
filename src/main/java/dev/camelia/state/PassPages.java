package dev.camelia.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Lane;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The part of the queue that a pass over everything fills. A page goes when the last of its units has been built. */
public final class PassPages {
    public record Page(long id, long due, int waiver, List<String> units) {
        public UnitQueue.Marked marked(String unit) {
            return new UnitQueue.Marked(unit, Lane.BULK, due, 0, waiver, id);
        }

        /** Whether a pass with this waiver allows all that the page does, and so can take its place. */
        public boolean isCoveredBy(int passWaiver) {
            return (waiver | passWaiver) == passWaiver;
        }
    }

    private static final String SELECT = "SELECT id, due, waiver, units FROM pass_page WHERE pipeline = ?";
    private static final String SEPARATOR = "\0";

    private final Sql sql;
    private final long pipeline;

    PassPages(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /**
     * Marks units for the bulk lane. One that has a row in the queue is marked there, so that it is built only once.
     *
     * @param units in key order, and after those of the pass's earlier pages
     * @param due of the pass's event, which may have begun before changes that are still waiting
     */
    public void add(List<String> units, Instant due, Instant now, int waiver) {
        UnitQueue queue = new UnitQueue(sql, pipeline);
        Set<String> queued = queue.among(units);
        if (!queued.isEmpty()) {
            // Marked as of an earlier time, a waiting change would pass for a timer and lose its lane and waiver.
            queue.mark(queued, Lane.BULK, now, waiver);
            queue.bulkDueNoLaterThan(due);
        }
        List<String> rest =
                units.stream().filter(unit -> !queued.contains(unit)).toList();
        if (!rest.isEmpty()) {
            sql.update(
                    "INSERT INTO pass_page (id, pipeline, due, waiver, size, last_unit, units) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    sql.reserve("pass_page", 1),
                    pipeline,
                    due.toEpochMilli(),
                    waiver,
                    rest.size(),
                    rest.get(rest.size() - 1),
                    String.join(SEPARATOR, rest).getBytes(UTF_8));
        }
    }

    public Optional<Page> after(long id) {
        return sql.first(SELECT + " AND id > ? ORDER BY id LIMIT 1", PassPages::page, pipeline, id);
    }

    public long lastId() {
        return sql.lastReserved("pass_page");
    }

    public void remove(Collection<Long> ids) {
        sql.batch("DELETE FROM pass_page WHERE id = ?", ids, (ps, id) -> ps.setLong(1, id));
    }

    /** Removes the pages up to an id that are {@linkplain Page#isCoveredBy covered} by a pass. */
    public void supersede(long id, int passWaiver) {
        sql.update(
                "DELETE FROM pass_page WHERE pipeline = ? AND id <= ? AND (waiver | ?) = ?",
                pipeline,
                id,
                passWaiver,
                passWaiver);
    }

    void clear() {
        sql.update("DELETE FROM pass_page WHERE pipeline = ?", pipeline);
    }

    Optional<Instant> head() {
        return sql.first(
                "SELECT due FROM pass_page WHERE pipeline = ? ORDER BY id LIMIT 1",
                rs -> Instant.ofEpochMilli(rs.getLong(1)),
                pipeline);
    }

    /** A page that is under way counts whole. */
    long count() {
        return sql.number("SELECT SUM(size) FROM pass_page WHERE pipeline = ?", pipeline);
    }

    List<UnitQueue.Marked> units(int limit) {
        List<UnitQueue.Marked> units = new ArrayList<>();
        for (Optional<Page> page = after(0);
                page.isPresent() && units.size() < limit;
                page = after(page.get().id())) {
            page.get().units().stream()
                    .limit(limit - units.size())
                    .map(page.get()::marked)
                    .forEach(units::add);
        }
        return units;
    }

    Optional<UnitQueue.Marked> find(String unit) {
        return sql.first(SELECT + " AND last_unit >= ? ORDER BY id LIMIT 1", PassPages::page, pipeline, unit)
                .filter(page -> page.units().contains(unit))
                .map(page -> page.marked(unit));
    }

    void dueNoLaterThan(Instant now) {
        sql.update(
                "UPDATE pass_page SET due = ? WHERE pipeline = ? AND due > ?",
                now.toEpochMilli(),
                pipeline,
                now.toEpochMilli());
    }

    private static Page page(ResultSet rs) throws SQLException {
        return new Page(
                rs.getLong(1),
                rs.getLong(2),
                rs.getInt(3),
                List.of(new String(rs.getBytes(4), UTF_8).split(SEPARATOR, -1)));
    }
}
