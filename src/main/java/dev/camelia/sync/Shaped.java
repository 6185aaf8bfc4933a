package dev.camelia.sync;

import dev.camelia.model.Build;
import dev.camelia.model.Problem;
import dev.camelia.model.RecordHash;
import dev.camelia.state.Slot;
import dev.camelia.state.UnitQueue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * A unit's final records.
 *
 * @param held why the whole unit stays as it is in the index
 */
record Shaped(
        UnitQueue.Marked marked,
        List<Item> items,
        Optional<Problem> held,
        Optional<Instant> changesAt,
        List<Build.HeldIn> heldIn) {
    Shaped(UnitQueue.Marked marked, List<Item> items, Optional<Problem> held, Optional<Instant> changesAt) {
        this(marked, items, held, changesAt, List.of());
    }
    /** Where its records belong, in the live indices and their shadows. */
    List<Slot> slots() {
        List<Slot> slots = new ArrayList<>(items.size());
        for (Item item : items) {
            slots.add(item.slot());
            item.target()
                    .shadow()
                    .ifPresent(shadow ->
                            slots.add(new Slot(shadow.id(), item.slot().objectId())));
        }
        return slots;
    }

    /** @param held why this one record stays as it is in the index */
    record Item(Target target, Slot slot, byte[] body, RecordHash hash, BitSet traits, Optional<Problem> held) {}
}
