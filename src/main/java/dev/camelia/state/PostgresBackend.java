package dev.camelia.state;

import com.zaxxer.hikari.HikariDataSource;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import javax.sql.DataSource;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.util.FileSystemUtils;

/** State that several nodes share. Writers take turns by pipeline, so pipelines never wait for each other. */
final class PostgresBackend extends Backend {
    static final Map<String, String> WORDS =
            Map.of("number", "BIGINT", "key", "TEXT COLLATE \"C\"", "bytes", "BYTEA", "clustered", "");

    // Tables go from empty to millions of rows faster than their statistics, and every query has its index.
    private static final String PLANNING = "SET jit = off; SET enable_seqscan = off; SET enable_bitmapscan = off;"
            + " SET enable_hashjoin = off; SET enable_mergejoin = off; SET work_mem = '32MB'; SET tcp_keepalives_idle = 30";

    // A frozen or unplugged node would keep its lock for ever. No sound writer keeps the server waiting this long.
    private static final String END_STALLED_WRITERS = """
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = current_user
            AND wait_event_type = 'Client' AND state_change < clock_timestamp() - INTERVAL '10 seconds'
            AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted AND objsubid = 2
              AND classid = 'pipeline'::regclass AND objid = ?::bigint::oid AND pid <> pg_backend_pid()
              AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))""";

    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private final String url;
    private final String shown;
    private final Properties settings = new Properties();
    private final HikariDataSource readers;
    private final HikariDataSource writers;
    private final HikariDataSource scheduling;
    // Fair, and it keeps a pipeline's waiting threads from taking every connection.
    private final Map<Long, ReentrantLock> writing = new ConcurrentHashMap<>();
    private final Map<Long, Object> bulkTurns = new ConcurrentHashMap<>();
    private @Nullable Path scratch;

    PostgresBackend(String url) {
        this.url = url;
        shown = url.replaceFirst("//[^?]*@", "//").replaceFirst("\\?.*", "");
        Properties given = url.matches("[^?]*@.*") ? null : Driver.parseURL(url, null);
        if (given == null) {
            throw new BadUsage(
                    "state is not a URL that PostgreSQL's driver understands",
                    "Write jdbc:postgresql://host/database?user=name&password=word.");
        }
        settings.putAll(Map.of(
                "currentSchema", given.getProperty("currentSchema", "camelia"),
                "ApplicationName", "camelia",
                "reWriteBatchedInserts", "true",
                "tcpKeepAlive", "true",
                "socketTimeout", "300",
                // Its messages would show the values of a failed statement.
                "logServerErrorDetail", "false"));
        try {
            migrate(settings.getProperty("currentSchema"));
        } catch (SQLException | FlywayException | DataAccessException e) {
            throw unusable(e);
        }
        readers = pool("state-read", 16, PLANNING + "; SET default_transaction_isolation = 'repeatable read'");
        writers = pool(
                "state-write",
                6,
                PLANNING + "; SET default_transaction_isolation = 'read committed'; SET lock_timeout = '3s'");
        // Quartz's one lock serves the whole cluster, so a node must not freeze with it.
        scheduling = pool("state-schedule", 2, "SET idle_in_transaction_session_timeout = '5s'");
    }

    private void migrate(String schema) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, settings)) {
            Sql sql = new Sql(connection);
            // Held until the connection closes. Flyway's own lock does not cover creating the schema.
            sql.list("SELECT pg_advisory_lock(hashtext(?))", row -> true, "camelia " + schema);
            boolean known = sql.exists("SELECT 1 WHERE to_regclass(?) IS NOT NULL", Migrations.HISTORY);
            if (Migrations.areDue(known ? Migrations.format(sql) : 0, shown)) {
                Migrations.flyway(WORDS)
                        .dataSource(new DriverManagerDataSource(url, settings))
                        .schemas(schema)
                        .group(true)
                        .callbacks(new ClusterTables())
                        .load()
                        .migrate();
            }
        }
    }

    @Override
    <T> T read(long pipeline, Function<Sql, T> work) {
        return transaction(readers, connection -> work.apply(new PostgresSql(connection, pipeline)));
    }

    @Override
    <T> T write(long pipeline, Function<Sql, T> work) {
        ReentrantLock turn = writing.computeIfAbsent(pipeline, absent -> new ReentrantLock(true));
        turn.lock();
        try {
            return transaction(writers, connection -> {
                Sql sql = new PostgresSql(connection, pipeline);
                while (!lock(connection, pipeline)) {
                    sql.list(END_STALLED_WRITERS, row -> true, pipeline);
                }
                return work.apply(sql);
            });
        } finally {
            turn.unlock();
        }
    }

    /** It does wait for the disk: we outlive a crash of the server, and would build on a write that it lost. */
    @Override
    <T> T writeUnsynced(long pipeline, Function<Sql, T> work) {
        return write(pipeline, work);
    }

    @Override
    <T> T writeBulk(long pipeline, Function<Sql, T> work) {
        synchronized (bulkTurns.computeIfAbsent(pipeline, absent -> new Object())) {
            return writeUnsynced(pipeline, work);
        }
    }

    private boolean lock(Connection connection, long pipeline) {
        try (var statement =
                connection.prepareStatement("SELECT pg_advisory_xact_lock('pipeline'::regclass::int, ?::int)")) {
            statement.setLong(1, pipeline);
            try {
                return statement.execute();
            } catch (SQLException e) {
                if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                    throw e;
                }
                connection.rollback();
                return false;
            }
        } catch (SQLException e) {
            throw unusable(e);
        }
    }

    DataSource scheduling() {
        return scheduling;
    }

    @Override
    synchronized Path scratch() {
        try {
            if (scratch == null) {
                scratch = Files.createTempDirectory("camelia");
            }
            return scratch;
        } catch (IOException e) {
            throw Database.unusable(Path.of(System.getProperty("java.io.tmpdir")), e);
        }
    }

    @Override
    Failure unusable(Throwable reason) {
        Throwable cause = reason.getCause() instanceof SQLException inner ? inner : reason;
        return new Failure(
                "the state in " + shown + " cannot be used: "
                        + Text.shorten(String.valueOf(cause.getMessage()).replace(url, shown), 400),
                "Check that the server runs and has room, and that the user in the URL may create a schema there.");
    }

    private HikariDataSource pool(String name, int size, String setup) {
        HikariDataSource pool = new HikariDataSource();
        pool.setPoolName(name);
        pool.setJdbcUrl(url);
        pool.setDataSourceProperties(settings);
        pool.setConnectionInitSql(setup);
        pool.setMaximumPoolSize(size);
        pool.setMinimumIdle(0);
        pool.setIdleTimeout(Duration.ofSeconds(30).toMillis());
        pool.setConnectionTimeout(Duration.ofSeconds(10).toMillis());
        pool.setInitializationFailTimeout(-1);
        return pool;
    }

    @Override
    public synchronized void close() {
        readers.close();
        writers.close();
        scheduling.close();
        if (scratch != null) {
            FileSystemUtils.deleteRecursively(scratch.toFile());
        }
    }
}
