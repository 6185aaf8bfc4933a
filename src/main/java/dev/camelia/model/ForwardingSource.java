package dev.camelia.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A source that adds something to another. */
public abstract class ForwardingSource implements Source {
    private static final int SAMPLE_UNITS = 500;

    protected final Source inner;

    protected ForwardingSource(Source inner) {
        this.inner = inner;
    }

    /** The records of the other source's first units, for {@link #check}. */
    protected final List<IndexRecord> sample(Mirror mirror, Instant now) {
        Set<String> units = new TreeSet<>();
        inner.listUnits(mirror, unit -> {
            if (units.size() < SAMPLE_UNITS) {
                units.add(unit);
            }
        });
        List<IndexRecord> records = new ArrayList<>();
        if (!units.isEmpty()) {
            inner.build(List.copyOf(units), mirror, now, (unit, build) -> {
                if (build instanceof Build.Records built) {
                    records.addAll(built.records());
                }
            });
        }
        return records;
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        return inner.indices(mirror);
    }

    @Override
    public void listUnits(Mirror mirror, Consumer<String> units) {
        inner.listUnits(mirror, units);
    }

    @Override
    public void build(List<String> units, Mirror mirror, Instant now, BiConsumer<String, Build> built) {
        inner.build(units, mirror, now, built);
    }

    @Override
    public List<String> unitsOf(String id, Mirror mirror) {
        return inner.unitsOf(id, mirror);
    }

    @Override
    public List<String> explain(String id, Mirror mirror, Instant now) {
        return inner.explain(id, mirror, now);
    }

    @Override
    public List<Problem> check(Mirror mirror) {
        return inner.check(mirror);
    }

    @Override
    public Market market(String scope, Mirror mirror) {
        return inner.market(scope, mirror);
    }

    @Override
    public Optional<FileFormat> files() {
        return inner.files();
    }

    @Override
    public List<Watch> watches() {
        return inner.watches();
    }

    @Override
    public void close() {
        inner.close();
    }
}
