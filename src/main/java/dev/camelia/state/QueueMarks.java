package dev.camelia.state;

import dev.camelia.model.Address;
import dev.camelia.model.Lane;
import dev.camelia.model.Marks;
import dev.camelia.model.Text;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Marks the units of one event. They share a due time, by which the guard knows that they belong together. */
public final class QueueMarks implements Marks {
    private static final int PAGE = 10_000;

    private final Workspace workspace;
    private final Lane lane;
    private final int waiver;
    private final Instant due;
    private final Set<String> units = new LinkedHashSet<>();
    private boolean everything;
    private int passWaiver;

    public QueueMarks(Workspace workspace, Lane lane, int waiver) {
        this.workspace = workspace;
        this.lane = lane;
        this.waiver = waiver;
        due = workspace.now();
    }

    @Override
    public void unit(String key) {
        if (units.add(requireStorable(key)) && units.size() >= PAGE) {
            flush(tables -> {});
        }
    }

    public static String requireStorable(String unit) {
        if (unit.isEmpty() || !Address.storable(unit)) {
            throw new IllegalArgumentException("a source named a unit that cannot be stored: " + Text.quote(unit));
        }
        return unit;
    }

    @Override
    public void readersOf(String kind, Collection<String> keys) {
        workspace.store().inspect(tables -> tables.readers().forEachUnit(kind, keys, this::unit));
    }

    @Override
    public void everything() {
        everything = true;
    }

    @Override
    public void remapped() {
        everything = true;
        passWaiver = UnitQueue.MAY_DROP_FIELDS;
    }

    public boolean isEmpty() {
        return units.isEmpty() && !everything;
    }

    /** Stores the marks so far, in one transaction with whatever depends on them. */
    public void flush(Consumer<Tables> alongside) {
        flush(workspace.store()::write, alongside);
    }

    /** The same for marks that would be found again after a power cut. */
    public void flushUnsynced(Consumer<Tables> alongside) {
        flush(workspace.store()::writeUnsynced, alongside);
    }

    private void flush(Consumer<Consumer<Tables>> write, Consumer<Tables> alongside) {
        write.accept(tables -> {
            tables.queue().mark(units, lane, due, waiver);
            if (everything) {
                tables.facts().owePass(waiver | passWaiver);
            }
            alongside.accept(tables);
        });
        units.clear();
        everything = false;
        workspace.signal().raise();
    }
}
