package dev.camelia.state;

import com.zaxxer.hikari.HikariDataSource;
import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;

/** The state database: many readers, each on its own snapshot, and one writer at a time. */
public final class Database implements AutoCloseable {
    private static final String FILE = "state.db";

    private final Path folder;
    private final HikariDataSource readers;
    private final HikariDataSource writer;
    // Fair, so that a bulk load's endless transactions let a price change through between them.
    private final ReentrantLock writing = new ReentrantLock(true);

    private Database(Path folder, String durability) {
        this.folder = folder;
        String url = "jdbc:sqlite:" + folder.resolve(FILE).toUri();
        Migrations.apply(url, folder);
        readers = pool(url, "state-read", 16, Map.of("cache_size", "-4096"));
        writer = pool(
                url,
                "state-write",
                1,
                Map.of("transaction_mode", "IMMEDIATE", "synchronous", durability, "cache_size", "-32768"));
        writer.setConnectionInitSql("PRAGMA wal_autocheckpoint = 4000");
    }

    /** Opens the state in a folder, creating or upgrading it if need be. */
    public static Database open(Path folder) {
        try {
            return new Database(Files.createDirectories(folder), "FULL");
        } catch (IOException e) {
            throw unusable(folder, e);
        }
    }

    public static boolean existsIn(Path folder) {
        return Files.exists(folder.resolve(FILE));
    }

    /** Opens a throw-away copy of a state, which may be in use or absent, in an empty folder. */
    public static Database copy(Path from, Path to) {
        if (existsIn(from)) {
            try (Database original = open(from);
                    Connection connection = original.readers.getConnection()) {
                new Sql(connection).update("VACUUM INTO ?", to.resolve(FILE).toString());
            } catch (SQLException e) {
                throw unusable(from, e);
            }
        }
        Database copy = new Database(to, "OFF");
        copy.write(sql -> sql.update("UPDATE pipeline SET lease_owner = NULL, lease_until = 0"));
        return copy;
    }

    /** The pipeline of this name, which is created if it is new. */
    public PipelineStore pipeline(String name) {
        String find = "SELECT id FROM pipeline WHERE name = ?";
        if (!read(sql -> sql.exists(find, name))) {
            write(sql -> sql.update(
                    "INSERT INTO pipeline (id, name) VALUES (?, ?) ON CONFLICT (name) DO NOTHING",
                    sql.reserve("pipeline", 1),
                    name));
        }
        return new PipelineStore(this, read(sql -> sql.number(find, name)), name, 0);
    }

    public List<String> pipelineNames() {
        return read(sql -> sql.list("SELECT name FROM pipeline ORDER BY name", rs -> rs.getString(1)));
    }

    /** For files that need not survive a restart. It lies beside the state because /tmp is often memory. */
    Path scratch() {
        return folder.resolve("scratch");
    }

    <T> T read(Function<Sql, T> work) {
        return transaction(readers, work);
    }

    <T> T write(Function<Sql, T> work) {
        writing.lock();
        try {
            return transaction(writer, work);
        } finally {
            writing.unlock();
        }
    }

    private <T> T transaction(HikariDataSource pool, Function<Sql, T> work) {
        try (Connection connection = pool.getConnection()) {
            boolean committed = false;
            try {
                connection.setAutoCommit(false);
                T result = work.apply(new Sql(connection));
                // The driver's commit() would begin the next transaction at once, and keep the write lock.
                connection.setAutoCommit(true);
                committed = true;
                return result;
            } finally {
                if (!committed) {
                    pool.evictConnection(connection);
                }
            }
        } catch (SQLException e) {
            throw unusable(folder, e);
        } catch (DataAccessException e) {
            throw unusable(folder, e.getMostSpecificCause());
        }
    }

    private static HikariDataSource pool(String url, String name, int size, Map<String, String> settings) {
        HikariDataSource pool = new HikariDataSource();
        pool.setPoolName(name);
        pool.setJdbcUrl(url);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(1);
        pool.setConnectionTimeout(Duration.ofMinutes(2).toMillis());
        pool.addDataSourceProperty("busy_timeout", "60000");
        pool.addDataSourceProperty("journal_size_limit", "134217728");
        pool.addDataSourceProperty("jdbc.get_generated_keys", "false");
        settings.forEach(pool::addDataSourceProperty);
        return pool;
    }

    /** Whether an exception inside a transaction came from the database, and not from the work that used it. */
    public static boolean isFaultOfItsOwn(Throwable thrown) {
        return thrown instanceof DataAccessException;
    }

    static Failure unusable(Path folder, Throwable reason) {
        return new Failure(
                new Problem(
                        "the state in " + folder + " cannot be used: " + reason.getMessage(),
                        "Check that the folder can be written and that its disk has room."),
                reason);
    }

    @Override
    public void close() {
        readers.close();
        writer.close();
    }
}
