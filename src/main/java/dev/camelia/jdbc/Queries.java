package dev.camelia.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** SELECTs with {@code ?} parameters. Whatever goes wrong is thrown as a {@link ReadFailure}. */
public interface Queries {
    interface RowMapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    Dialect dialect();

    /**
     * Hands the unread result to the mapper, which calls {@code next()} itself. Rows arrive as they are read, and the
     * connection is busy meanwhile, so the mapper should not query.
     */
    <T> T query(String sql, RowMapper<T> result, Object... args);

    /** Streams any number of rows. The handler should not query. */
    default void each(String sql, RowHandler handler, Object... args) {
        query(
                sql,
                rows -> {
                    while (rows.next()) {
                        handler.handle(rows);
                    }
                    return true;
                },
                args);
    }

    default <T> List<T> list(String sql, RowMapper<T> mapper, Object... args) {
        List<T> all = new ArrayList<>();
        each(sql, row -> all.add(mapper.map(row)), args);
        return all;
    }

    /** Empty if there is no row, or the mapper gives null. */
    default <T> Optional<T> first(String sql, RowMapper<T> mapper, Object... args) {
        return query(sql, rows -> rows.next() ? Optional.ofNullable(mapper.map(rows)) : Optional.empty(), args);
    }

    /** Zero if there is no row or the value is null. */
    default long number(String sql, Object... args) {
        return first(sql, row -> row.getLong(1), args).orElse(0L);
    }

    /** {@code (1,2,3)}, to follow {@code IN}. Without numbers it matches nothing. */
    static String in(Collection<? extends Number> numbers) {
        return numbers.isEmpty()
                ? "(NULL)"
                : numbers.stream().map(Object::toString).collect(Collectors.joining(",", "(", ")"));
    }

    /** {@code (?,?,?)}, to follow {@code IN}. Without parameters it matches nothing. */
    static String parameters(int count) {
        return count == 0 ? "(NULL)" : "(?" + ",?".repeat(count - 1) + ")";
    }
}
