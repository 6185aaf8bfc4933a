package dev.camelia.sync;

import dev.camelia.model.Lane;
import dev.camelia.model.Source;
import dev.camelia.state.Facts;
import dev.camelia.state.Ledger;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.QueueMarks;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import java.util.List;

/** Marks every unit: those that the source has, and those that the ledger or a hold still knows. */
final class Pass {
    static final String PART = "listing every unit";

    private static final int PAGE = 10_000;

    private final Source source;
    private final Workspace workspace;
    private final Indices indices;
    private final Backoff backoff;

    Pass(Source source, Workspace workspace, Indices indices) {
        this.source = source;
        this.workspace = workspace;
        this.indices = indices;
        backoff = new Backoff(workspace.clock());
    }

    /** A run that is asked for must not end on the failure of an earlier one. */
    void tryAfresh() {
        backoff.reset();
        workspace.troubles().clear(PART);
    }

    void runIfOwed() {
        if (!backoff.isReady()) {
            return;
        }
        PipelineStore store = workspace.store();
        try {
            if (store.read(tables -> !tables.facts().has(Facts.CATCHING_UP) && isOwed(tables))) {
                run(store.read(tables -> tables.facts().number(Facts.PASS_OWED)));
            }
            tryAfresh();
        } catch (RuntimeException e) {
            backoff.fail();
            workspace.troubles().report(PART, e, false);
        }
    }

    // Looking at the indices is what finds that they or the mapping changed.
    private boolean isOwed(Tables tables) {
        indices.current(tables.mirror());
        return workspace.store().read(fresh -> fresh.facts().has(Facts.PASS_OWED));
    }

    private void run(long owed) {
        PipelineStore store = workspace.store();
        int waiver = (int) (owed & 0xff);
        QueueMarks marks = new QueueMarks(workspace, Lane.BULK, waiver);
        workspace.tally().phase("listing");
        try {
            // A unit in flight is in neither the ledger nor, if it has since gone, the source.
            store.write(tables -> tables.queue().markAgain(waiver));
            for (List<String> page = unitsAfter(Ledger.UNOWNED);
                    !page.isEmpty();
                    page = unitsAfter(page.get(page.size() - 1))) {
                page.forEach(marks::unit);
            }
            store.inspect(tables -> {
                tables.holds().forEachHeldUnit(marks::unit);
                source.listUnits(tables.mirror(), marks::unit);
            });
            marks.flush(tables -> {
                if (tables.facts().number(Facts.PASS_OWED) == owed) {
                    tables.facts().clear(Facts.PASS_OWED);
                }
            });
        } finally {
            workspace.tally().phase("");
        }
    }

    private List<String> unitsAfter(String unit) {
        return workspace.store().read(tables -> tables.ledger().unitsAfter(unit, PAGE));
    }
}
