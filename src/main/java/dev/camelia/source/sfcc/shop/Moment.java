package dev.camelia.source.sfcc.shop;

import java.time.Instant;
import java.util.Optional;

/**
 * The instant of one unit's build. Every window is tested through it, so it knows when the first of those answers
 * will change, and until then the build stays right.
 */
public final class Moment {
    private final long now;
    private long next = Long.MAX_VALUE;

    public Moment(Instant now) {
        this.now = now.toEpochMilli();
    }

    public boolean isIn(Window window) {
        if (now >= window.to()) {
            return false;
        }
        boolean open = now >= window.from();
        next = Math.min(next, open ? window.to() : window.from());
        return open;
    }

    public boolean isBefore(Window window) {
        return now < window.from();
    }

    public Optional<Instant> changesAt() {
        return new Window(now, next).end();
    }
}
