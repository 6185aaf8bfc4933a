package dev.camelia.sync;

import dev.camelia.state.PassPages;
import dev.camelia.state.UnitQueue.Marked;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * How far the pages of a pass that are under way have come. This is kept in memory only: after a crash they are
 * built again from their start, which sends nothing twice.
 */
final class OpenPages {
    private static final class Open {
        final PassPages.Page page;
        final Deque<String> unclaimed;
        int unfinished;

        Open(PassPages.Page page) {
            this.page = page;
            unclaimed = new ArrayDeque<>(page.units());
            unfinished = unclaimed.size();
        }
    }

    private final NavigableMap<Long, Open> open = new TreeMap<>();
    private long opened;

    /**
     * Fills a list of units up.
     *
     * @param claim says whether a unit is free, and takes it if so
     */
    void claim(PassPages stored, int most, Predicate<String> claim, List<Marked> found) {
        open.values().forEach(page -> take(page, most, claim, found));
        if (open.isEmpty()) {
            // A finished page whose removal failed is done again.
            opened = 0;
        }
        while (found.size() < most) {
            Optional<Open> next = stored.after(opened).map(Open::new);
            if (next.isEmpty()) {
                break;
            }
            opened = next.get().page.id();
            open.put(opened, next.get());
            take(next.get(), most, claim, found);
        }
    }

    private static void take(Open page, int most, Predicate<String> claim, List<Marked> found) {
        for (Iterator<String> units = page.unclaimed.iterator(); found.size() < most && units.hasNext(); ) {
            String unit = units.next();
            if (claim.test(unit)) {
                units.remove();
                found.add(page.page.marked(unit));
            }
        }
    }

    /** The unit is to be claimed again. */
    void giveBack(Marked unit) {
        Open page = open.get(unit.page());
        if (page != null) {
            page.unclaimed.add(unit.unit());
        }
    }

    /** Returns whether it was the last of its page, which stays open until {@link #forget}. */
    boolean finish(Marked unit) {
        Open page = open.get(unit.page());
        return page != null && --page.unfinished == 0;
    }

    void forget(Collection<Long> pages) {
        pages.forEach(open::remove);
    }

    void supersede(long upTo, int passWaiver) {
        open.headMap(upTo, true).values().removeIf(earlier -> earlier.page.isCoveredBy(passWaiver));
    }
}
