package dev.camelia.state;

import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.util.IOUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.util.FileSystemUtils;

/** The state, in a folder or on PostgreSQL: many readers, each on its own snapshot, and one writer a pipeline. */
public final class Database implements AutoCloseable {
    private final Backend backend;

    private Database(Backend backend) {
        this.backend = backend;
    }

    /** Opens the state in a folder or at a PostgreSQL URL, creating or upgrading it if need be. */
    public static Database open(String state) {
        return isShared(state) ? new Database(new PostgresBackend(state)) : open(Path.of(state));
    }

    public static Database open(Path folder) {
        return new Database(new SqliteBackend(folder, true));
    }

    public static boolean isShared(String state) {
        return state.startsWith("jdbc:");
    }

    /** A server is taken to have it. */
    public static boolean existsIn(String state) {
        return isShared(state) || Files.exists(Path.of(state, SqliteBackend.FILE));
    }

    /** Opens a throw-away copy of a state, which may be in use or absent, in an empty folder. */
    public static Database copy(String from, Path to) {
        return copy(from, to, false);
    }

    /** Leaves such a copy to be kept. The database appears last, so a backup that is cut off is no state at all. */
    public static void backUp(String from, Path to) throws IOException {
        Path draft = to.resolve("unfinished-backup");
        FileSystemUtils.deleteRecursively(draft);
        copy(from, Files.createDirectories(draft), true).close();
        for (String name : List.of(BodyFolder.NAME, SqliteBackend.FILE + "-wal", SqliteBackend.FILE)) {
            if (Files.exists(draft.resolve(name))) {
                Files.move(draft.resolve(name), to.resolve(name));
                IOUtils.fsync(to, true);
            }
        }
        FileSystemUtils.deleteRecursively(draft);
    }

    private static Database copy(String from, Path to, boolean lasting) {
        if (isShared(from)) {
            try (Backend original = new PostgresBackend(from);
                    SqliteBackend copy = new SqliteBackend(to, lasting)) {
                List<String> tables = Transfer.tables(copy);
                original.read(source -> copy.write(Backend.NO_PIPELINE, target -> {
                    Transfer.copy(tables, source, target);
                    // PostgreSQL has each counter once for every pipeline.
                    return target.update(
                            "INSERT OR REPLACE INTO counter SELECT substr(name, 1, instr(name || '/', '/') - 1),"
                                    + " MAX(last) FROM counter GROUP BY 1");
                }));
            }
        } else if (existsIn(from)) {
            try (SqliteBackend original = new SqliteBackend(Path.of(from), true)) {
                original.copyInto(to, lasting);
            }
        }
        Backend copy = new SqliteBackend(to, lasting);
        copy.write(Backend.NO_PIPELINE, sql -> sql.update("UPDATE pipeline SET lease_owner = NULL, lease_until = 0"));
        return new Database(copy);
    }

    /** Takes over all that a folder's state knows, or nothing. This state must be on PostgreSQL, and unused. */
    public void importFrom(Database other) {
        List<String> tables = Transfer.tables((SqliteBackend) other.backend);
        other.backend.read(source -> backend.write(Backend.NO_PIPELINE, target -> {
            target.update("LOCK TABLE " + String.join(", ", tables));
            if (target.exists("SELECT 1 FROM pipeline WHERE lease_epoch > 0")) {
                throw new Failure(
                        "the state on PostgreSQL has been used, and importing would overwrite it",
                        "Name a new database, or a new schema with currentSchema in the URL.");
            }
            Transfer.copy(tables, source, target);
            for (long pipeline : BodyFiles.pipelines(target)) {
                new Tables(target, pipeline, other.backend.bodyFolder())
                        .bodyFiles()
                        .empty();
            }
            return target.number("SELECT setval('number', (SELECT COALESCE(MAX(last), 1) FROM counter))");
        }));
    }

    /** The pipeline of this name, which is created if it is new. */
    public PipelineStore pipeline(String name) {
        String find = "SELECT id FROM pipeline WHERE name = ?";
        if (!backend.read(sql -> sql.exists(find, name))) {
            backend.write(
                    Backend.NO_PIPELINE,
                    sql -> sql.update(
                            "INSERT INTO pipeline (id, name) VALUES (?, ?) ON CONFLICT (name) DO NOTHING",
                            sql.reserve("pipeline", 1),
                            name));
        }
        return new PipelineStore(backend, backend.read(sql -> sql.number(find, name)), name, 0);
    }

    public Actions actions() {
        return new Actions(backend);
    }

    /** A value of the whole state that is set once: to the first that anybody proposes. */
    public String constant(String name, String proposed) {
        return backend.write(Backend.NO_PIPELINE, sql -> {
            Facts facts = new Facts(sql, Backend.NO_PIPELINE);
            if (!facts.has(name)) {
                facts.set(name, proposed);
            }
            return facts.get(name).orElseThrow();
        });
    }

    public Reloads reloads() {
        return new Reloads(backend);
    }

    public List<String> pipelineNames() {
        return backend.read(sql -> sql.list("SELECT name FROM pipeline ORDER BY name", rs -> rs.getString(1)));
    }

    /** Those for which a run is asked for, an event is stored, a unit is due, a pass is owed or a late write is doubted. */
    public Set<String> pipelinesWithWork(Instant now) {
        return Set.copyOf(
                backend.read(sql -> sql.list("""
                SELECT name FROM pipeline p WHERE EXISTS (
                SELECT 1 FROM run WHERE pipeline = p.id AND state = 'REQUESTED'
                UNION ALL SELECT 1 FROM hint WHERE pipeline = p.id
                UNION ALL SELECT 1 FROM queue WHERE pipeline = p.id AND lane IN (0, 1) AND due <= ?
                UNION ALL SELECT 1 FROM fact WHERE pipeline = p.id AND fact.name = ?
                UNION ALL SELECT 1 FROM pass_page WHERE pipeline = p.id
                UNION ALL SELECT 1 FROM flight WHERE pipeline = p.id)""", rs -> rs.getString(1), now.toEpochMilli(), Facts.PASS_OWED)));
    }

    /** Quartz's job store, if several nodes can share this state. */
    public Optional<JobTables> jobTables() {
        return backend instanceof PostgresBackend postgres ? Optional.of(new JobTables(postgres)) : Optional.empty();
    }

    /** Whether an exception inside a transaction came from the database, and not from the work that used it. */
    public static boolean isFaultOfItsOwn(Throwable thrown) {
        return thrown instanceof DataAccessException;
    }

    public static Failure noRoom(Path scratch, IOException reason) {
        return new Failure(
                new Problem(
                        "temporary files in " + scratch + " cannot be used: " + reason,
                        "Check that the disk has room."),
                reason);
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
        backend.close();
    }
}
