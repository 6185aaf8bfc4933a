package dev.camelia.state;

import dev.camelia.model.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** One pipeline's share of the database. A store that came with a lease checks it in every write. */
public final class PipelineStore {
    private final Backend database;
    private final long id;
    private final String name;
    private final long epoch;

    PipelineStore(Backend database, long id, String name, long epoch) {
        this.database = database;
        this.id = id;
        this.name = name;
        this.epoch = epoch;
    }

    public String name() {
        return name;
    }

    long id() {
        return id;
    }

    /** Equal for pipelines whose writes take turns: all of those in one folder, and no two on PostgreSQL. */
    public Object writer() {
        return database instanceof SqliteBackend ? database : List.of(database, id);
    }

    /** Reads from one snapshot. */
    public <T> T read(Function<Tables, T> work) {
        return database.read(id, sql -> work.apply(tables(sql)));
    }

    private Tables tables(Sql sql) {
        return new Tables(sql, id, database.bodyFolder());
    }

    public void inspect(Consumer<Tables> work) {
        read(answering(work));
    }

    private static Function<Tables, Boolean> answering(Consumer<Tables> work) {
        return tables -> {
            work.accept(tables);
            return true;
        };
    }

    /** Makes all of the changes durable, or none. */
    public <T> T writeAndGet(Function<Tables, T> work) {
        return database.write(id, fenced(work));
    }

    /**
     * For a write whose loss would only repeat work. It need not wait for the disk: the next ordinary write does that
     * for both. A power cut before then takes it back whole.
     */
    public void writeUnsynced(Consumer<Tables> work) {
        database.writeUnsynced(id, fenced(answering(work)));
    }

    /** For one of many such writes, which lets the others go first. */
    public <T> T writeBulkAndGet(Function<Tables, T> work) {
        return database.writeBulk(id, fenced(work));
    }

    public void writeBulk(Consumer<Tables> work) {
        writeBulkAndGet(answering(work));
    }

    private <T> Function<Sql, T> fenced(Function<Tables, T> work) {
        return sql -> {
            requireLease(sql);
            return work.apply(tables(sql));
        };
    }

    public void write(Consumer<Tables> work) {
        writeAndGet(answering(work));
    }

    /** Fails if the lease that this store came with has passed on. */
    public void requireLease() {
        database.read(id, this::requireLease);
    }

    private boolean requireLease(Sql sql) {
        if (isSuperseded(sql)) {
            throw new Failure("another process has taken over pipeline " + name, "It carries on from here.");
        }
        return true;
    }

    private boolean isSuperseded(Sql sql) {
        return epoch != 0 && !sql.exists("SELECT 1 FROM pipeline WHERE id = ? AND lease_epoch = ?", id, epoch);
    }

    /** The one write left to a former holder: telling its successor of requests that it may have sent too late. */
    public boolean confessIfSuperseded(Consumer<Tables> work) {
        return database.write(id, sql -> {
            boolean superseded = isSuperseded(sql);
            if (superseded) {
                work.accept(tables(sql));
            }
            return superseded;
        });
    }

    /** A store whose writes fail once the lease of this epoch has passed to someone else. */
    public PipelineStore fencedBy(long leaseEpoch) {
        return new PipelineStore(database, id, name, leaseEpoch);
    }

    /** Empty if the state is shared among machines. */
    public Optional<BodyFolder> bodyFolder() {
        return database.bodyFolder();
    }

    /** Deletes the files that no pipeline uses any more. Returns false if a reader kept it from that. */
    public boolean sweepBodyFolder() {
        return database.sweepBodyFolder();
    }

    /** A folder for worksheets, which the intake's own clearing up leaves alone. */
    public Path worksheets() {
        return database.scratch().resolve(id + "-worksheets");
    }

    /** A folder in which a pass sorts its units. */
    public Path passScratch() {
        return database.scratch().resolve(id + "-pass");
    }

    /** A folder for the lease holder's temporary files. It may not exist yet. */
    public Path scratch() {
        return database.scratch().resolve(Long.toString(id));
    }
}
