package dev.camelia.sync;

import dev.camelia.model.Lane;
import dev.camelia.state.Facts;
import dev.camelia.state.Slot;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.UnitQueue.Marked;
import dev.camelia.state.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which units and objectIDs are being worked on. It lives in memory only: a unit stays in the queue until its writes
 * are confirmed, so a crash needs no unlocking. A diff holds this object's lock, since who owns an objectID must not
 * change between looking and reserving.
 */
final class Claims {
    static final int MAX_UNCONFIRMED = 50_000;

    private record Position(long due, String unit) {
        static final Position START = new Position(Long.MIN_VALUE, "");
    }

    private final Workspace workspace;
    private final Set<String> busy = new HashSet<>();
    private final Set<String> postponed = new HashSet<>();
    private final Set<Slot> reserved = new HashSet<>();
    private final Map<Lane, Position> positions = new EnumMap<>(Lane.class);

    Claims(Workspace workspace) {
        this.workspace = workspace;
    }

    /** The next due units that nobody is working on. */
    synchronized List<Marked> claim(Lane lane, int most) {
        return workspace.store().read(tables -> {
            if (tables.facts().has(Facts.PAUSED) || tables.facts().has(Facts.CATCHING_UP)) {
                return List.of();
            }
            boolean resumed = positions.containsKey(lane);
            List<Marked> found = scan(tables.queue(), lane, most);
            // Units may have been marked behind the position.
            return found.isEmpty() && resumed ? scan(tables.queue(), lane, most) : found;
        });
    }

    private List<Marked> scan(UnitQueue queue, Lane lane, int most) {
        List<Marked> found = new ArrayList<>();
        Position at = positions.getOrDefault(lane, Position.START);
        for (int page = most; found.isEmpty(); page = Math.max(most, 1000)) {
            List<Marked> rows = queue.due(lane, workspace.now(), at.due(), at.unit(), page);
            if (rows.isEmpty()) {
                positions.remove(lane);
                return found;
            }
            for (Marked row : rows) {
                if (found.size() < most) {
                    at = new Position(row.due(), row.unit());
                    if (!postponed.contains(row.unit()) && busy.add(row.unit())) {
                        found.add(row);
                    }
                }
            }
        }
        positions.put(lane, at);
        return found;
    }

    /** Reserves all of the slots, or else gives the unit up until another chunk has let go of some. */
    synchronized boolean reserveOrPostpone(String unit, List<Slot> lookedAt, List<Slot> slots) {
        boolean full = !reserved.isEmpty() && !slots.isEmpty() && reserved.size() + slots.size() > MAX_UNCONFIRMED;
        if (full || anyReserved(lookedAt) || anyReserved(slots)) {
            busy.remove(unit);
            postponed.add(unit);
            return false;
        }
        reserved.addAll(slots);
        return true;
    }

    private boolean anyReserved(List<Slot> slots) {
        for (Slot slot : slots) {
            if (reserved.contains(slot)) {
                return true;
            }
        }
        return false;
    }

    /** @param finished false if some of the units are still due, and so should be first again */
    synchronized void release(Collection<String> units, Collection<Slot> slots, boolean finished) {
        units.forEach(busy::remove);
        slots.forEach(reserved::remove);
        if (!finished || (!slots.isEmpty() && !postponed.isEmpty())) {
            positions.clear();
        }
        if (!slots.isEmpty()) {
            postponed.clear();
        }
    }

    synchronized boolean isCrowded() {
        return !postponed.isEmpty() && reserved.size() > MAX_UNCONFIRMED / 2;
    }

    synchronized boolean isReserved(Slot slot) {
        return reserved.contains(slot);
    }
}
