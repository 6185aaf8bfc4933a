package dev.camelia.state;

import dev.camelia.model.RecordHash;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Algolia has accepted: for each objectID, its unit and the hash of its content. */
public final class Ledger {
    /** The unit of a record that was found in an index, and that no unit has claimed yet. */
    public static final String UNOWNED = "";
    /**
     * @param hash null if Algolia may hold anything here
     * @param traits which fields the record has, for the guard
     */
    public record Row(Slot slot, String unit, @Nullable RecordHash hash, BitSet traits) {}

    private static final String BY_UNIT = "SELECT unit, object_id, target, hash, traits FROM ledger WHERE ";
    private static final String BY_ID = "SELECT object_id, unit, target, hash, traits FROM ledger WHERE ";

    private final Sql sql;
    private final long pipeline;

    Ledger(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public List<Row> ofUnits(List<String> units) {
        List<Row> rows = new ArrayList<>();
        sql.eachOf(
                BY_UNIT + "pipeline = ? AND unit IN (*) ORDER BY unit",
                units,
                (unit, rs) -> rows.add(row(unit, Sql.text(rs, 2), rs)),
                pipeline);
        return rows;
    }

    public Map<Slot, Row> at(Collection<Slot> slots) {
        Map<Slot, Row> rows = new HashMap<>();
        byTarget(slots)
                .forEach((target, ids) -> sql.eachOf(
                        BY_ID + "target = ? AND object_id IN (*) ORDER BY object_id",
                        ids,
                        (id, rs) -> {
                            Row row = row(Sql.text(rs, 2), id, rs);
                            rows.put(row.slot(), row);
                        },
                        target));
        return rows;
    }

    /** Streams the units that have records, in order. */
    public void forEachUnit(Consumer<String> action) {
        sql.each(
                "SELECT DISTINCT unit FROM ledger WHERE pipeline = ? AND unit > ? ORDER BY unit",
                rs -> action.accept(Sql.text(rs, 1)),
                pipeline,
                UNOWNED);
    }

    public boolean anyOwned(long target) {
        return sql.exists(
                "SELECT 1 FROM ledger WHERE pipeline = ? AND unit > ? AND target + 0 = ?", pipeline, UNOWNED, target);
    }

    public boolean anyUnowned(long target) {
        return sql.exists(
                "SELECT 1 FROM ledger WHERE pipeline = ? AND unit = ? AND target = ?", pipeline, UNOWNED, target);
    }

    /** Removes some of the rows that no unit has claimed, and returns how many. That is no shrinking of the index. */
    public int forgetUnowned(long target, int limit) {
        List<Slot> slots = sql.list(
                "SELECT object_id FROM ledger WHERE pipeline = ? AND unit = ? AND target = ? LIMIT ?",
                rs -> new Slot(target, Sql.text(rs, 1)),
                pipeline,
                UNOWNED,
                target,
                limit);
        remove(slots);
        new Targets(sql, pipeline).excuse(target, slots.size());
        return slots.size();
    }

    /** The next rows of a target, in order of objectID. */
    public List<Row> after(long target, String objectId, int limit) {
        return sql.list(
                BY_ID + "target = ? AND object_id > ? ORDER BY object_id LIMIT ?",
                rs -> row(Sql.text(rs, 2), Sql.text(rs, 1), rs),
                target,
                objectId,
                limit);
    }

    public Optional<Instant> written(Slot slot) {
        return sql.first(
                "SELECT written FROM ledger WHERE target = ? AND object_id = ?",
                rs -> Instant.ofEpochMilli(rs.getLong(1)),
                slot.target(),
                slot.objectId());
    }

    /** Adds rows for slots that have none. */
    public void add(List<Row> rows, Instant now) {
        sql.append(
                "ledger",
                Map.of("pipeline", pipeline, "written", now.toEpochMilli()),
                List.of("unit", "hash", "traits", "target", "object_id"),
                rows,
                Ledger::values);
        count(rows.stream().map(Row::slot), 1);
    }

    public void replace(List<Row> rows, Instant now) {
        sql.batch(
                "UPDATE ledger SET unit = ?, hash = ?, traits = ?, written = " + now.toEpochMilli()
                        + " WHERE target = ? AND object_id = ?",
                rows,
                (ps, row) -> Sql.bind(ps, 0, values(row)));
    }

    /** Has these records written again by their units' next builds. */
    public void forgetHashes(List<Slot> slots) {
        sql.batch("UPDATE ledger SET hash = NULL WHERE target = ? AND object_id = ?", slots, Ledger::bindSlot);
    }

    /** Removes rows that exist. */
    public void remove(List<Slot> slots) {
        sql.batch("DELETE FROM ledger WHERE target = ? AND object_id = ?", slots, Ledger::bindSlot);
        count(slots.stream(), -1);
    }

    /**
     * Forgets what these slots hold, so that their units' next builds write or delete them. A slot that has an owner
     * keeps it. Returns the owners.
     */
    public Set<String> distrust(List<Flights.Sent> writes, Instant now) {
        Map<Slot, Row> known = at(writes.stream().map(Flights.Sent::slot).toList());
        List<Row> existing = new ArrayList<>();
        List<Row> missing = new ArrayList<>();
        for (Flights.Sent write : writes) {
            Row row = known.get(write.slot());
            if (row == null) {
                missing.add(new Row(write.slot(), write.unit(), null, new BitSet()));
            } else {
                existing.add(new Row(
                        write.slot(), row.unit().equals(UNOWNED) ? write.unit() : row.unit(), null, row.traits()));
            }
        }
        replace(existing, now);
        add(missing, now);
        return Stream.concat(existing.stream(), missing.stream()).map(Row::unit).collect(Collectors.toSet());
    }

    private void count(Stream<Slot> slots, int sign) {
        Targets targets = new Targets(sql, pipeline);
        slots.collect(Collectors.groupingBy(Slot::target, Collectors.counting()))
                .forEach((target, records) -> targets.grow(target, sign * records));
    }

    static Map<Long, List<String>> byTarget(Collection<Slot> slots) {
        return slots.stream()
                .collect(Collectors.groupingBy(Slot::target, Collectors.mapping(Slot::objectId, Collectors.toList())));
    }

    static void bindSlot(PreparedStatement ps, Slot slot) throws SQLException {
        ps.setLong(1, slot.target());
        ps.setString(2, slot.objectId());
    }

    private static @Nullable Object[] values(Row row) {
        RecordHash hash = row.hash();
        return new @Nullable Object[] {
            row.unit(),
            hash == null
                    ? null
                    : ByteBuffer.allocate(16)
                            .putLong(hash.high())
                            .putLong(hash.low())
                            .array(),
            row.traits().toByteArray(),
            row.slot().target(),
            row.slot().objectId()
        };
    }

    private static Row row(String unit, String objectId, ResultSet rs) throws SQLException {
        byte[] hash = rs.getBytes(4);
        byte[] traits = rs.getBytes(5);
        return new Row(
                new Slot(rs.getLong(3), objectId),
                unit,
                hash == null
                        ? null
                        : new RecordHash(
                                ByteBuffer.wrap(hash).getLong(0),
                                ByteBuffer.wrap(hash).getLong(8)),
                traits == null ? new BitSet() : BitSet.valueOf(traits));
    }
}
