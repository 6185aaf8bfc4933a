package dev.camelia.jdbc;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.camelia.model.BadUsage;
import io.github.bucket4j.Bucket;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A few read-only connections in UTC. The first query opens them, so the database may be down at start. */
public final class ReadPool implements Queries, AutoCloseable {
    private static final int FETCH_ROWS = 1000;

    /** @param timeout for one query, from asking to its last row */
    public record Limits(int connections, Duration timeout, Optional<Integer> queriesPerSecond) {
        public static final Limits USUAL = new Limits(4, Duration.ofMinutes(5), Optional.empty());

        public Limits {
            if (connections < 1 || timeout.toSeconds() < 1 || queriesPerSecond.orElse(1) < 1) {
                throw new BadUsage(
                        "connections, timeout or the rate of queries is too low",
                        "Allow at least 1 connection, 1s and 1 query a second.");
            }
        }
    }

    public interface Work<A, T> {
        T apply(A subject) throws SQLException;
    }

    private final Login login;
    private final Limits limits;
    private final Dialect dialect;
    private final Semaphore turns;
    private final Optional<Bucket> rate;
    private final AtomicLong statements = new AtomicLong();
    private @Nullable HikariDataSource pool;
    private boolean closed;

    public ReadPool(Login login, Limits limits) {
        this.login = login;
        this.limits = limits;
        dialect = Dialect.of(login.url());
        turns = new Semaphore(limits.connections(), true);
        rate = limits.queriesPerSecond()
                .map(n -> Bucket.builder()
                        .addLimit(limit -> limit.capacity(n).refillGreedy(n, Duration.ofSeconds(1)))
                        .build());
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    /** How many queries it has run. */
    public long statements() {
        return statements.get();
    }

    @Override
    public <T> T query(String sql, RowMapper<T> result, Object... args) {
        return snapshot(queries -> queries.query(sql, result, args));
    }

    /** Runs queries that all see the database as of one moment. Keep it short, and do not use the pool inside. */
    public <T> T snapshot(Function<Queries, T> work) {
        return connected(connection -> work.apply(new Session(connection)));
    }

    /** Asks the driver about the tables. */
    public <T> T describe(Work<DatabaseMetaData, T> work) {
        return connected(connection -> work.apply(connection.getMetaData()));
    }

    private <T> T connected(Work<Connection, T> work) {
        // Waiting here leaves the pool's own time limit to mean that the server does not answer.
        turns.acquireUninterruptibly();
        try (Connection connection = pool().getConnection()) {
            T result = work.apply(connection);
            connection.rollback();
            return result;
        } catch (SQLException e) {
            throw ReadFailure.of(e.getCause() instanceof SQLException reason ? reason : e, login);
        } finally {
            turns.release();
        }
    }

    private synchronized HikariDataSource pool() throws SQLException {
        if (closed) {
            throw new SQLException("the pipeline is stopping", "08003");
        }
        if (pool == null) {
            HikariConfig config = new HikariConfig();
            config.setPoolName("source-" + login);
            config.setDataSource(new Connector(login, limits.timeout()));
            config.setMaximumPoolSize(limits.connections());
            config.setMinimumIdle(0);
            config.setIdleTimeout(Duration.ofMinutes(1).toMillis());
            config.setConnectionTimeout(Duration.ofSeconds(5).toMillis());
            config.setValidationTimeout(Duration.ofSeconds(2).toMillis());
            // PostgreSQL streams only inside a transaction.
            config.setAutoCommit(false);
            config.setReadOnly(true);
            try {
                pool = new HikariDataSource(config);
            } catch (HikariPool.PoolInitializationException e) {
                throw e.getCause() instanceof SQLException reason ? reason : new SQLException(e.getMessage(), "08001");
            }
        }
        return pool;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (pool != null) {
            pool.close();
        }
    }

    private final class Session implements Queries {
        private final Connection connection;

        Session(Connection connection) {
            this.connection = connection;
        }

        @Override
        public Dialect dialect() {
            return dialect;
        }

        @Override
        public <T> T query(String sql, RowMapper<T> result, Object... args) {
            rate.ifPresent(bucket -> bucket.asBlocking().consumeUninterruptibly(1));
            statements.incrementAndGet();
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                statement.setFetchSize(FETCH_ROWS);
                statement.setQueryTimeout((int) limits.timeout().toSeconds());
                for (int i = 0; i < args.length; i++) {
                    statement.setObject(i + 1, args[i]);
                }
                try (ResultSet rows = statement.executeQuery()) {
                    return result.map(rows);
                }
            } catch (SQLException e) {
                throw ReadFailure.of(e, login);
            }
        }
    }
}
