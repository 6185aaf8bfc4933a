package dev.camelia.source.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.jdbc.Dialect;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** @param number its place in the result, from 1 */
record Column(int number, String name, ColumnType type, Dialect dialect) {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,65}(\\.\\d{1,65})?");
    private static final Pattern HEX = Pattern.compile("([0-9a-f]{2})+");
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** A value that has no JSON form. */
    static final class Unreadable extends RuntimeException {
        Unreadable(String what) {
            super(what, null, false, false);
        }
    }

    String in(String alias) {
        return alias + "." + dialect.quote(name);
    }

    Column at(int otherNumber) {
        return new Column(otherNumber, name, type, dialect);
    }

    /** The value as the database prints it. */
    @Nullable
    String text(ResultSet row) throws SQLException {
        String text = row.getString(number);
        if (text == null || !isShiftedByDriver() || !ColumnType.isOnCalendar(text)) {
            return text;
        }
        Instant moment = row.getTimestamp(number, GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC)))
                .toInstant();
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME
                .format(moment.atZone(ZoneOffset.UTC))
                .replace('T', ' ');
    }

    /** MariaDB's driver prints a time through this machine's zone, which lacks an hour each spring. */
    private boolean isShiftedByDriver() {
        return dialect == Dialect.MYSQL && type.isDated() && type != ColumnType.DATE;
    }

    JsonNode value(ResultSet row) throws SQLException {
        if (isShiftedByDriver()) {
            return type.calendar(Objects.requireNonNullElse(text(row), ""));
        }
        try {
            return dialect == Dialect.SQLITE ? type.readLoose(row, number) : type.read(row, number);
        } catch (UncheckedIOException e) {
            throw new Unreadable(
                    "its column " + Text.quote(name) + " is not JSON, or is nested deeper than " + Json.MAX_DEPTH);
        }
    }

    /** The value as a unit's key; empty for null. */
    String key(ResultSet row) throws SQLException {
        if (type == ColumnType.TEXT && dialect != Dialect.SQLITE) {
            return Objects.requireNonNullElse(row.getString(number), "");
        }
        Object raw = row.getObject(number);
        if (raw == null) {
            return "";
        }
        if (raw instanceof byte[] || (type == ColumnType.BYTES && dialect != Dialect.SQLITE)) {
            return HexFormat.of().formatHex(row.getBytes(number));
        }
        if (raw instanceof BigDecimal || raw instanceof Double) {
            return new BigDecimal(raw.toString()).toPlainString();
        }
        return type == ColumnType.PADDED ? raw.toString().stripTrailing() : raw.toString();
    }

    /** SQL and its parameters. */
    record Condition(String sql, List<Object> parameters) {}

    /** That the column has one of the keys. PostgreSQL gets them as one array, so that it plans the query only once. */
    Condition isAmong(String alias, Collection<String> keys) {
        List<Object> values = parameters(keys);
        if (dialect == Dialect.POSTGRESQL && values.stream().allMatch(String.class::isInstance)) {
            // As a literal, which takes the column's type.
            StringJoiner array = new StringJoiner(",", "{", "}");
            values.forEach(value ->
                    array.add('"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"'));
            return new Condition(in(alias) + " = ANY(?)", List.of(array.toString()));
        }
        if (dialect == Dialect.POSTGRESQL && values.stream().allMatch(Long.class::isInstance)) {
            return new Condition(
                    in(alias) + " = ANY(CAST(? AS bigint[]))",
                    List.of(values.stream().map(Object::toString).collect(Collectors.joining(",", "{", "}"))));
        }
        return new Condition(in(alias) + " IN " + Queries.parameters(values.size()), values);
    }

    /** The parameters that find these keys through an index. A key that this column cannot hold has none. */
    List<Object> parameters(Collection<String> keys) {
        // In SQLite any column can hold any type, and 1 does not always equal '1'.
        boolean loose = dialect == Dialect.SQLITE;
        List<Object> parameters = new ArrayList<>();
        for (String key : keys) {
            if ((loose || type.isExactNumber()) && NUMBER.matcher(key).matches()) {
                parameters.add(number(new BigDecimal(key), loose));
            }
            if ((loose || type == ColumnType.BYTES) && HEX.matcher(key).matches()) {
                parameters.add(HexFormat.of().parseHex(key));
            }
            if (loose
                    || type.isText()
                    || (type == ColumnType.UUID && UUID_TEXT.matcher(key).matches())) {
                parameters.add(key);
            }
        }
        return parameters;
    }

    private static Object number(BigDecimal number, boolean loose) {
        if (number.scale() == 0 && number.toBigInteger().bitLength() < Long.SIZE) {
            return number.longValue();
        }
        return loose ? (Object) number.doubleValue() : number;
    }
}
