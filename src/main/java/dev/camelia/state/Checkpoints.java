package dev.camelia.state;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * Moves SQLite's write-ahead log into the database, beside the writer. SQLite itself would do that inside a commit,
 * and every other write would wait for the disk.
 */
final class Checkpoints implements AutoCloseable {
    /** The log's file is cut back to this size whenever it starts again, so a larger one tells that there is work. */
    static final long SHORT_LOG_BYTES = 16 << 20;

    /** Beyond this size, bulk writes wait for the log to be moved. */
    static final long LONG_LOG_BYTES = 128 << 20;

    /** Beyond this size, all writes do. */
    static final long LONGEST_LOG_BYTES = 256 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);

    private final File log;
    private final DataSource connections;
    private final AtomicBoolean asked = new AtomicBoolean();
    private boolean closed;

    Checkpoints(Path database, DataSource connections) {
        log = new File(database + "-wal");
        this.connections = connections;
    }

    void afterWrite() {
        if (log.length() > SHORT_LOG_BYTES && !asked.getAndSet(true)) {
            Thread thread = new Thread(
                    () -> {
                        try {
                            moveAll();
                        } finally {
                            asked.set(false);
                        }
                    },
                    "state-checkpoint");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** The log starts again only once all of it has been moved, which takes a pause in the writing. */
    void catchUpBeyond(long logBytes) {
        if (log.length() > logBytes) {
            moveAll();
        }
    }

    /**
     * Returns whether all of the log was moved. Then every earlier write is on disk, and no reader in any process is
     * still on a snapshot from before one of them.
     */
    synchronized boolean moveAll() {
        if (closed) {
            return false;
        }
        try (Connection connection = connections.getConnection()) {
            return new Sql(connection)
                    .list(
                            "PRAGMA wal_checkpoint(PASSIVE)",
                            row -> row.getInt(1) == 0 && row.getLong(2) == row.getLong(3))
                    .get(0);
        } catch (SQLException | DataAccessException e) {
            // Nothing is lost, since the log stays. A full or broken disk fails the writes too, and they report it.
            LOG.debug("The state's log was not moved", e);
            return false;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
    }
}
