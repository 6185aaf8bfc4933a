package dev.camelia.algolia;

import dev.camelia.config.AlgoliaSettings;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How much one application is asked to take.
 *
 * @param lastMillis how long the latest batch took
 */
record Capacity(FairShare chunks, FairShare requests, Bucket rate, AtomicLong lastMillis) {
    private static final long SLOW_MILLIS = 300;

    /** Whether requests are slow and many are under way, so that the processor has time to make them smaller. */
    boolean isLinkBound() {
        return lastMillis.get() > SLOW_MILLIS && requests.isMostlyTaken();
    }

    static Capacity of(AlgoliaSettings settings) {
        int perSecond = settings.requestsPerSecond();
        return new Capacity(
                // The two extra chunks are being built while the others are on the wire.
                new FairShare(settings.concurrency() + 2),
                new FairShare(settings.concurrency()),
                Bucket.builder()
                        .withNanosecondPrecision()
                        .addLimit(limit -> limit.capacity(Math.max(1, perSecond / 5))
                                .refillGreedy(perSecond, Duration.ofSeconds(1)))
                        .build(),
                new AtomicLong());
    }
}
