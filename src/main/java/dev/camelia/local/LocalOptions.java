package dev.camelia.local;

import java.time.Clock;
import java.time.Duration;

/**
 * How the local Algolia starts.
 *
 * @param port zero picks a free one
 * @param latency added to every call
 * @param publishDelay how long after a write is accepted it takes effect, by {@code clock}
 * @param digestOnly keeps a hash of each record and not the record, for benchmarks that would not fit in memory
 */
public record LocalOptions(
        String host,
        int port,
        Duration latency,
        Duration publishDelay,
        int maxRecordBytes,
        boolean digestOnly,
        Clock clock) {

    public static LocalOptions defaults() {
        return new LocalOptions("127.0.0.1", 8181, Duration.ZERO, Duration.ZERO, 100_000, false, Clock.systemUTC());
    }

    public LocalOptions withHost(String host) {
        return new LocalOptions(host, port, latency, publishDelay, maxRecordBytes, digestOnly, clock);
    }

    public LocalOptions withPort(int port) {
        return new LocalOptions(host, port, latency, publishDelay, maxRecordBytes, digestOnly, clock);
    }

    public LocalOptions withLatency(Duration latency) {
        return new LocalOptions(host, port, latency, publishDelay, maxRecordBytes, digestOnly, clock);
    }

    public LocalOptions withPublishDelay(Duration publishDelay) {
        return new LocalOptions(host, port, latency, publishDelay, maxRecordBytes, digestOnly, clock);
    }

    public LocalOptions withMaxRecordBytes(int maxRecordBytes) {
        return new LocalOptions(host, port, latency, publishDelay, maxRecordBytes, digestOnly, clock);
    }

    public LocalOptions withDigestOnly(boolean digestOnly) {
        return new LocalOptions(host, port, latency, publishDelay, maxRecordBytes, digestOnly, clock);
    }

    public LocalOptions withClock(Clock clock) {
        return new LocalOptions(host, port, latency, publishDelay, maxRecordBytes, digestOnly, clock);
    }
}
