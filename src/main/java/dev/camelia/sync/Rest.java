package dev.camelia.sync;

import dev.camelia.model.Signal;
import java.time.Duration;

/**
 * A pipeline with nothing to do. Its threads then sleep until a signal ends the rest, and leave it to the {@link Sentry}
 * to notice what other processes and the clock change.
 */
final class Rest {
    /** Nothing is known to need this look. It bounds the harm of a signal that was never given. */
    private static final Duration LONGEST = Duration.ofMinutes(5);

    private final Signal signal;
    private volatile long since = -1;

    Rest(Signal signal) {
        this.signal = signal;
    }

    /** @param signals how many there had been before the pipeline was found to be at rest */
    void begin(long signals) {
        since = signals;
    }

    boolean isUnbroken() {
        return signal.count() == since;
    }

    /** How long a thread without work may wait for a signal. */
    Duration patience(Duration whenAwake) {
        return isUnbroken() ? LONGEST : whenAwake;
    }
}
