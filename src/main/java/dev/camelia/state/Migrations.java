package dev.camelia.state;

import dev.camelia.model.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings the schema up to date. */
final class Migrations {
    /** The newest migration. Knowing it spares every ordinary start the cost of loading Flyway. */
    static final int VERSION = 1;

    private static final Map<String, String> SQLITE =
            Map.of("number", "INTEGER", "key", "TEXT", "bytes", "BLOB", "clustered", "WITHOUT ROWID");

    private Migrations() {}

    static synchronized void apply(String url, Path folder) {
        // Flyway takes no lock on SQLite, and two commands may start together.
        try (FileChannel lock =
                FileChannel.open(folder.resolve("state.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            long found = prepare(url);
            if (found > VERSION) {
                throw new Failure(
                        "the state in " + folder + " has format " + found + ", and this release knows " + VERSION,
                        "Run the newer release that wrote it.");
            }
            if (found < VERSION) {
                Flyway.configure(Migrations.class.getClassLoader())
                        .dataSource(url, null, null)
                        .placeholders(SQLITE)
                        .load()
                        .migrate();
            }
        } catch (IOException | SQLException | FlywayException e) {
            throw Database.unusable(folder, e);
        }
    }

    /** Sets what the file itself remembers, and returns its format. */
    private static long prepare(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url + "?busy_timeout=60000");
                var statement = connection.createStatement()) {
            statement.execute("PRAGMA page_size = 16384");
            statement.execute("PRAGMA journal_mode = WAL");
            try (ResultSet table = statement.executeQuery("PRAGMA table_info(flyway_schema_history)")) {
                if (!table.next()) {
                    return 0;
                }
            }
            try (ResultSet version = statement.executeQuery(
                    "SELECT MAX(CAST(version AS INTEGER)) FROM flyway_schema_history WHERE success")) {
                return version.next() ? version.getLong(1) : 0;
            }
        }
    }
}
