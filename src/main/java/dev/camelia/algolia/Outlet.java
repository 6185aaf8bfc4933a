package dev.camelia.algolia;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.Lane;
import java.util.List;

/** Where batches go: an Algolia application, or the notebook of a dry run. Called from several threads at once. */
public interface Outlet {
    AlgoliaSettings settings();

    /** Bounds the chunks that all pipelines are building or sending for this outlet, and so the memory in use. */
    FairShare chunks();

    /** Makes one attempt. No two of the writes concern one record. */
    Answer write(List<Write> writes, Lane lane) throws InterruptedException;

    /** Whether a task, and so every earlier one of its index, is searchable. */
    boolean published(String index, long task);
}
