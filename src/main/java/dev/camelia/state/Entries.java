package dev.camelia.state;

import dev.camelia.model.Address;
import dev.camelia.model.Entry;
import dev.camelia.model.Link;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The mirror as its one writer sees it: generations that are staged, made current and tidied. */
public final class Entries {
    /** An entry without its body. */
    public record Stored(long id, Address address, long container, long hash) {}

    public record Fresh(Address address, Body body, List<Link> links, long container, long hash) {}

    /** Some entries, cut off by their number or their bytes. */
    public record Page(List<Long> ids, List<Entry> entries, boolean isLast) {
        public static final Page NONE = new Page(List.of(), List.of(), true);
    }

    private static final String STORED = "SELECT id, kind, name, part, container, hash FROM entry WHERE pipeline = ?";
    private static final String VERSION = "SELECT id, kind, name, part, container, input, body FROM entry WHERE ";

    /** The plus keeps the planner on the ids' own order. */
    private static final String AFTER = "id > ? AND +pipeline = ? ORDER BY id LIMIT ?";

    private static final String RETIRED = "pipeline = ? AND died IS NOT NULL LIMIT ?";
    private static final int BYTES_A_PAGE = 4 << 20;

    private final Sql sql;
    private final long pipeline;
    private final Bodies bodies;

    Entries(Sql sql, long pipeline, Bodies bodies) {
        this.bodies = bodies;
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public boolean isEmpty() {
        return !sql.exists("SELECT 1 FROM entry WHERE pipeline = ?", pipeline);
    }

    /** Counts no further than the limit. */
    public long count(long limit) {
        return sql.number("SELECT COUNT(*) FROM (SELECT 1 FROM entry WHERE pipeline = ? LIMIT ?) e", pipeline, limit);
    }

    public long lastId() {
        return sql.lastReserved("entry");
    }

    /** The next page, in address order, of what some containers held before a generation. */
    public List<Stored> scan(Collection<Long> containers, long generation, Address after, int limit) {
        String ids = containers.stream().map(String::valueOf).collect(Collectors.joining(","));
        return sql.list(
                STORED + " AND (kind, name, part) > (?, ?, ?) AND born < ? AND container IN (" + ids + ")"
                        + " ORDER BY kind, name, part LIMIT ?",
                Entries::stored,
                pipeline,
                after.kind(),
                after.key(),
                after.part(),
                generation,
                limit);
    }

    /** What lay at these addresses, and at others with the same keys, before a generation. */
    public Map<Address, Stored> find(Collection<Address> addresses, long generation) {
        Map<Address, Stored> found = new HashMap<>();
        addresses.stream()
                .collect(Collectors.groupingBy(
                        Address::kind, Collectors.mapping(Address::key, Collectors.toCollection(LinkedHashSet::new))))
                .forEach((kind, keys) -> sql.eachIn(
                        STORED + " AND kind = ? AND born < ? AND name IN (*)",
                        keys,
                        rs -> {
                            Stored stored = stored(rs);
                            found.put(stored.address(), stored);
                        },
                        pipeline,
                        kind,
                        generation));
        return found;
    }

    public Optional<byte[]> body(long id) {
        return sql.first("SELECT body FROM entry WHERE id = ?", rs -> bodies.unpack(rs.getBytes(1)), id);
    }

    /** @param packed each entry's body, from {@link Bodies#pack} */
    public void add(List<Fresh> entries, List<byte[]> packed, long generation, String input) {
        if (entries.isEmpty()) {
            return;
        }
        long first = sql.reserve("entry", entries.size());
        sql.append(
                "entry",
                Map.of("pipeline", pipeline, "born", generation),
                List.of("id", "kind", "name", "part", "container", "hash", "input", "body"),
                IntStream.range(0, entries.size()).boxed().toList(),
                i -> {
                    Fresh fresh = entries.get(i);
                    Address at = fresh.address();
                    return new Object[] {
                        first + i, at.kind(), at.key(), at.part(), fresh.container(), fresh.hash(), input, packed.get(i)
                    };
                });
        List<Map.Entry<Link, Long>> links = new ArrayList<>();
        List<Body.Filed> filed = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            for (Link link : entries.get(i).links()) {
                links.add(Map.entry(link, first + i));
            }
            if (entries.get(i).body() instanceof Body.Filed body) {
                filed.add(body);
            }
        }
        files().use(filed);
        sql.insert(
                "INSERT INTO link (pipeline, kind, target, entry) VALUES (*) ON CONFLICT DO NOTHING",
                "(" + pipeline + ", ?, ?, ?)",
                links,
                (ps, before, link) -> {
                    ps.setString(before + 1, link.getKey().kind());
                    ps.setString(before + 2, link.getKey().target());
                    ps.setLong(before + 3, link.getValue());
                });
    }

    /** Ends entries as of a generation. They stay visible until it is current. */
    public void retire(List<Long> ids, long generation) {
        sql.batch("UPDATE entry SET died = " + generation + " WHERE id = ?", ids, (ps, id) -> ps.setLong(1, id));
    }

    /** Takes back a page of retirements; false when there were none left. */
    public boolean revive(int limit) {
        return sql.update(
                        "UPDATE entry SET died = NULL"
                                + " WHERE id IN (SELECT id FROM entry WHERE pipeline = ? AND died IS NOT NULL LIMIT ?)",
                        pipeline,
                        limit)
                > 0;
    }

    /** The next entries written after an id. */
    public Page addedAfter(long id, int limit) {
        return page(limit, AFTER, id, pipeline, limit);
    }

    /** The same without reading their bodies, which a crash may have kept from the disk. */
    public List<Long> idsAfter(long id, int limit) {
        return sql.list("SELECT id FROM entry WHERE " + AFTER, rs -> rs.getLong(1), id, pipeline, limit);
    }

    public Page retired(int limit) {
        return page(limit, RETIRED, pipeline, limit);
    }

    /** The same without the entries themselves. */
    public Page retiredIds(int limit) {
        List<Long> ids = sql.list("SELECT id FROM entry WHERE " + RETIRED, rs -> rs.getLong(1), pipeline, limit);
        return new Page(ids, List.of(), ids.size() < limit);
    }

    public void delete(List<Long> ids) {
        files().release(ids);
        for (String statement : List.of(
                "DELETE FROM link WHERE entry = ?",
                "DELETE FROM removal WHERE entry = ?",
                "DELETE FROM entry WHERE id = ?")) {
            sql.batch(statement, ids, (ps, id) -> ps.setLong(1, id));
        }
    }

    private BodyFiles files() {
        return new BodyFiles(sql, pipeline, bodies);
    }

    private Page page(int limit, String condition, Object... args) {
        Map<Long, String> containers = new Containers(sql, pipeline).names();
        return sql.query(
                VERSION + condition,
                rs -> {
                    List<Long> ids = new ArrayList<>();
                    List<Entry> entries = new ArrayList<>();
                    long bytes = 0;
                    while (bytes < BYTES_A_PAGE && rs.next()) {
                        byte[] body = bodies.unpack(rs.getBytes(7));
                        bytes += body.length;
                        ids.add(rs.getLong(1));
                        entries.add(new Entry(
                                address(rs), containers.getOrDefault(rs.getLong(5), ""), body, Sql.text(rs, 6)));
                    }
                    return new Page(ids, entries, bytes < BYTES_A_PAGE && ids.size() < limit);
                },
                args);
    }

    private static Stored stored(ResultSet rs) throws SQLException {
        return new Stored(rs.getLong(1), address(rs), rs.getLong(5), rs.getLong(6));
    }

    private static Address address(ResultSet rs) throws SQLException {
        return new Address(Sql.text(rs, 2), Sql.text(rs, 3), Sql.text(rs, 4));
    }
}
