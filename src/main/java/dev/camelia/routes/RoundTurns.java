package dev.camelia.routes;

import dev.camelia.sync.Engine;
import java.util.Optional;

/** The rounds of intake. */
record RoundTurns(Engine engine) implements Work<Engine.Round> {
    @Override
    public void await() throws InterruptedException {
        engine.awaitRound();
    }

    @Override
    public Optional<Engine.Round> next() {
        return engine.round();
    }

    @Override
    public void failed(Engine.Round round, Throwable thrown) {
        engine.fail(thrown);
    }
}
