package dev.camelia.state;

import com.zaxxer.hikari.HikariDataSource;
import dev.camelia.model.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.flywaydb.core.api.FlywayException;
import org.springframework.dao.DataAccessException;
import org.sqlite.SQLiteOpenMode;

/** State in a folder: many readers, and one writer at a time. */
final class SqliteBackend extends Backend {
    static final String FILE = "state.db";

    private static final Map<String, String> WORDS =
            Map.of("number", "INTEGER", "key", "TEXT", "bytes", "BLOB", "clustered", "WITHOUT ROWID");

    private final Path folder;
    private final String url;
    private final HikariDataSource readers;
    private final HikariDataSource writer;
    // Fair, so that a bulk load's endless transactions let a price change through between them.
    private final ReentrantLock writing = new ReentrantLock(true);
    // Only one bulk write at a time queues for that lock, so an ordinary one waits for at most one of them.
    private final ReentrantLock bulkTurn = new ReentrantLock(true);
    private final Checkpoints checkpoints;
    private final boolean durable;
    private final BodyFolder bodies;

    SqliteBackend(Path folder, boolean durable) {
        this.folder = folder;
        this.durable = durable;
        bodies = new BodyFolder(folder, durable);
        url = urlOf(folder);
        try {
            migrate(Files.createDirectories(folder), url);
        } catch (IOException | SQLException | FlywayException | DataAccessException e) {
            throw unusable(e);
        }
        readers = pool("state-read", 16, Map.of("cache_size", "-4096", "synchronous", durable ? "FULL" : "OFF"));
        writer = pool(
                "state-write",
                1,
                Map.of(
                        "temp_store",
                        "MEMORY",
                        "transaction_mode",
                        "IMMEDIATE",
                        "synchronous",
                        durable ? "FULL" : "OFF",
                        "cache_size",
                        "-32768"));
        writer.setConnectionInitSql("PRAGMA wal_autocheckpoint = 0");
        checkpoints = new Checkpoints(folder.resolve(FILE), readers);
    }

    private static synchronized void migrate(Path folder, String url) throws IOException, SQLException {
        // Flyway takes no lock on SQLite, and two commands may start together.
        try (FileChannel lock =
                FileChannel.open(folder.resolve("state.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            lock.lock();
            if (Migrations.areDue(prepare(url), folder)) {
                Migrations.flyway(WORDS).dataSource(url, null, null).load().migrate();
            }
        }
    }

    /** Sets what the file itself remembers, and returns its format. */
    private static long prepare(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url + "?busy_timeout=60000")) {
            Sql sql = new Sql(connection);
            sql.update("PRAGMA page_size = 16384");
            sql.list("PRAGMA journal_mode = WAL", row -> true);
            return sql.exists("SELECT 1 FROM sqlite_master WHERE name = ?", Migrations.HISTORY)
                    ? Migrations.format(sql)
                    : 0;
        }
    }

    @Override
    <T> T read(long pipeline, Function<Sql, T> work) {
        return transaction(readers, connection -> work.apply(new Sql(connection)));
    }

    @Override
    <T> T write(long pipeline, Function<Sql, T> work) {
        checkpoints.catchUpBeyond(Checkpoints.LONGEST_LOG_BYTES);
        return write("FULL", work);
    }

    @Override
    <T> T writeUnsynced(long pipeline, Function<Sql, T> work) {
        checkpoints.catchUpBeyond(Checkpoints.LONGEST_LOG_BYTES);
        return write("NORMAL", work);
    }

    @Override
    <T> T writeBulk(long pipeline, Function<Sql, T> work) {
        bulkTurn.lock();
        try {
            checkpoints.catchUpBeyond(Checkpoints.LONG_LOG_BYTES);
            return write("NORMAL", work);
        } finally {
            bulkTurn.unlock();
        }
    }

    private <T> T write(String synchronous, Function<Sql, T> work) {
        writing.lock();
        try {
            return transaction(
                    writer,
                    durable ? List.of("PRAGMA synchronous = " + synchronous) : List.of(),
                    connection -> work.apply(new Sql(connection)));
        } finally {
            writing.unlock();
            checkpoints.afterWrite();
        }
    }

    /** @param lasting whether the copy must be whole, and survive a power cut */
    void copyInto(Path otherFolder, boolean lasting) {
        // While this earlier snapshot is open, no file that the copy needs is swept away.
        read(snapshot -> {
            for (long pipeline : BodyFiles.pipelines(snapshot)) {
                if (lasting) {
                    new Tables(snapshot, pipeline, bodyFolder()).bodyFiles().check();
                }
            }
            try (Connection connection = readers.getConnection()) {
                new Sql(connection)
                        .update("VACUUM INTO ?", otherFolder.resolve(FILE).toString());
                try (Connection copy = DriverManager.getConnection(urlOf(otherFolder))) {
                    bodies.copyInto(
                            new BodyFolder(otherFolder, lasting),
                            new Sql(copy).list("SELECT id FROM body_file WHERE used > 0", row -> row.getLong(1)));
                }
            } catch (IOException | SQLException e) {
                throw unusable(e);
            }
            return true;
        });
    }

    private static String urlOf(Path folder) {
        return "jdbc:sqlite:" + folder.resolve(FILE).toUri();
    }

    @Override
    Optional<BodyFolder> bodyFolder() {
        return Optional.of(bodies);
    }

    @Override
    boolean sweepBodyFolder() {
        // Listed before the rows are read, since a new file's row comes first.
        List<Long> unused = new ArrayList<>(bodies.ids());
        List<Long> used =
                unused.isEmpty() ? List.of() : read(sql -> sql.list("SELECT id FROM body_file", row -> row.getLong(1)));
        unused.removeAll(used);
        if (!unused.isEmpty() && !checkpoints.moveAll()) {
            return false;
        }
        bodies.keepOpenOnly(used);
        return unused.stream().allMatch(bodies::delete);
    }

    /** Beside the state, because /tmp is often memory. */
    @Override
    Path scratch() {
        return folder.resolve("scratch");
    }

    @Override
    Failure unusable(Throwable reason) {
        return Database.unusable(folder, reason);
    }

    private HikariDataSource pool(String name, int size, Map<String, String> settings) {
        HikariDataSource pool = new HikariDataSource();
        pool.setPoolName(name);
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(1);
        pool.setConnectionTimeout(Duration.ofMinutes(2).toMillis());
        pool.addDataSourceProperty("busy_timeout", "60000");
        // The driver already lets only one thread at a time use a connection.
        pool.addDataSourceProperty(
                "open_mode",
                Integer.toString(SQLiteOpenMode.READWRITE.flag
                        | SQLiteOpenMode.CREATE.flag
                        | SQLiteOpenMode.OPEN_URI.flag
                        | SQLiteOpenMode.NOMUTEX.flag));
        pool.addDataSourceProperty("journal_size_limit", Long.toString(Checkpoints.SHORT_LOG_BYTES));
        pool.addDataSourceProperty("jdbc.get_generated_keys", "false");
        settings.forEach(pool::addDataSourceProperty);
        return pool;
    }

    @Override
    public void close() {
        checkpoints.close();
        readers.close();
        writer.close();
        bodies.keepOpenOnly(List.of());
    }
}
