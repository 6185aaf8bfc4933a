package dev.camelia.model;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Wakes a pipeline's waiting threads when there may be something to do. */
public final class Signal {
    private long count;

    public synchronized void raise() {
        count++;
        notifyAll();
    }

    /** Read this before looking for work, and hand it to {@link #await}, so that no raise in between is lost. */
    public synchronized long count() {
        return count;
    }

    public synchronized void await(long seen, Duration longest) throws InterruptedException {
        long deadline = System.nanoTime() + longest.toNanos();
        for (long left = longest.toNanos(); count == seen && left > 0; left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
    }
}
