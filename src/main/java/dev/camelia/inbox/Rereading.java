package dev.camelia.inbox;

import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.state.Facts;
import dev.camelia.state.Inputs;
import dev.camelia.state.PipelineStore;
import java.util.Optional;

/** Has files read again when the settings that decide what they are read as have changed. */
final class Rereading {
    private static final String READING = "reading";

    private Rereading() {}

    static void ifSettingsChanged(PipelineStore store, FileFormat format) {
        format.locations().stream().filter(Location::isSide).forEach(side -> ofSideFiles(store, format, side));
        if (!store.read(tables -> tables.facts().get(READING)).equals(Optional.of(format.fingerprint()))) {
            store.write(tables -> {
                tables.inputs().replayAll(Inputs.Outcome.CONSUMED);
                tables.inputs().replayAll(Inputs.Outcome.FAILED);
                tables.facts().set(READING, format.fingerprint());
                tables.facts().set(Facts.CATCHING_UP, true);
            });
        }
    }

    private static void ofSideFiles(PipelineStore store, FileFormat format, Location side) {
        String fact = READING + ":" + side.name();
        String fingerprint = format.fingerprint(side);
        store.write(tables -> {
            if (!tables.facts().get(fact).equals(Optional.of(fingerprint)) || !Planner.hasBeenRead(side, tables)) {
                tables.inputs().in(side.name()).stream()
                        .filter(mark -> mark.outcome() != Inputs.Outcome.PASSED)
                        .forEach(mark -> tables.inputs().put(mark.with(Inputs.Outcome.REPLAY)));
                tables.facts().set(fact, fingerprint);
                tables.facts().set(Facts.CATCHING_UP, true);
            }
        });
    }
}
