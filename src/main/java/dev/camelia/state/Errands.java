package dev.camelia.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import java.time.Instant;
import java.util.List;

/** What callers of the service's endpoints have left for the pipeline's inbox, on whichever node that runs. */
public final class Errands {
    /**
     * A reason to look at a file.
     *
     * @param version the one that the event told of, or empty
     * @param at when that was written
     */
    public record Hint(String location, String name, String version, Instant at) {}

    /** @param deadline when its sender stops waiting, after which it must not be carried out */
    public record Order(long id, JsonNode body, Instant deadline) {}

    private final Sql sql;
    private final long pipeline;

    Errands(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public boolean anyHint() {
        return sql.exists("SELECT 1 FROM hint WHERE pipeline = ?", pipeline);
    }

    /** A file has one row, so that repeated events cannot fill the disk. */
    public void add(List<Hint> hints) {
        long serial = sql.reserve("errand", 1);
        sql.batch("""
                INSERT INTO hint (pipeline, location, name, version, at, serial) VALUES (?, ?, ?, ?, ?, ?)
                ON CONFLICT (pipeline, location, name) DO UPDATE SET serial = excluded.serial,
                version = CASE WHEN excluded.at > hint.at THEN excluded.version ELSE hint.version END,
                at = CASE WHEN excluded.at > hint.at THEN excluded.at ELSE hint.at END""", hints, (ps, hint) -> {
            ps.setLong(1, pipeline);
            ps.setString(2, hint.location());
            ps.setString(3, hint.name());
            ps.setString(4, hint.version());
            ps.setLong(5, hint.at().toEpochMilli());
            ps.setLong(6, serial);
        });
    }

    public long lastSerial() {
        return sql.lastReserved("errand");
    }

    public List<Hint> hints(int limit) {
        return sql.list(
                "SELECT location, name, version, at FROM hint WHERE pipeline = ? ORDER BY serial LIMIT ?",
                rs -> new Hint(rs.getString(1), rs.getString(2), rs.getString(3), Instant.ofEpochMilli(rs.getLong(4))),
                pipeline,
                limit);
    }

    /** Forgets hints, except those that were given again after a serial number. */
    public void forget(List<Hint> hints, long serial) {
        sql.batch(
                "DELETE FROM hint WHERE pipeline = " + pipeline + " AND location = ? AND name = ? AND serial <= "
                        + serial,
                hints,
                (ps, hint) -> {
                    ps.setString(1, hint.location());
                    ps.setString(2, hint.name());
                });
    }

    public long order(JsonNode body, Instant deadline) {
        long id = sql.reserve("errand", 1);
        sql.update(
                "INSERT INTO producer_order (id, pipeline, body, deadline) VALUES (?, ?, ?, ?)",
                id,
                pipeline,
                body.toString(),
                deadline.toEpochMilli());
        return id;
    }

    public List<Order> orders() {
        return sql.list(
                "SELECT id, body, deadline FROM producer_order WHERE pipeline = ? ORDER BY id",
                rs -> new Order(rs.getLong(1), Json.parse(rs.getString(2)), Instant.ofEpochMilli(rs.getLong(3))),
                pipeline);
    }

    /** Returns whether the order was still there. The inbox and a sender who gives up both call this, and one wins. */
    public boolean withdraw(long order) {
        return sql.update("DELETE FROM producer_order WHERE id = ?", order) > 0;
    }
}
