package dev.camelia.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.source.sfcc.export.Values;
import java.io.DataOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.PGCopyOutputStream;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.support.SqlArrayValue;

/** Statements inside one transaction on PostgreSQL, where other pipelines write at the same time. */
final class PostgresSql extends Sql {
    private static final byte[] COPY_HEADER = "PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0".getBytes(ISO_8859_1);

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

    /** By COPY in its binary format: a header, then for each row its number of fields, and each with its length. */
    @Override
    <T> void append(String table, Map<String, Long> same, List<String> columns, List<T> items, Values<T> values) {
        if (items.isEmpty()) {
            return;
        }
        onConnection(connection -> {
            try (DataOutputStream out = new DataOutputStream(new PGCopyOutputStream(
                    connection.unwrap(PGConnection.class),
                    "COPY " + columnsOf(table, same, columns) + " FROM STDIN (FORMAT binary)"))) {
                out.write(COPY_HEADER);
                for (T item : items) {
                    out.writeShort(same.size() + columns.size());
                    for (Long value : same.values()) {
                        write(value, out);
                    }
                    for (Object value : values.of(item)) {
                        write(value, out);
                    }
                }
                out.writeShort(-1);
            } catch (IOException e) {
                throw e.getCause() instanceof SQLException refusal ? refusal : new SQLException(e);
            }
            return true;
        });
    }

    private static void write(@Nullable Object value, DataOutputStream out) throws IOException {
        if (value == null) {
            out.writeInt(-1);
        } else if (value instanceof Long number) {
            out.writeInt(Long.BYTES);
            out.writeLong(number);
        } else {
            byte[] bytes = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
            out.writeInt(bytes.length);
            out.write(bytes);
        }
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
