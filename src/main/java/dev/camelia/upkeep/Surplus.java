package dev.camelia.upkeep;

import dev.camelia.model.Address;
import dev.camelia.model.Lane;
import dev.camelia.state.Flights;
import dev.camelia.state.Ledger;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.sync.Sharing;
import dev.camelia.sync.Target;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Records in an index that no unit gives. */
public final class Surplus {
    private Surplus() {}

    /**
     * Has them deleted as any other record is, under the guard. One that the ledger lacks is put down to a unit of its
     * own name, whose build does not give it.
     */
    public static void remove(Tables tables, Target target, List<String> objectIds, Sharing sharing, Instant due) {
        List<Slot> slots = new ArrayList<>(objectIds.stream()
                .filter(id -> !id.isEmpty() && Address.storable(id))
                .map(id -> new Slot(target.id(), id))
                .toList());
        // Since the index was read, a unit may have claimed one.
        tables.ledger().at(slots).values().stream()
                .filter(row -> !row.unit().equals(Ledger.UNOWNED))
                .forEach(row -> {
                    tables.queue().mark(List.of(row.unit()), Lane.CHANGES, due, UnitQueue.NO_WAIVER);
                    slots.remove(row.slot());
                });
        slots.removeAll(tables.neighbours(sharing.rivals()).owners(slots).keySet());
        long before = tables.targets().records(target.id());
        List<Flights.Sent> deletions = slots.stream()
                .map(slot -> new Flights.Sent(slot, slot.objectId(), Optional.empty()))
                .toList();
        // In the bulk lane the guard also holds the emptying of an index, however small.
        tables.queue().mark(tables.ledger().distrust(deletions, due), Lane.BULK, due, UnitQueue.NO_WAIVER);
        // They were in the index all along, so the guard must measure against a size that includes them.
        tables.targets().excuse(target.id(), before - tables.targets().records(target.id()));
    }
}
