package dev.camelia.console.monitor;

import dev.camelia.model.Report.Figure;
import dev.camelia.model.Tally;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.state.Targets;
import dev.camelia.sync.Status;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** One pipeline's metrics. Gauges come from the state, so every node has them; counters count this node's work. */
final class Meters {
    private static final Map<Figure, String> OPERATIONS =
            Map.of(Figure.SENT, "sent", Figure.DELETED, "deleted", Figure.UNCHANGED, "saved");
    private static final String TAG = "pipeline";

    private record Reading(Status status, Optional<Instant> success, Instant at) {}

    private final MeterRegistry registry;
    private final PipelineStore store;
    private final Clock clock;
    private final Timer delay;
    private Optional<Reading> last = Optional.empty();

    Meters(MeterRegistry registry, PipelineStore store, Clock clock) {
        this.registry = registry;
        this.store = store;
        this.clock = clock;
        gauge(
                "oldest.change.age.seconds",
                "How long the oldest change that is not searchable yet has waited",
                now -> now.status()
                        .behindSince()
                        .map(since -> Duration.between(since, now.at()).toMillis() / 1000.0)
                        .orElse(0.0));
        gauge("backlog", "Units waiting to be built", now -> now.status().backlog());
        gauge(
                "held",
                "Records, rows and files that are held and not acknowledged",
                now -> now.status().held());
        gauge(
                "records",
                "Records in its indices",
                now -> now.status().indices().stream()
                        .mapToLong(Targets.Row::records)
                        .sum());
        gauge("failing", "1 while something does not work", now -> now.status().isFailing() ? 1 : 0);
        gauge(
                "paused",
                "1 while it is paused or a route is stopped",
                now -> now.status().paused() ? 1 : 0);
        gauge(
                "running",
                "1 while some node runs it",
                now -> now.status().runner().isPresent() ? 1 : 0);
        gauge(
                "last.success.timestamp.seconds",
                "When the last run without an error ended",
                now -> now.success().map(Instant::getEpochSecond).orElse(0L));
        delay = Timer.builder("camelia.delay")
                .description("From a change being taken in until Algolia has published it")
                .tag(TAG, store.name())
                .serviceLevelObjectives(Stream.of(1, 2, 5, 15, 60, 300, 900)
                        .map(Duration::ofSeconds)
                        .toArray(Duration[]::new))
                .register(registry);
        count(new Tally.Activity(Map.of(), Optional.empty()));
    }

    private void gauge(String name, String description, ToDoubleFunction<Reading> value) {
        Gauge.builder("camelia." + name, () -> value.applyAsDouble(read()))
                .description(description)
                .tag(TAG, store.name())
                .register(registry);
    }

    /** One scrape asks for every gauge, and reads the state once. */
    private synchronized Reading read() {
        Instant now = clock.instant();
        last = last.filter(reading -> Duration.between(reading.at(), now).abs().toMillis() < 500)
                .or(() -> Optional.of(new Reading(
                        Status.of(store, clock, 0),
                        store.read(tables -> tables.runs().before(Long.MAX_VALUE, Set.of(Runs.State.DONE), 1)).stream()
                                .map(run -> run.started().plus(run.report().duration()))
                                .findFirst(),
                        now)));
        return last.orElseThrow();
    }

    void count(Tally.Activity activity) {
        OPERATIONS.forEach((figure, kind) -> registry.counter("camelia.operations", TAG, store.name(), "kind", kind)
                .increment((double) activity.get(figure)));
        registry.counter("camelia.errors", TAG, store.name()).increment((double) activity.get(Figure.RETRIES));
        activity.delay().ifPresent(delay::record);
    }

    void remove() {
        registry.getMeters().stream()
                .filter(meter -> store.name().equals(meter.getId().getTag(TAG)))
                .forEach(registry::remove);
    }
}
