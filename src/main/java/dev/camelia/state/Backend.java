package dev.camelia.state;

import com.zaxxer.hikari.HikariDataSource;
import dev.camelia.model.Failure;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.dao.DataAccessException;

/** The transactions of one kind of database. */
abstract sealed class Backend implements AutoCloseable permits SqliteBackend, PostgresBackend {
    /** Stands for a transaction that concerns no one pipeline. */
    static final long NO_PIPELINE = 0;

    /** Reads from one snapshot, beside any writer. */
    abstract <T> T read(long pipeline, Function<Sql, T> work);

    final <T> T read(Function<Sql, T> work) {
        return read(NO_PIPELINE, work);
    }

    /** Of all processes' writes for one pipeline, one runs at a time. */
    abstract <T> T write(long pipeline, Function<Sql, T> work);

    /** The same, but perhaps durable only with the next ordinary write. */
    abstract <T> T writeUnsynced(long pipeline, Function<Sql, T> work);

    /** The same again, but after any other write that waits. */
    abstract <T> T writeBulk(long pipeline, Function<Sql, T> work);

    /** For files that need not survive a restart. It may not exist yet. */
    abstract Path scratch();

    Optional<BodyFolder> bodyFolder() {
        return Optional.empty();
    }

    /** Returns whether no unused file is left. */
    boolean sweepBodyFolder() {
        return true;
    }

    abstract Failure unusable(Throwable reason);

    @Override
    public abstract void close();

    final <T> T transaction(HikariDataSource pool, Function<Connection, T> work) {
        return transaction(pool, List.of(), work);
    }

    /** @param preparation statements that must come before the transaction begins */
    final <T> T transaction(HikariDataSource pool, List<String> preparation, Function<Connection, T> work) {
        try (Connection connection = pool.getConnection()) {
            boolean committed = false;
            try {
                preparation.forEach(statement -> new Sql(connection).update(statement));
                connection.setAutoCommit(false);
                T result = work.apply(connection);
                // SQLite's commit() would begin the next transaction at once, and keep the write lock.
                connection.setAutoCommit(true);
                committed = true;
                return result;
            } finally {
                if (!committed) {
                    pool.evictConnection(connection);
                }
            }
        } catch (SQLException e) {
            throw unusable(e);
        } catch (DataAccessException e) {
            throw unusable(e.getMostSpecificCause());
        }
    }
}
