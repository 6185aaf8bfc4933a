package dev.camelia.state;

import java.sql.Connection;

/** Statements inside one transaction on PostgreSQL, where other pipelines write at the same time. */
final class PostgresSql extends Sql {
    private final long pipeline;

    PostgresSql(Connection connection, long pipeline) {
        super(connection);
        this.pipeline = pipeline;
    }

    @Override
    boolean takesArrays() {
        return true;
    }

    /** The numbers come from a sequence and the counter is the pipeline's own, since a shared row would be a lock. */
    @Override
    long reserve(String counter, int count) {
        return number(
                        "INSERT INTO counter (name, last) VALUES (?, reserve(?)) ON CONFLICT (name)"
                                + " DO UPDATE SET last = excluded.last RETURNING last",
                        counter + "/" + pipeline,
                        count)
                - count
                + 1;
    }

    /** A counter without a pipeline was imported from SQLite. */
    @Override
    long lastReserved(String counter) {
        return number("SELECT MAX(last) FROM counter WHERE name IN (?, ?)", counter, counter + "/" + pipeline);
    }
}
