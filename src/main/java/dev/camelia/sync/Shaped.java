package dev.camelia.sync;

import dev.camelia.model.Problem;
import dev.camelia.model.RecordHash;
import dev.camelia.state.Slot;
import dev.camelia.state.UnitQueue;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * A unit's final records.
 *
 * @param held why the whole unit stays as it is in the index
 */
record Shaped(UnitQueue.Marked marked, List<Item> items, Optional<Problem> held, Optional<Instant> changesAt) {
    /** @param held why this one record stays as it is in the index */
    record Item(Target target, Slot slot, byte[] body, RecordHash hash, BitSet traits, Optional<Problem> held) {}
}
