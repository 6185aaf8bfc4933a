package dev.camelia.sync;

import dev.camelia.model.Lane;
import dev.camelia.state.Facts;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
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
    private final OpenPages pages = new OpenPages();
    private final Set<String> postponed = new HashSet<>();
    private final Set<Slot> reserved = new HashSet<>();
    private final Map<Lane, Position> positions = new EnumMap<>(Lane.class);

    Claims(Workspace workspace) {
        this.workspace = workspace;
    }

    /** The next due units that nobody is working on. */
    synchronized List<Marked> claim(Lane lane, int most) {
        List<Marked> found = new ArrayList<>();
        try {
            workspace.store().inspect(tables -> claim(tables, lane, most, found));
        } catch (RuntimeException e) {
            release(List.of(), found, List.of());
            throw e;
        }
        return found;
    }

    private void claim(Tables tables, Lane lane, int most, List<Marked> found) {
        if (tables.facts().has(Facts.PAUSED) || tables.facts().has(Facts.CATCHING_UP)) {
            return;
        }
        boolean resumed = positions.containsKey(lane);
        scan(tables.queue(), lane, most, found);
        if (found.isEmpty() && resumed) {
            // Units may have been marked behind the position.
            scan(tables.queue(), lane, most, found);
        }
        if (lane == Lane.BULK) {
            pages.claim(tables.passPages(), most, this::take, found);
        }
    }

    private boolean take(String unit) {
        return !postponed.contains(unit) && busy.add(unit);
    }

    synchronized List<String> busy() {
        return List.copyOf(busy);
    }

    private void scan(UnitQueue queue, Lane lane, int most, List<Marked> found) {
        Position at = positions.getOrDefault(lane, Position.START);
        for (int page = most; found.isEmpty(); page = Math.max(most, 1000)) {
            List<Marked> rows = queue.due(lane, workspace.now(), at.due(), at.unit(), page);
            if (rows.isEmpty()) {
                positions.remove(lane);
                return;
            }
            for (Marked row : rows) {
                if (found.size() < most) {
                    at = new Position(row.due(), row.unit());
                    if (take(row.unit())) {
                        found.add(row);
                    }
                }
            }
        }
        positions.put(lane, at);
    }

    /** Reserves all of the slots, or else gives the unit up until another chunk has let go of some. */
    synchronized boolean reserveOrPostpone(Marked unit, List<Slot> lookedAt, List<Slot> slots) {
        boolean full = !reserved.isEmpty() && !slots.isEmpty() && reserved.size() + slots.size() > MAX_UNCONFIRMED;
        if (full || anyReserved(lookedAt) || anyReserved(slots)) {
            busy.remove(unit.unit());
            postponed.add(unit.unit());
            pages.giveBack(unit);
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

    /**
     * Returns the pages of a pass that are now finished. The caller removes them, and then calls {@link #forgetPages}.
     *
     * @param unfinished units that are still due, and so should be first again
     */
    synchronized List<Long> release(
            Collection<Marked> finished, Collection<Marked> unfinished, Collection<Slot> slots) {
        List<Long> finishedPages = new ArrayList<>();
        for (Marked unit : finished) {
            busy.remove(unit.unit());
            if (pages.finish(unit)) {
                finishedPages.add(unit.page());
            }
        }
        for (Marked unit : unfinished) {
            busy.remove(unit.unit());
            pages.giveBack(unit);
        }
        slots.forEach(reserved::remove);
        if (!unfinished.isEmpty() || (!slots.isEmpty() && !postponed.isEmpty())) {
            positions.clear();
        }
        if (!slots.isEmpty()) {
            postponed.clear();
        }
        return finishedPages;
    }

    synchronized void forgetPages(Collection<Long> removed) {
        pages.forget(removed);
    }

    synchronized void supersedePages(long upTo, int passWaiver) {
        pages.supersede(upTo, passWaiver);
    }

    synchronized boolean isCrowded() {
        return !postponed.isEmpty() && reserved.size() > MAX_UNCONFIRMED / 2;
    }

    synchronized boolean isReserved(Slot slot) {
        return reserved.contains(slot);
    }
}
