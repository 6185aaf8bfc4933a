package dev.camelia.state;

import java.time.Instant;
import java.util.Optional;

/** The right to send for a pipeline. */
public final class Leases {
    public record Holder(String owner, Instant until) {}

    private final Sql sql;
    private final long pipeline;

    Leases(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public Optional<Holder> holder() {
        return sql.first(
                "SELECT lease_owner, lease_until FROM pipeline WHERE id = ? AND lease_owner IS NOT NULL",
                rs -> new Holder(rs.getString(1), Instant.ofEpochMilli(rs.getLong(2))),
                pipeline);
    }

    /** Returns the new epoch. */
    public long take(String owner, Instant until) {
        return sql.number(
                "UPDATE pipeline SET lease_owner = ?, lease_until = ?, lease_epoch = lease_epoch + 1 WHERE id = ?"
                        + " RETURNING lease_epoch",
                owner,
                until.toEpochMilli(),
                pipeline);
    }

    public boolean renew(long epoch, Instant until) {
        return sql.update(
                        "UPDATE pipeline SET lease_until = ? WHERE id = ? AND lease_epoch = ?",
                        until.toEpochMilli(),
                        pipeline,
                        epoch)
                > 0;
    }

    /** Also ends the epoch, so that a straggling thread of the old holder writes nothing more. */
    public void release(long epoch) {
        sql.update(
                "UPDATE pipeline SET lease_owner = NULL, lease_epoch = lease_epoch + 1 WHERE id = ? AND lease_epoch = ?",
                pipeline,
                epoch);
    }
}
