package dev.camelia.state;

import dev.camelia.model.Lane;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The ledgers of other pipelines that write to an index of ours. */
public final class Neighbours {
    private record Twin(long target, long pipeline, String name) {}

    private final Sql sql;
    private final Set<String> names;

    Neighbours(Sql sql, Set<String> names) {
        this.sql = sql;
        this.names = names;
    }

    public boolean share(long target) {
        return !twinsOf(target).isEmpty();
    }

    /** For each of our slots whose objectID another pipeline has, that pipeline's name. */
    public Map<Slot, String> owners(Collection<Slot> slots) {
        Map<Slot, String> owners = new HashMap<>();
        forEachRow(slots, (ours, twin, row) -> owners.put(ours, twin.name()));
        return owners;
    }

    /** We wrote to these slots. Whoever else has one of them writes it again; returns those slots. */
    public Set<Slot> cede(Collection<Slot> slots, Instant now) {
        Set<Slot> ceded = new HashSet<>();
        forEachRow(slots, (ours, twin, row) -> {
            ceded.add(ours);
            new Ledger(sql, twin.pipeline())
                    .replace(List.of(new Ledger.Row(row.slot(), row.unit(), null, row.traits())), now);
            new UnitQueue(sql, twin.pipeline()).mark(List.of(row.unit()), Lane.CHANGES, now, UnitQueue.NO_WAIVER);
        });
        return ceded;
    }

    private interface RowAction {
        void accept(Slot ours, Twin twin, Ledger.Row row);
    }

    private void forEachRow(Collection<Slot> slots, RowAction action) {
        if (names.isEmpty()) {
            return;
        }
        Ledger.byTarget(slots)
                .forEach((target, ids) -> twinsOf(target)
                        .forEach(twin -> new Ledger(sql, twin.pipeline())
                                        .at(ids.stream()
                                                .map(id -> new Slot(twin.target(), id))
                                                .toList())
                                        .values()
                                        .stream()
                                        .filter(row -> !row.unit().equals(Ledger.UNOWNED))
                                        .forEach(row -> action.accept(
                                                new Slot(target, row.slot().objectId()), twin, row))));
    }

    private List<Twin> twinsOf(long target) {
        return sql
                .list(
                        "SELECT other.id, p.id, p.name FROM target ours JOIN target other ON other.application = ours.application"
                                + " AND other.name = ours.name AND other.id <> ours.id JOIN pipeline p ON p.id = other.pipeline WHERE ours.id = ?",
                        rs -> new Twin(rs.getLong(1), rs.getLong(2), rs.getString(3)),
                        target)
                .stream()
                .filter(twin -> names.contains(twin.name()))
                .toList();
    }
}
