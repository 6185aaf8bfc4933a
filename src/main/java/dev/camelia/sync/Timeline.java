package dev.camelia.sync;

import dev.camelia.model.Text;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.UnitQueue;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An engine's clock, which notices when the machine's is set back. Marks made before that would be due in the future,
 * and prices were judged at a time that has not come, so the engine starts again and builds everything anew.
 */
final class Timeline extends Clock {
    private static final Logger LOG = LoggerFactory.getLogger(Timeline.class);
    private static final String LATEST = "latest-time";
    private static final long TOLERANCE = Duration.ofSeconds(10).toMillis();
    private static final long NOTING = Duration.ofMinutes(1).toMillis();

    private final Clock clock;
    private final PipelineStore store;
    private final AtomicLong latest = new AtomicLong();
    private volatile long noted;

    /** Mends what an earlier engine left in the future. */
    Timeline(Clock clock, PipelineStore store, Duration quietTime) {
        this.clock = clock;
        this.store = store;
        Instant now = clock.instant();
        noted = now.toEpochMilli();
        store.write(tables -> {
            long back = tables.facts().number(LATEST) - now.toEpochMilli();
            if (back > TOLERANCE) {
                LOG.warn(
                        "{}: the clock was set back by {}, so everything is built again",
                        store.name(),
                        Text.duration(Duration.ofMillis(back)));
                tables.queue().dueNoLaterThan(now);
                tables.withheld().dueNoLaterThan(now);
                tables.flights().doubted().forEach(flight -> tables.flights().doubt(flight, now.plus(quietTime)));
                tables.facts().owePass(UnitQueue.MAY_DROP_FIELDS);
            }
            tables.facts().set(LATEST, now.toEpochMilli());
        });
    }

    @Override
    public Instant instant() {
        Instant now = clock.instant();
        latest.accumulateAndGet(now.toEpochMilli(), Math::max);
        return now;
    }

    /** Called every second or so. It keeps the latest time in the state, for the next engine to compare with. */
    boolean wentBack() {
        long highest = latest.get();
        boolean back = highest - clock.millis() > TOLERANCE;
        if (highest - noted > (back ? 0 : NOTING)) {
            store.write(tables -> tables.facts().set(LATEST, highest));
            noted = highest;
        }
        return back;
    }

    @Override
    public ZoneId getZone() {
        return clock.getZone();
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return clock.withZone(zone);
    }
}
