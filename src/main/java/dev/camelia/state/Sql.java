package dev.camelia.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.model.Json;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.ParameterizedPreparedStatementSetter;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.RowCallbackHandler;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import org.springframework.util.function.SingletonSupplier;

/** Statements inside one transaction. */
sealed class Sql permits PostgresSql {
    private static final int KEYS_A_STATEMENT = 500;
    private static final int KEYS_WORTH_A_RANGE = 30;
    private static final int ROWS_A_STATEMENT = 64;

    private final JdbcTemplate jdbc;

    interface RowSetter<T> {
        /** @param before how many parameters belong to earlier rows */
        void set(PreparedStatement statement, int before, T item) throws SQLException;
    }

    interface Values<T> {
        @Nullable
        Object[] of(T item);
    }

    interface KeyedRow {
        void read(String key, ResultSet row) throws SQLException;
    }

    interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    Sql(Connection connection) {
        jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, false));
        jdbc.setFetchSize(KEYS_A_STATEMENT);
    }

    int update(String sql, @Nullable Object... args) {
        return jdbc.update(sql, args);
    }

    <T> List<T> list(String sql, Row<T> row, Object... args) {
        RowMapper<T> mapper = (rs, n) -> row.read(rs);
        return jdbc.query(sql, mapper, args);
    }

    <T> Optional<T> first(String sql, Row<T> row, Object... args) {
        return list(sql, row, args).stream().findFirst();
    }

    /** Zero if there is no row or the value is null. */
    long number(String sql, Object... args) {
        return first(sql, rs -> rs.getLong(1), args).orElse(0L);
    }

    boolean exists(String sql, Object... args) {
        return first(sql + " LIMIT 1", rs -> true, args).isPresent();
    }

    /** For a reader that may stop before the last row. */
    <T> T query(String sql, ResultSetExtractor<T> reader, Object... args) {
        return requireNonNull(jdbc.query(sql, reader, args));
    }

    void each(String sql, RowCallbackHandler handler, Object... args) {
        jdbc.query(sql, handler, args);
    }

    /** Runs a query for many keys. They stand for {@code (*)}, which follows every other parameter. */
    void eachIn(String sql, Collection<?> keys, RowCallbackHandler handler, Object... args) {
        List<?> all = List.copyOf(keys);
        for (int from = 0; from < all.size(); from += KEYS_A_STATEMENT) {
            List<?> page = all.subList(from, Math.min(all.size(), from + KEYS_A_STATEMENT));
            List<Object> parameters = new ArrayList<>(Arrays.asList(args));
            parameters.addAll(page);
            each(sql.replace("(*)", "(?" + ",?".repeat(page.size() - 1) + ")"), handler, parameters.toArray());
        }
    }

    /**
     * The same for text keys that often lie side by side, as those of a pass do. Their range is read for as long as it
     * holds nothing else, which saves a look-up for each.
     *
     * @param sql selects the key first, and is ordered by it
     */
    void eachOf(String sql, Collection<String> keys, KeyedRow handler, Object... args) {
        // In a first load the range is empty, and this is never needed.
        Supplier<Set<String>> wanted = SingletonSupplier.of(() -> new HashSet<>(keys));
        if (keys.size() >= KEYS_WORTH_A_RANGE) {
            ResultSetExtractor<Optional<String>> untilAStranger = rows -> {
                while (rows.next()) {
                    String key = text(rows, 1);
                    if (!wanted.get().contains(key)) {
                        return Optional.of(key);
                    }
                    handler.read(key, rows);
                }
                return Optional.empty();
            };
            Optional<String> stranger = query(
                    sql.replace("IN (*)", "BETWEEN ? AND ?"),
                    untilAStranger,
                    Stream.concat(
                                    Stream.of(args),
                                    Stream.of(Collections.min(keys, Sql::compare), Collections.max(keys, Sql::compare)))
                            .toArray());
            if (stranger.isEmpty()) {
                return;
            }
            wanted.get().removeIf(key -> compare(key, stranger.get()) < 0);
        }
        eachIn(sql, wanted.get(), row -> handler.read(text(row, 1), row), args);
    }

    /** By code points, which is the order of their UTF-8 bytes. */
    private static int compare(String a, String b) {
        int same = 0;
        int shorter = Math.min(a.length(), b.length());
        while (same < shorter && a.charAt(same) == b.charAt(same)) {
            same++;
        }
        return same == shorter ? a.length() - b.length() : a.codePointAt(same) - b.codePointAt(same);
    }

    /** Returns how many rows each item changed. */
    <T> int[] batch(String sql, Collection<T> items, ParameterizedPreparedStatementSetter<T> setter) {
        return items.isEmpty() ? new int[0] : jdbc.batchUpdate(sql, items, items.size(), setter)[0];
    }

    /**
     * Inserts many rows a statement, which saves a quarter of the time.
     *
     * @param sql has {@code (*)} where the rows go
     * @param row the values of one, in brackets
     */
    <T> void insert(String sql, String row, List<T> items, RowSetter<T> setter) {
        int width = (int) row.chars().filter(c -> c == '?').count();
        for (int from = 0; from < items.size(); ) {
            int rows = items.size() - from < ROWS_A_STATEMENT ? 1 : ROWS_A_STATEMENT;
            List<Integer> starts = new ArrayList<>();
            for (; from + rows <= items.size(); from += rows) {
                starts.add(from);
            }
            batch(sql.replace("(*)", row + ("," + row).repeat(rows - 1)), starts, (ps, start) -> {
                for (int i = 0; i < rows; i++) {
                    setter.set(ps, i * width, items.get(start + i));
                }
            });
        }
    }

    /**
     * Inserts rows of which none can exist yet, in the quickest way that the database has.
     *
     * @param same columns of numbers that all rows share
     * @param values for the other columns: each a {@link Long}, a text, bytes or null
     */
    <T> void append(String table, Map<String, Long> same, List<String> columns, List<T> items, Values<T> values) {
        insert(
                "INSERT INTO " + columnsOf(table, same, columns) + " VALUES (*)",
                Stream.concat(
                                same.values().stream().map(String::valueOf),
                                columns.stream().map(column -> "?"))
                        .collect(Collectors.joining(", ", "(", ")")),
                items,
                (ps, before, item) -> bind(ps, before, values.of(item)));
    }

    static void bind(PreparedStatement statement, int before, @Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(before + i + 1, values[i]);
        }
    }

    static String columnsOf(String table, Map<String, Long> same, List<String> columns) {
        return Stream.concat(same.keySet().stream(), columns.stream())
                .collect(Collectors.joining(", ", table + " (", ")"));
    }

    final void onConnection(ConnectionCallback<?> work) {
        jdbc.execute(work);
    }

    /** The tables that have a number of this name, so that a new table cannot be forgotten. */
    List<String> tablesWith(String column) {
        List<String> tables = new ArrayList<>();
        jdbc.execute((Connection connection) -> {
            try (ResultSet columns = connection.getMetaData().getColumns(null, connection.getSchema(), "%", column)) {
                while (columns.next()) {
                    if (columns.getString("TYPE_NAME").toUpperCase(Locale.ROOT).contains("INT")) {
                        tables.add(columns.getString("TABLE_NAME"));
                    }
                }
            }
            return tables;
        });
        return tables;
    }

    /** Reserves numbers that are never given again, and returns the first. */
    long reserve(String counter, int count) {
        return number(
                        "INSERT INTO counter (name, last) VALUES (?, ?) ON CONFLICT (name)"
                                + " DO UPDATE SET last = counter.last + excluded.last RETURNING last",
                        counter,
                        count)
                - count
                + 1;
    }

    /** No number that this pipeline has reserved is higher, and every later one is. */
    long lastReserved(String counter) {
        return number("SELECT last FROM counter WHERE name = ?", counter);
    }

    /** Runs an {@code INSERT ... SELECT} for one key or more, which stand for the one parameter in its select list. It has a {@code WHERE TRUE}. */
    void updateEach(String sql, Collection<String> keys) {
        // One statement for all, since SQLite journals each page that a statement of this kind touches.
        update(sql.replace("?", "value").replace(" WHERE TRUE", " FROM json_each(?) WHERE TRUE"), asJson(keys));
    }

    /** Runs a {@code DELETE} that ends with the column which holds the keys. Returns how many rows went. */
    int deleteEach(String sql, Collection<String> keys) {
        return update(sql + " IN (SELECT value FROM json_each(?))", asJson(keys));
    }

    private static String asJson(Collection<String> keys) {
        ArrayNode list = Json.array();
        keys.forEach(list::add);
        return list.toString();
    }

    /** A text column that is never null. Both drivers give its UTF-8, and SQLite's does that in a third of the time. */
    static String text(ResultSet row, int column) throws SQLException {
        return new String(row.getBytes(column), UTF_8);
    }

    static Optional<Instant> instant(ResultSet row, int column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
    }
}
