package dev.camelia.algolia;

import dev.camelia.model.Lane;
import java.util.List;

/** Where batches go: an Algolia application, or the notebook of a dry run. Called from several threads at once. */
public interface Outlet {
    /** The application behind it, for reading and for calls on whole indices. */
    Application application();

    /** Makes one attempt. No two of the writes concern one record. */
    Answer write(List<Write> writes, Lane lane) throws InterruptedException;

    /** Whether nothing may be changed in the application. */
    default boolean isDryRun() {
        return false;
    }

    /** The outlet for the index that a reindex builds in place of a live one. */
    default Outlet withTemporary(String temporary, String live) {
        return this;
    }
}
