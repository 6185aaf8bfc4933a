package dev.camelia.algolia;

import dev.camelia.config.AlgoliaSettings;
import io.github.bucket4j.Bucket;
import java.time.Duration;

/** How much one application is asked to take. */
record Capacity(FairShare chunks, FairShare requests, Bucket rate) {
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
                        .build());
    }
}
