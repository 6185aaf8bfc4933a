package dev.camelia.state;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** The indices that a pipeline has written to, each in one application at one address. */
public final class Targets {
    /** @param task the last task accepted and not yet seen published */
    public record Row(long id, String application, String name, long records, OptionalLong task) {}

    private final Sql sql;
    private final long pipeline;

    Targets(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public List<Row> all() {
        return sql.list(
                "SELECT id, application, name, records, task FROM target WHERE pipeline = ? AND application <> '' ORDER BY id",
                rs -> {
                    long task = rs.getLong(5);
                    OptionalLong pending = rs.wasNull() ? OptionalLong.empty() : OptionalLong.of(task);
                    return new Row(rs.getLong(1), rs.getString(2), rs.getString(3), rs.getLong(4), pending);
                },
                pipeline);
    }

    /** The id of a target, which is created if it is new. */
    public long open(String application, String name) {
        if (find(application, name).isEmpty()) {
            sql.update(
                    "INSERT INTO target (id, pipeline, application, name) VALUES (?, ?, ?, ?)",
                    sql.reserve("target", 1),
                    pipeline,
                    application,
                    name);
        }
        return find(application, name).orElseThrow();
    }

    public Optional<Long> find(String application, String name) {
        return sql.first(
                "SELECT id FROM target WHERE pipeline = ? AND application = ? AND name = ?",
                rs -> rs.getLong(1),
                pipeline,
                application,
                name);
    }

    public long records(long target) {
        return sql.number("SELECT records FROM target WHERE id = ?", target);
    }

    void grow(long target, long records) {
        sql.update("UPDATE target SET records = records + ? WHERE id = ?", records, target);
    }

    public Optional<Long> task(long target) {
        return sql.first("SELECT task FROM target WHERE id = ? AND task IS NOT NULL", rs -> rs.getLong(1), target);
    }

    /** When the oldest change that was accepted and is not published yet was marked. */
    public Optional<Instant> unpublishedSince(long target) {
        return sql.first(
                "SELECT unpublished FROM target WHERE id = ? AND task IS NOT NULL AND unpublished IS NOT NULL",
                rs -> Instant.ofEpochMilli(rs.getLong(1)),
                target);
    }

    /** @param marked when the oldest change in the task was */
    public void accepted(long target, long task, Instant marked) {
        sql.update(
                "UPDATE target SET task = ?, unpublished = COALESCE(unpublished, ?) WHERE id = ? AND (task IS NULL OR task < ?)",
                task,
                marked.toEpochMilli(),
                target,
                task);
    }

    /** @param marked when the oldest change in any later task was */
    public void published(long target, long task, Instant marked) {
        if (sql.update("UPDATE target SET task = NULL, unpublished = NULL WHERE id = ? AND task <= ?", target, task)
                == 0) {
            sql.update(
                    "UPDATE target SET unpublished = ? WHERE id = ? AND task IS NOT NULL",
                    marked.toEpochMilli(),
                    target);
        }
    }

    /** The names of the bits in the ledger's traits, in order. */
    public List<String> traits(long target) {
        return sql.list("SELECT name FROM trait WHERE target = ? ORDER BY number", rs -> rs.getString(1), target);
    }

    public void addTrait(long target, int number, String name) {
        sql.update("INSERT INTO trait (target, number, name) VALUES (?, ?, ?)", target, number, name);
    }

    /** The most records that the target has had, at rest, since a moment. */
    public OptionalLong peakSince(long target, Instant since) {
        return sql
                .list(
                        "SELECT records FROM target_size WHERE target = ? AND at >= " + sizeInForce(target, since),
                        rs -> rs.getLong(1),
                        target)
                .stream()
                .mapToLong(Long::longValue)
                .max();
    }

    /** Notes the target's size, and forgets sizes that were over before {@code keepSince}. */
    public void noteSize(long target, Instant now, Instant keepSince) {
        long at = Math.max(
                now.toEpochMilli(), sql.number("SELECT MAX(at) FROM target_size WHERE target = ?", target) + 1);
        sql.update("INSERT INTO target_size (target, at, records) VALUES (?, ?, ?)", target, at, records(target));
        sql.update("DELETE FROM target_size WHERE target = ? AND at < ?", target, sizeInForce(target, keepSince));
    }

    public boolean sizeIsNoted(long target) {
        return sql.first(
                        "SELECT records FROM target_size WHERE target = ? ORDER BY at DESC LIMIT 1",
                        rs -> rs.getLong(1),
                        target)
                .equals(Optional.of(records(target)));
    }

    /** Approved deletions are no shrinking, so they come off the sizes that later ones are measured against. */
    public void excuse(long target, long deletions) {
        sql.update("UPDATE target_size SET records = records - ? WHERE target = ?", deletions, target);
    }

    private long sizeInForce(long target, Instant moment) {
        return sql.number(
                "SELECT MAX(at) FROM target_size WHERE target = ? AND at <= ?", target, moment.toEpochMilli());
    }
}
