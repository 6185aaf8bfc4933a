package dev.camelia.sync;

import dev.camelia.algolia.Application;
import dev.camelia.algolia.Outlet;
import dev.camelia.algolia.RemoteIndex;
import dev.camelia.model.IndexSpec;
import java.util.Optional;

/**
 * An index that is being written to, and that has a ledger.
 *
 * @param shadow the temporary index that a reindex is filling, which gets every record that this one gets
 */
public record Target(long id, String name, IndexSpec spec, Outlet outlet, Traits traits, Optional<Target> shadow) {
    public Application application() {
        return outlet.application();
    }

    public RemoteIndex remote() {
        return application().index(name);
    }
}
