package dev.camelia.state;

import dev.camelia.model.Lane;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The first rows of tables that may be huge, for people to look at. */
public final class Glimpses {
    /** A row of the queue. */
    public record Queued(String unit, Lane lane, Instant due) {}

    /** Something that an approval would delete or change: what kind of thing, and which. */
    public record Stake(String kind, String id) {}

    private final Sql sql;
    private final long pipeline;

    Glimpses(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /** In the order in which they will be built. */
    public List<Queued> waiting(Instant now, int limit) {
        Stream<Queued> paged = new PassPages(sql, pipeline)
                .units(limit).stream()
                        .map(unit -> new Queued(unit.unit(), Lane.BULK, Instant.ofEpochMilli(unit.due())));
        return Stream.concat(queued("<=", now, limit), paged).limit(limit).toList();
    }

    public List<Queued> timers(Instant now, int limit) {
        return queued(">", now, limit)
                .sorted(Comparator.comparing(Queued::due))
                .limit(limit)
                .toList();
    }

    private Stream<Queued> queued(String comparison, Instant now, int limit) {
        return Stream.of(Lane.CHANGES, Lane.BULK)
                .flatMap(lane -> sql
                        .list(
                                "SELECT unit, due FROM queue WHERE pipeline = ? AND lane = ? AND due " + comparison
                                        + " ? ORDER BY due, unit LIMIT ?",
                                rs -> new Queued(rs.getString(1), lane, Instant.ofEpochMilli(rs.getLong(2))),
                                pipeline,
                                lane.code(),
                                now.toEpochMilli(),
                                limit)
                        .stream());
    }

    /** Some objectIDs of the largest index. */
    public List<String> objectIds(int limit) {
        long target = sql.number(
                "SELECT id FROM target WHERE pipeline = ? AND application <> '' ORDER BY records DESC LIMIT 1",
                pipeline);
        return sql.list(
                "SELECT object_id FROM ledger WHERE target = ? ORDER BY object_id LIMIT ?",
                rs -> rs.getString(1),
                target,
                limit);
    }

    /** What approving a hold would delete or change. */
    public void stakes(Hold hold, int limit, Consumer<Stake> action) {
        org.springframework.jdbc.core.RowCallbackHandler handler =
                rs -> action.accept(new Stake(rs.getString(1), rs.getString(2)));
        if (hold.kind() == Hold.Kind.REMOVAL) {
            long container =
                    sql.number("SELECT id FROM container WHERE pipeline = ? AND name = ?", pipeline, hold.scope());
            sql.each(
                    "SELECT e.kind, e.name FROM removal r CROSS JOIN entry e WHERE e.id = r.entry AND e.died IS NULL"
                            + " AND r.pipeline = ? AND r.container = ? AND r.generation = ? ORDER BY r.entry LIMIT ?",
                    handler,
                    pipeline,
                    container,
                    new Removals(sql, pipeline).latest(container),
                    limit);
        } else if (hold.kind() == Hold.Kind.GUARD) {
            sql.each(
                    "SELECT 'record', object_id FROM withheld WHERE target = ? AND verdict = 'HELD' AND loss "
                            + (hold.subject().equals("deletions") ? "=" : "<>") + " '' ORDER BY object_id LIMIT ?",
                    handler,
                    hold.target(),
                    limit);
        }
    }
}
