package dev.camelia.upkeep;

import dev.camelia.algolia.Answer;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.Task;
import dev.camelia.algolia.Write;
import dev.camelia.model.Failure;
import dev.camelia.model.Lane;
import dev.camelia.state.Facts;
import dev.camelia.state.Ledger;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Slot;
import dev.camelia.state.Targets;
import dev.camelia.sync.Indices;
import java.util.List;
import java.util.Set;

/** Removes what a pipeline no longer fills: from the state, and on request from Algolia. */
public record Orphans(PipelineStore store) {
    private static final int PAGE = 5000;

    /**
     * Deletes the records that we wrote to an index, and no others. The index and its settings stay.
     *
     * @param heirs the pipelines that may have taken some of them over
     * @return how many stay for that reason
     */
    public long deleteRecords(Targets.Row index, Application application, Set<String> heirs)
            throws InterruptedException {
        long spared = 0;
        for (List<Ledger.Row> page = rowsAfter(index, "");
                !page.isEmpty();
                page = rowsAfter(index, page.get(page.size() - 1).slot().objectId())) {
            List<Slot> slots = page.stream().map(Ledger.Row::slot).toList();
            Set<Slot> inherited =
                    store.read(tables -> tables.neighbours(heirs).owners(slots)).keySet();
            spared += inherited.size();
            List<Write> deletions = page.stream()
                    .filter(row -> !row.unit().equals(Ledger.UNOWNED) && !inherited.contains(row.slot()))
                    .map(row -> Write.deletion(index.name(), row.slot().objectId()))
                    .toList();

            // Should the index come back into use after a failure here, these records are written again.
            store.write(tables -> tables.ledger().forgetHashes(slots));
            for (List<Write> batch :
                    Write.inBatches(deletions, application.settings().bytesABatch())) {
                Answer answer = application.write(batch, Lane.BULK);
                if (!(answer instanceof Answer.Accepted accepted)) {
                    throw answer instanceof Answer.Failed failed
                            ? new Failure(failed.problem(), null)
                            : new Failure("Algolia refused to delete from " + index.name(), "Try again.");
                }
                accepted.tasks().forEach((name, task) -> application.index(name).await(new Task(name, task)));
            }
        }
        return spared;
    }

    /** Whether the records are another writer's, of which we wrote only some attributes. */
    public boolean isPartial(Targets.Row index) {
        return store.read(
                tables -> tables.facts().has(Facts.aboutIndex(index.application(), index.name()) + Indices.PARTIAL));
    }

    private List<Ledger.Row> rowsAfter(Targets.Row index, String objectId) {
        return store.read(tables -> tables.ledger().after(index.id(), objectId, PAGE));
    }

    public void forget(Targets.Row index) {
        store.write(tables -> {
            tables.swaps().retire(index.id());
            tables.facts().clearAboutIndex(index.application(), index.name());
        });
        boolean more = true;
        while (more) {
            more = store.writeAndGet(tables -> tables.swaps().purge(PAGE));
        }
    }
}
