package dev.camelia.source.sql;

import dev.camelia.jdbc.Dialect;
import dev.camelia.jdbc.Queries;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A timestamp or version column. Its values travel as the database's own text, and only the database compares them.
 *
 * @param from the rows that have it, under {@code alias}, beside the query under {@code q}
 */
record Stamp(Column id, String from, String alias, Column column) {
    static Stamp of(Shape shape, String column) {
        return new Stamp(shape.id(), shape.query().as("q"), "q", shape.columns().named("updated-at", column));
    }

    static Stamp of(Shape shape, String field, String column) {
        ChildList child = shape.children().stream()
                .filter(list -> list.field().equals(field))
                .findFirst()
                .orElseThrow();
        return new Stamp(shape.id(), child.joinedTo(shape), "c", child.columns().named("updated-at", column));
    }

    /** Empty without rows. */
    Optional<String> highest(Queries db, Instant now) {
        return select(db, Optional.empty(), now, " DESC", 1).stream()
                .map(Row::value)
                .findFirst();
    }

    /** An id, and the value that one of its rows has. */
    record Row(String key, String value) {}

    /** In rising order. */
    List<Row> above(Queries db, Optional<String> floor, Instant now, int limit) {
        return select(db, floor, now, "", limit);
    }

    private List<Row> select(Queries db, Optional<String> floor, Instant now, String direction, int limit) {
        String value = column.in(alias);
        // A date beyond every time zone is a typing error, and would hide all changes until then.
        Optional<String> ceiling = Optional.of(
                        LocalDate.ofInstant(now, ZoneOffset.UTC).plusDays(2) + " 00:00:00")
                .filter(day -> column.type().isDated());
        return db.list(
                "SELECT " + id.in("q") + ", " + value + " FROM " + from + " WHERE " + value
                        + (floor.isPresent() ? " > ?" : " IS NOT NULL")
                        + (ceiling.isPresent() ? " AND " + value + " < ?" : "")
                        + " ORDER BY " + value + direction + db.dialect().limit(limit),
                this::row,
                Stream.concat(floor.stream(), ceiling.stream())
                        .map(this::parameter)
                        .toArray());
    }

    boolean reaches(Queries db, String floor) {
        String value = column.in(alias);
        return db.first(
                        "SELECT 1 FROM " + from + " WHERE " + value + " >= ? ORDER BY " + value
                                + db.dialect().limit(1),
                        row -> true,
                        parameter(floor))
                .isPresent();
    }

    private Row row(ResultSet row) throws SQLException {
        return new Row(
                id.at(1).key(row), Objects.requireNonNullElse(column.at(2).text(row), ""));
    }

    private Object parameter(String text) {
        if (column.type().isExactNumber() || column.dialect() == Dialect.SQLITE) {
            return column.parameters(List.of(text)).get(0);
        }
        return column.dialect() == Dialect.OTHER && column.type() == ColumnType.LOCAL_TIMESTAMP
                ? Timestamp.valueOf(text)
                : text;
    }
}
