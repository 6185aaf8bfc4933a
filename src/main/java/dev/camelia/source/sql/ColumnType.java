package dev.camelia.source.sql;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.camelia.jdbc.Dialect;
import dev.camelia.model.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How an SQL type becomes JSON. No result depends on this machine's time zone or locale. */
enum ColumnType {
    TEXT,
    /** {@code CHAR(n)}, whose trailing spaces mean nothing. */
    PADDED,
    UUID,
    INTEGER,
    DECIMAL,
    FLOATING,
    MONEY,
    BOOLEAN,
    /** MySQL's {@code BOOLEAN}, which can hold other numbers too. */
    FLAG,
    DATE,
    LOCAL_TIMESTAMP,
    /** MySQL's {@code TIMESTAMP}: an instant, shown in the session's zone, which is UTC. */
    UTC_TIMESTAMP,
    ZONED_TIMESTAMP,
    BYTES,
    JSON,
    MAP,
    ARRAY;

    private static final JsonNodeFactory NODES = Json.MAPPER.getNodeFactory();
    private static final Pattern CALENDAR_DAY = Pattern.compile("\\d{4}-(?!00)\\d\\d-(?!00)\\d\\d.*");

    private static final Pattern PADDING = Pattern.compile("(?:(\\.\\d*[1-9])|\\.)0*(?!\\d)");

    static ColumnType of(ResultSetMetaData meta, int column, Dialect dialect) throws SQLException {
        String name = String.valueOf(meta.getColumnTypeName(column)).toLowerCase(Locale.ROOT);
        return switch (name) {
            case "json", "jsonb" -> JSON;
            case "uuid" -> UUID;
            case "hstore" -> MAP;
            case "bool", "boolean" -> dialect == Dialect.MYSQL || dialect == Dialect.SQLITE ? FLAG : BOOLEAN;
            case "money" -> dialect == Dialect.POSTGRESQL ? MONEY : DECIMAL;
            case "timestamptz" -> ZONED_TIMESTAMP;
            case "timestamp" -> dialect == Dialect.MYSQL ? UTC_TIMESTAMP : LOCAL_TIMESTAMP;
            case "datetime" -> LOCAL_TIMESTAMP;
            case "tinyint", "tinyint unsigned" ->
                dialect == Dialect.MYSQL && meta.getPrecision(column) == 1 ? FLAG : INTEGER;
            case "bit" -> meta.getPrecision(column) <= 1 ? BOOLEAN : dialect == Dialect.MYSQL ? INTEGER : TEXT;
            // Its type codes are guesses from the first row.
            default -> dialect == Dialect.SQLITE ? TEXT : of(meta.getColumnType(column));
        };
    }

    private static ColumnType of(int code) {
        return switch (code) {
            case Types.CHAR, Types.NCHAR -> PADDED;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> INTEGER;
            case Types.NUMERIC, Types.DECIMAL -> DECIMAL;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> FLOATING;
            case Types.BOOLEAN, Types.BIT -> BOOLEAN;
            case Types.DATE -> DATE;
            case Types.TIMESTAMP -> LOCAL_TIMESTAMP;
            case Types.TIMESTAMP_WITH_TIMEZONE -> ZONED_TIMESTAMP;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> BYTES;
            case Types.ARRAY -> ARRAY;
            default -> TEXT;
        };
    }

    boolean isText() {
        return this == TEXT || this == PADDED;
    }

    boolean isExactNumber() {
        return this == INTEGER || this == DECIMAL;
    }

    boolean isDated() {
        return this == DATE || this == LOCAL_TIMESTAMP || this == UTC_TIMESTAMP || this == ZONED_TIMESTAMP;
    }

    boolean canBeKey() {
        return isText() || isExactNumber() || this == UUID || this == BYTES;
    }

    JsonNode read(ResultSet row, int column) throws SQLException {
        JsonNode value = switch (this) {
            case INTEGER -> whole(row, column);
            case BOOLEAN -> NODES.booleanNode(row.getBoolean(column));
            case FLAG -> flag(row.getLong(column));
            case ZONED_TIMESTAMP -> instant(row.getObject(column, OffsetDateTime.class));
            case BYTES -> base64(row.getBytes(column));
            case MAP -> Json.MAPPER.valueToTree(row.getObject(column));
            case ARRAY -> array(row.getArray(column));
            default -> {
                String text = row.getString(column);
                yield text == null ? NullNode.instance : fromText(text);
            }
        };
        return this != ARRAY && row.wasNull() ? NullNode.instance : value;
    }

    /** For SQLite, where the value has a type of its own and the column's is a hint. */
    JsonNode readLoose(ResultSet row, int column) throws SQLException {
        Object value = row.getObject(column);
        if (value instanceof String text) {
            return this == JSON || (this == LOCAL_TIMESTAMP && isOnCalendar(text))
                    ? fromText(text)
                    : NODES.textNode(text);
        } else if (value instanceof Double real) {
            return number(real.toString());
        } else if (value instanceof Number whole) {
            return this == FLAG ? flag(whole.longValue()) : NODES.numberNode(whole.longValue());
        }
        return base64((byte[]) value);
    }

    private JsonNode fromText(String text) {
        return switch (this) {
            case PADDED -> NODES.textNode(text.stripTrailing());
            case DECIMAL, FLOATING -> number(text);
            case MONEY -> number(text.replaceAll("[^-.\\d]", ""));
            case JSON -> text.isBlank() ? NullNode.instance : json(text);
            case DATE, LOCAL_TIMESTAMP, UTC_TIMESTAMP -> calendar(text);
            default -> NODES.textNode(text);
        };
    }

    private static JsonNode json(String text) {
        try {
            return Json.MAPPER
                    .reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Zero dates and infinity are on no calendar. */
    static boolean isOnCalendar(String text) {
        return CALENDAR_DAY.matcher(text).matches();
    }

    JsonNode calendar(String text) {
        if (!isOnCalendar(text)) {
            return NullNode.instance;
        }
        // SQLite keeps what was written, so an offset may follow the fraction.
        String trimmed = text.indexOf('.') < 0 ? text : PADDING.matcher(text).replaceFirst("$1");
        return NODES.textNode(trimmed.replaceFirst(" ", "T") + (this == UTC_TIMESTAMP ? "Z" : ""));
    }

    private static JsonNode instant(@Nullable OffsetDateTime time) {
        return time == null || time.getYear() < 1 || time.getYear() > 9999
                ? NullNode.instance
                : NODES.textNode(
                        DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.withOffsetSameInstant(ZoneOffset.UTC)));
    }

    private static JsonNode whole(ResultSet row, int column) throws SQLException {
        return row.getObject(column) instanceof BigInteger big
                ? NODES.numberNode(big)
                : NODES.numberNode(row.getLong(column));
    }

    /** JSON has no NaN and no infinity. */
    private static JsonNode number(String text) {
        return text.equals("NaN") || text.endsWith("Infinity")
                ? NullNode.instance
                : NODES.numberNode(new BigDecimal(text));
    }

    private static JsonNode flag(long value) {
        return value == 0 || value == 1 ? NODES.booleanNode(value == 1) : NODES.numberNode(value);
    }

    private static JsonNode base64(byte @Nullable [] bytes) {
        return bytes == null
                ? NullNode.instance
                : NODES.textNode(Base64.getEncoder().encodeToString(bytes));
    }

    private static JsonNode array(@Nullable Array array) throws SQLException {
        if (array == null) {
            return NullNode.instance;
        }
        ArrayNode list = Json.array();
        // Each element is a row of its index and its value.
        try (ResultSet elements = array.getResultSet()) {
            ColumnType type = of(elements.getMetaData(), 2, Dialect.POSTGRESQL);
            while (elements.next()) {
                list.add(type.read(elements, 2));
            }
        }
        return list;
    }
}
