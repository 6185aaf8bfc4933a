package dev.camelia.state;

import dev.camelia.model.Mirror;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A pipeline's tables inside one transaction. */
public final class Tables {
    private final Sql sql;
    private final long pipeline;

    private final Optional<BodyFolder> files;

    Tables(Sql sql, long pipeline, Optional<BodyFolder> files) {
        this.files = files;
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public void rename(String name) {
        sql.update("UPDATE pipeline SET name = ? WHERE id = ?", name, pipeline);
    }

    /** Deletes the pipeline with all that belongs to it. */
    public void erase() {
        targets().all().forEach(target -> swaps().retire(target.id()));
        for (String table : sql.tablesWith("pipeline")) {
            sql.update("DELETE FROM " + table + " WHERE pipeline = ?", pipeline);
        }
        sql.update("DELETE FROM pipeline WHERE id = ?", pipeline);
    }

    public Facts facts() {
        return new Facts(sql, pipeline);
    }

    public Leases lease() {
        return new Leases(sql, pipeline);
    }

    /** @param other a pipeline with the same {@link PipelineStore#writer} */
    public Leases leaseOf(PipelineStore other) {
        return new Leases(sql, other.id());
    }

    public Inputs inputs() {
        return new Inputs(sql, pipeline);
    }

    public Samples samples() {
        return new Samples(sql, pipeline);
    }

    public Alerts alerts() {
        return new Alerts(sql, pipeline);
    }

    public Glimpses glimpses() {
        return new Glimpses(sql, pipeline);
    }

    public Errands errands() {
        return new Errands(sql, pipeline);
    }

    public Containers containers() {
        return new Containers(sql, pipeline);
    }

    public Bodies bodies() {
        return new Bodies(facts(), files);
    }

    public BodyFiles bodyFiles() {
        return new BodyFiles(sql, pipeline, bodies());
    }

    public Entries entries() {
        return new Entries(sql, pipeline, bodies());
    }

    public Removals removals() {
        return new Removals(sql, pipeline);
    }

    public Mirror mirror() {
        return mirror(reader -> {}, Long.MAX_VALUE);
    }

    /**
     * @param readers is told what builds say that they looked up
     * @param budget the bytes of the entries that it gives by their keys, beyond which it throws {@link OverBudget}
     */
    public Mirror mirror(Consumer<Readers.Reader> readers, long budget) {
        return new StoredMirror(sql, pipeline, facts().number(Facts.GENERATION), bodies(), readers, budget);
    }

    public Readers readers() {
        return new Readers(sql, pipeline);
    }

    public UnitQueue queue() {
        return new UnitQueue(sql, pipeline);
    }

    public PassPages passPages() {
        return new PassPages(sql, pipeline);
    }

    public Targets targets() {
        return new Targets(sql, pipeline);
    }

    public Swaps swaps() {
        return new Swaps(sql, pipeline);
    }

    public Neighbours neighbours(Set<String> names) {
        return new Neighbours(sql, names);
    }

    public Ledger ledger() {
        return new Ledger(sql, pipeline);
    }

    public Flights flights() {
        return new Flights(sql, pipeline);
    }

    public Withheld withheld() {
        return new Withheld(sql, pipeline);
    }

    public Holds holds() {
        return new Holds(sql, pipeline);
    }

    public Runs runs() {
        return new Runs(sql, pipeline);
    }

    public InsightEvents insightEvents() {
        return new InsightEvents(sql, pipeline);
    }
}
