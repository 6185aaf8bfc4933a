package dev.camelia.routes;

import dev.camelia.model.Lane;
import dev.camelia.sync.Chunk;
import dev.camelia.sync.Engine;
import java.util.Optional;

/** The chunks of one lane. */
final class LaneTurns implements Work<Chunk> {
    private static final long NOTHING_SEEN = -1;

    private final Engine engine;
    private final Lane lane;

    /** How many signals there had been when the lane was found to have nothing to give. */
    private long seen = NOTHING_SEEN;

    LaneTurns(Engine engine, Lane lane) {
        this.engine = engine;
        this.lane = lane;
    }

    @Override
    public void await() throws InterruptedException {
        engine.awaitChunk(seen);
    }

    @Override
    public Optional<Chunk> next() throws InterruptedException {
        seen = NOTHING_SEEN;
        long signals = engine.workspace().signal().count();
        Optional<Chunk> chunk = engine.isResting() ? Optional.empty() : engine.chunk(lane);
        if (chunk.isEmpty()) {
            seen = signals;
        }
        return chunk;
    }

    @Override
    public void failed(Chunk chunk, Throwable thrown) {
        engine.sender().abandon(chunk, thrown);
    }

    @Override
    public boolean overlaps() {
        return true;
    }
}
