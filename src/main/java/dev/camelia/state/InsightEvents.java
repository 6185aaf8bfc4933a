package dev.camelia.state;

import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Insights events that wait to be sent, and the orders that have been taken in. */
public final class InsightEvents {
    /** @param at when it happened */
    public record Event(String appId, Instant at, String json) {}

    public record Stored(long id, Event event) {}

    private final Sql sql;
    private final long pipeline;

    InsightEvents(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /** Notes a name, such as an order's, and tells whether it is new. */
    public boolean receive(String name, Instant now) {
        return sql.update(
                        "INSERT INTO insight_receipt (pipeline, name, at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                        pipeline,
                        name,
                        now.toEpochMilli())
                > 0;
    }

    public void forgetReceiptsBefore(Instant limit) {
        sql.update("DELETE FROM insight_receipt WHERE pipeline = ? AND at < ?", pipeline, limit.toEpochMilli());
    }

    public void add(List<Event> events) {
        if (events.isEmpty()) {
            return;
        }
        AtomicLong next = new AtomicLong(sql.reserve("insight", events.size()));
        sql.batch(
                "INSERT INTO insight (id, pipeline, application, at, due, body) VALUES (?, ?, ?, ?, 0, ?)",
                events,
                (row, event) -> {
                    row.setLong(1, next.getAndIncrement());
                    row.setLong(2, pipeline);
                    row.setString(3, event.appId());
                    row.setLong(4, event.at().toEpochMilli());
                    row.setString(5, event.json());
                });
    }

    public List<Stored> due(Instant now, int limit) {
        return sql.list(
                "SELECT id, application, at, body FROM insight WHERE pipeline = ? AND due <= ? ORDER BY due, id LIMIT ?",
                row -> new Stored(
                        row.getLong(1),
                        new Event(row.getString(2), Instant.ofEpochMilli(row.getLong(3)), row.getString(4))),
                pipeline,
                now.toEpochMilli(),
                limit);
    }

    public void remove(List<Stored> events) {
        sql.batch("DELETE FROM insight WHERE id = ?", events, (row, event) -> row.setLong(1, event.id()));
    }

    public void postpone(Stored event, Instant until) {
        sql.update("UPDATE insight SET due = ? WHERE id = ?", until.toEpochMilli(), event.id());
    }
}
