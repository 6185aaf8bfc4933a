package dev.camelia.jdbc;

import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;

/** A query that gave no answer. It does not keep the driver's exception, whose text may hold a password. */
public final class ReadFailure extends Failure {
    public enum Kind {
        UNREACHABLE("cannot be reached", "Check that the server runs and that url names it. It will be tried again."),
        LOGIN("refused the login", "Check user and password, and that this user may connect from this machine."),
        ENCRYPTION(
                "takes a password only if it is encrypted",
                "End url with ?sslMode=trust, or with ?allowPublicKeyRetrieval=true if the server has no TLS."),
        NO_DATABASE("does not exist", "Check the database's name in url."),
        DENIED("denied a query", "Grant SELECT on that table to this user."),
        NO_TABLE("lacks a table", "Check the table's name, and that url names the right database."),
        NO_COLUMN("lacks a column", "Check the column's name."),
        TIMEOUT("took too long", "Add an index for the query, or raise timeout. It will be tried again."),
        WRITE("was asked to write", "Use a query that only reads."),
        OTHER("refused a query", "Run the query in the database's own client to see what is wrong.");

        private final String what;
        private final String remedy;

        Kind(String what, String remedy) {
            this.what = what;
            this.remedy = remedy;
        }
    }

    private final Kind kind;

    private ReadFailure(Kind kind, Login login, String detail) {
        super("the database " + login + " " + kind.what + ": " + detail, kind.remedy);
        this.kind = kind;
    }

    static ReadFailure of(SQLException thrown, Login login) {
        // The connection's number would make every repeat of one trouble look new.
        String message = String.valueOf(thrown.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", "");
        Dialect dialect = Dialect.of(login.url());
        Kind kind = dialect == Dialect.SQLITE ? ofSqlite(message) : ofState(thrown, dialect);
        return new ReadFailure(kind, login, Text.shorten(login.scrub(message).replaceAll("\\s+", " "), 400));
    }

    public Kind kind() {
        return kind;
    }

    /** The driver has no code for this. */
    static boolean wantsEncryption(SQLException thrown) {
        return String.valueOf(thrown.getMessage()).contains("RSA public key is not available");
    }

    private static Kind ofState(SQLException thrown, Dialect dialect) {
        if (wantsEncryption(thrown) || String.valueOf(thrown.getMessage()).contains("ssl not enabled in the server")) {
            return Kind.ENCRYPTION;
        }
        String state = String.valueOf(thrown.getSQLState());
        int mysqlCode = dialect == Dialect.MYSQL ? thrown.getErrorCode() : 0;
        return switch (mysqlCode) {
            case 1049 -> Kind.NO_DATABASE;
            case 1044, 1142, 1143, 1227 -> Kind.DENIED;
            case 1205, 1969, 3024 -> Kind.TIMEOUT;
            case 1053, 1927 -> Kind.UNREACHABLE;
            default ->
                switch (state) {
                    case "3D000" -> Kind.NO_DATABASE;
                    case "42501" -> Kind.DENIED;
                    case "42S02", "42P01" -> Kind.NO_TABLE;
                    case "42S22", "42703" -> Kind.NO_COLUMN;
                    case "57014" -> Kind.TIMEOUT;
                    case "25006" -> Kind.WRITE;
                    default -> {
                        if (state.startsWith("08") || state.startsWith("57P") || state.startsWith("53")) {
                            yield Kind.UNREACHABLE;
                        }
                        if (state.startsWith("28")) {
                            yield Kind.LOGIN;
                        }
                        yield thrown instanceof SQLTimeoutException ? Kind.TIMEOUT : Kind.OTHER;
                    }
                };
        };
    }

    private static Kind ofSqlite(String message) {
        if (message.contains("no such table")) {
            return Kind.NO_TABLE;
        }
        if (message.contains("no such column")) {
            return Kind.NO_COLUMN;
        }
        if (message.contains("SQLITE_CANTOPEN") || message.contains("does not exist")) {
            return Kind.NO_DATABASE;
        }
        if (message.contains("SQLITE_BUSY") || message.contains("SQLITE_INTERRUPT")) {
            return Kind.TIMEOUT;
        }
        return message.contains("SQLITE_READONLY") ? Kind.WRITE : Kind.OTHER;
    }
}
