package dev.camelia.sync;

import dev.camelia.algolia.Outlet;
import dev.camelia.model.IndexSpec;

/** An index that is being written to, and that has a ledger. */
public record Target(long id, String name, IndexSpec spec, Outlet outlet, Traits traits) {}
