package dev.camelia.cli;

import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import dev.camelia.model.Signal;
import dev.camelia.model.Troubles;
import dev.camelia.routes.Fleet;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Pipeline;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes a pipeline's inputs into a rehearsal's state, and sends nothing. */
final class Intake {
    private Intake() {}

    /** @throws Failure if the source cannot be read */
    static void run(Fleet fleet, Pipeline pipeline) throws InterruptedException {
        fleet.start(pipeline);
        try {
            Engine engine = fleet.engine(pipeline.name()).orElseThrow();
            Signal signal = engine.workspace().signal();
            // A round that fails is given out again without end, so the first trouble ends the wait.
            for (long seen = signal.count();
                    !engine.isTakenIn() && engine.workspace().troubles().all().isEmpty();
                    seen = signal.count()) {
                signal.await(seen, Duration.ofMillis(100));
            }
            Optional<Troubles.Trouble> trouble =
                    engine.workspace().troubles().all().values().stream().findFirst();
            if (trouble.isPresent()) {
                throw new Failure(trouble.get().problem(), null);
            }
        } finally {
            fleet.stop(pipeline.name());
        }
    }

    /** The files and rows that could not be taken in. */
    static List<Problem> held(PipelineStore store) {
        return store
                .read(tables -> tables.holds().ofAny(Hold.Kind.INPUT, Hold.Kind.GAP, Hold.Kind.ROW, Hold.Kind.REMOVAL))
                .stream()
                .filter(row -> row.decision() != Holds.Decision.ACKNOWLEDGED)
                .map(row -> row.hold().problem())
                .toList();
    }
}
