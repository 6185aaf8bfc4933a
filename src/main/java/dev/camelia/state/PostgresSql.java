package dev.camelia.state;

import java.sql.Connection;
import java.util.Collection;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.support.SqlArrayValue;

/** Statements inside one transaction on PostgreSQL, where other pipelines write at the same time. */
final class PostgresSql extends Sql {
    private final long pipeline;

    PostgresSql(Connection connection, long pipeline) {
        super(connection);
        this.pipeline = pipeline;
    }

    /** One look-up for each key. Given a list, the planner may prefer to read a whole index and filter it. */
    @Override
    void eachIn(String sql, Collection<?> keys, RowCallbackHandler handler, Object... args) {
        if (!keys.isEmpty()) {
            each(
                    "SELECT found.* FROM unnest(?) sought, LATERAL (" + sql.replace("IN (*)", "= sought")
                            + " OFFSET 0) found",
                    handler,
                    Stream.concat(Stream.of(array(keys)), Stream.of(args)).toArray());
        }
    }

    @Override
    void updateEach(String sql, Collection<String> keys) {
        update(sql.replace("?", "unnest(?)"), array(keys));
    }

    @Override
    int deleteEach(String sql, Collection<String> keys) {
        return IntStream.of(batch(sql + " = ?", keys, (ps, key) -> ps.setString(1, key)))
                .sum();
    }

    private static SqlArrayValue array(Collection<?> keys) {
        return new SqlArrayValue(
                keys.iterator().next() instanceof Number ? "bigint" : "text",
                keys.stream().distinct().toArray());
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
