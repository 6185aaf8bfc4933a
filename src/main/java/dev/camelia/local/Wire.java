package dev.camelia.local;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** One direction of the simulated network. All calls share its bandwidth. */
final class Wire {
    private long freeAt = System.nanoTime();

    /** Waits for as long as these bytes would take. Zero bits a second means no limit. */
    void carry(long bytes, long bitsPerSecond, Duration delay) throws InterruptedException {
        TimeUnit.NANOSECONDS.sleep(
                delay.toNanos() + (bitsPerSecond > 0 ? reserve((long) (bytes * 8e9 / bitsPerSecond)) : 0));
    }

    private synchronized long reserve(long nanos) {
        long now = System.nanoTime();
        freeAt = (freeAt - now > 0 ? freeAt : now) + nanos;
        return freeAt - now;
    }
}
