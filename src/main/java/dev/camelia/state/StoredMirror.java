package dev.camelia.state;

import dev.camelia.model.Address;
import dev.camelia.model.Entry;
import dev.camelia.model.Mirror;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The mirror at one generation. */
final class StoredMirror implements Mirror {
    private static final String ENTRIES = "SELECT name, part, container, input, body FROM entry WHERE pipeline = ?";
    // CROSS JOIN fixes the order of the tables, so that the search starts from the link.
    private static final String LINKED = "SELECT l.target, e.kind, e.name, e.part FROM link l CROSS JOIN entry e"
            + " WHERE e.id = l.entry AND l.pipeline = ? AND l.kind = ?";

    private final Sql sql;
    private final long pipeline;
    private final Bodies bodies;
    private final long generation;
    private final Containers containers;
    private final Consumer<Readers.Reader> readers;
    private final String current;
    private Map<Long, String> containerNames = Map.of();
    private long budget;

    StoredMirror(
            Sql sql, long pipeline, long generation, Bodies bodies, Consumer<Readers.Reader> readers, long budget) {
        this.budget = budget;
        this.readers = readers;
        this.bodies = bodies;
        this.sql = sql;
        this.pipeline = pipeline;
        this.generation = generation;
        containers = new Containers(sql, pipeline);
        current = " AND born <= " + generation + " AND (died IS NULL OR died > " + generation + ")";
    }

    @Override
    public long generation() {
        return generation;
    }

    @Override
    public Map<String, List<Entry>> get(String kind, Collection<String> keys) {
        Map<String, List<Entry>> found = new HashMap<>();
        sql.eachOf(
                ENTRIES + current + " AND kind = ? AND name IN (*) ORDER BY name, part",
                keys,
                (key, rs) -> found.computeIfAbsent(key, k -> new ArrayList<>(2)).add(paidFor(entry(kind, key, rs))),
                pipeline,
                kind);
        return found;
    }

    private Entry paidFor(Entry entry) {
        budget -= entry.body().length;
        if (budget < 0) {
            throw new OverBudget();
        }
        return entry;
    }

    @Override
    public void noteReader(String kind, String key, String unit) {
        readers.accept(new Readers.Reader(kind, key, unit));
    }

    @Override
    public Map<String, List<Address>> linksTo(String linkKind, Collection<String> targets) {
        Map<String, List<Address>> found = new HashMap<>();
        sql.eachIn(
                LINKED + current + " AND l.target IN (*) ORDER BY l.target, e.kind, e.name, e.part",
                new LinkedHashSet<>(targets),
                rs -> found.computeIfAbsent(Sql.text(rs, 1), k -> new ArrayList<>(1))
                        .add(linked(rs)),
                pipeline,
                linkKind);
        return found;
    }

    @Override
    public void forEachLinkTo(String linkKind, String target, Consumer<Address> action) {
        sql.each(LINKED + current + " AND l.target = ?", rs -> action.accept(linked(rs)), pipeline, linkKind, target);
    }

    @Override
    public void forEachKey(String kind, Consumer<String> action) {
        // Asked this way, the two indices answer alone, and no body is read.
        sql.each(
                "SELECT DISTINCT name FROM entry WHERE pipeline = ? AND kind = ? AND born <= ?"
                        + " AND id NOT IN (SELECT id FROM entry WHERE pipeline = ? AND died <= ?) ORDER BY name",
                rs -> action.accept(Sql.text(rs, 1)),
                pipeline,
                kind,
                generation,
                pipeline,
                generation);
    }

    @Override
    public void forEach(String kind, Consumer<Entry> action) {
        sql.each(
                ENTRIES + current + " AND kind = ? ORDER BY name, part",
                rs -> action.accept(entry(kind, Sql.text(rs, 1), rs)),
                pipeline,
                kind);
    }

    private Entry entry(String kind, String key, ResultSet rs) throws SQLException {
        if (containerNames.isEmpty()) {
            containerNames = containers.names();
        }
        return new Entry(
                new Address(kind, key, Sql.text(rs, 2)),
                containerNames.getOrDefault(rs.getLong(3), ""),
                bodies.unpack(rs.getBytes(5)),
                Sql.text(rs, 4));
    }

    private static Address linked(ResultSet rs) throws SQLException {
        return new Address(Sql.text(rs, 2), Sql.text(rs, 3), Sql.text(rs, 4));
    }
}
