package dev.camelia.jdbc;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What differs between the databases that can be read. */
public enum Dialect {
    /** MariaDB too. One driver serves both. */
    MYSQL,
    POSTGRESQL,
    SQLITE,
    /** Whatever a driver from the user's own jar serves; spoken to in standard SQL. */
    OTHER;

    public static Dialect of(String url) {
        if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
            return MYSQL;
        }
        if (url.startsWith("jdbc:postgresql:")) {
            return POSTGRESQL;
        }
        return url.startsWith("jdbc:sqlite:") ? SQLITE : OTHER;
    }

    /** A name as SQL, whatever it holds. */
    public String quote(String name) {
        // SQLite would take an unknown name in double quotes for a text.
        String mark = this == MYSQL || this == SQLITE ? "`" : "\"";
        return mark + name.replace(mark, mark + mark) + mark;
    }

    /** What follows {@code ORDER BY} to end a query after so many rows. */
    public String limit(int rows) {
        return this == OTHER ? " OFFSET 0 ROWS FETCH NEXT " + rows + " ROWS ONLY" : " LIMIT " + rows;
    }

    /** Run on every new connection. */
    List<String> sessionSetup() {
        return switch (this) {
            case MYSQL ->
                List.of(
                        "SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
                        // The default of 1,024 bytes cuts GROUP_CONCAT short without an error.
                        "SET time_zone = '+00:00', group_concat_max_len = 16777216, net_write_timeout = 600");
            case POSTGRESQL ->
                List.of(
                        "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
                        "SET TIME ZONE 'UTC'");
            case SQLITE, OTHER -> List.of();
        };
    }

    /** The driver's settings. The socket outlasts a statement, so that the server is the one to end it. */
    Map<String, String> driverSettings(Duration timeout) {
        Duration silence = timeout.plusSeconds(5);
        return switch (this) {
            case MYSQL ->
                Map.of(
                        "connectTimeout", "10000",
                        "socketTimeout", String.valueOf(silence.toMillis()),
                        "permitMysqlScheme", "true",
                        "allowLocalInfile", "false",
                        "tinyInt1isBit", "false",
                        "yearIsDateType", "false");
            case POSTGRESQL ->
                Map.of(
                        "connectTimeout", "10",
                        "socketTimeout", String.valueOf(silence.toSeconds()),
                        "ApplicationName", "camelia",
                        // Text is then compared as whatever its column is: a UUID, an enum, a timestamp.
                        "stringtype", "unspecified",
                        // A prepared statement would change to binary values, which print differently.
                        "binaryTransfer", "false");
            // Read-only, so that a mistyped path is an error and not a new, empty database.
            case SQLITE -> Map.of("open_mode", "65", "busy_timeout", String.valueOf(timeout.toMillis()));
            case OTHER -> Map.of();
        };
    }
}
