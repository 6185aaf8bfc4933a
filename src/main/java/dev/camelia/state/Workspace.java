package dev.camelia.state;

import dev.camelia.model.Signal;
import dev.camelia.model.Tally;
import dev.camelia.model.Troubles;
import java.time.Clock;
import java.time.Instant;

/** What all the parts of one running pipeline share. */
public record Workspace(PipelineStore store, Clock clock, Tally tally, Troubles troubles, Signal signal) {
    public Workspace(PipelineStore store, Clock clock) {
        this(store, clock, new Tally(), new Troubles(store.name()), new Signal());
    }

    public Instant now() {
        return clock.instant();
    }
}
