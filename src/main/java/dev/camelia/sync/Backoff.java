package dev.camelia.sync;

import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;

/** Spaces out attempts at something that fails: from a quarter of a second up to half a minute. */
public final class Backoff {
    private static final long FIRST_MILLIS = 250;
    private static final long LONGEST_MILLIS = 30_000;

    private final Clock clock;
    private int failures;
    private Instant notBefore = Instant.MIN;

    public Backoff(Clock clock) {
        this.clock = clock;
    }

    /** Attempts that were under way together count as one. */
    public synchronized void fail() {
        if (isReady()) {
            long millis = Math.min(LONGEST_MILLIS, FIRST_MILLIS << Math.min(failures++, 10));
            notBefore = clock.instant()
                    .plusMillis(millis - ThreadLocalRandom.current().nextLong(millis / 4));
        }
    }

    public synchronized void reset() {
        failures = 0;
        notBefore = Instant.MIN;
    }

    public synchronized boolean isFailing() {
        return failures > 0;
    }

    public synchronized boolean isReady() {
        Instant now = clock.instant();
        // The second test is for a clock that was set back.
        return !now.isBefore(notBefore) || now.plusMillis(LONGEST_MILLIS).isBefore(notBefore);
    }
}
