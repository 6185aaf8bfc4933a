package dev.camelia.state;

import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;

/** The causes that the webhook has been told of, so that neither a restart nor another node tells them again. */
public final class Alerts {
    /** @param serial of the newest hold that it covered */
    public record Told(String cause, String text, long serial, Instant at) {}

    private final Sql sql;
    private final long pipeline;

    Alerts(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public Map<String, Told> all() {
        return sql
                .list(
                        "SELECT cause, message, serial, at FROM alert WHERE pipeline = ?",
                        rs -> new Told(
                                rs.getString(1), rs.getString(2), rs.getLong(3), Instant.ofEpochMilli(rs.getLong(4))),
                        pipeline)
                .stream()
                .collect(Collectors.toMap(Told::cause, told -> told));
    }

    public void put(Told told) {
        forget(told.cause());
        sql.update(
                "INSERT INTO alert (pipeline, cause, message, serial, at) VALUES (?, ?, ?, ?, ?)",
                pipeline,
                told.cause(),
                told.text(),
                told.serial(),
                told.at().toEpochMilli());
    }

    public void forget(String cause) {
        sql.update("DELETE FROM alert WHERE pipeline = ? AND cause = ?", pipeline, cause);
    }
}
