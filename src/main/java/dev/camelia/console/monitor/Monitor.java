package dev.camelia.console.monitor;

import dev.camelia.config.Configuration;
import dev.camelia.config.LiveConfiguration;
import dev.camelia.console.monitor.Causes.Cause;
import dev.camelia.model.Report.Figure;
import dev.camelia.model.Tally;
import dev.camelia.model.Troubles;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Roster;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Samples;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Pipeline;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.scheduling.annotation.Scheduled;

/** Goes round the pipelines. Each is sampled and alerted on by the node that runs it. */
public final class Monitor {
    private final Roster roster;
    private final Fleet fleet;
    private final Database database;
    private final LiveConfiguration config;
    private final MeterRegistry registry;
    private final Clock clock;
    private final Instant started;
    private final Map<String, Meters> meters = new HashMap<>();
    private final Troubles troubles = new Troubles("monitor");

    Monitor(
            Roster roster,
            Fleet fleet,
            Database database,
            LiveConfiguration config,
            MeterRegistry registry,
            Clock clock) {
        this.roster = roster;
        this.fleet = fleet;
        this.database = database;
        this.config = config;
        this.registry = registry;
        this.clock = clock;
        started = clock.instant();
    }

    @Scheduled(fixedDelay = 1000)
    void sample() {
        List<String> names = roster.pipelines().stream().map(Pipeline::name).toList();
        List.copyOf(meters.keySet()).stream()
                .filter(name -> !names.contains(name))
                .map(meters::remove)
                .forEach(Meters::remove);
        names.forEach(name -> attempt("sampling " + name, () -> {
            Meters own = meters.computeIfAbsent(name, key -> new Meters(registry, database.pipeline(name), clock));
            fleet.engine(name).map(Engine::workspace).ifPresent(workspace -> sample(workspace, own));
        }));
    }

    private static void sample(Workspace workspace, Meters own) {
        Tally.Activity activity = workspace.tally().drain();
        own.count(activity);
        Samples.Sample sample = new Samples.Sample(
                activity.get(Figure.SENT) + activity.get(Figure.DELETED),
                activity.get(Figure.UNCHANGED),
                activity.delay().orElse(Duration.ZERO));
        if (!sample.equals(Samples.Sample.NONE)) {
            workspace.store().write(tables -> tables.samples().add(sample, workspace.now()));
        }
    }

    @Scheduled(fixedDelay = 3000)
    void alert() {
        Configuration now = config.get();
        now.pipelines().keySet().stream()
                .filter(name ->
                        fleet.engine(name).isPresent() || roster.troubleOf(name).isPresent())
                .forEach(name -> attempt("alerting for " + name, () -> alert(storeOf(name), now)));
    }

    private PipelineStore storeOf(String name) {
        return fleet.engine(name).map(engine -> engine.workspace().store()).orElseGet(() -> database.pipeline(name));
    }

    private void alert(PipelineStore store, Configuration settings) {
        Instant now = clock.instant();
        Silences.review(store, settings.pipeline(store.name()).expectEvery(), started, now);
        settings.alerts().webhook().ifPresent(url -> {
            List<Cause> causes = store.read(tables ->
                    Causes.of(tables.holds(), now.minus(settings.alerts().failingAfter())));
            roster.troubleOf(store.name())
                    .ifPresent(problem -> causes.add(new Cause("start", "it cannot start: " + problem, 0, false)));
            new Alerting(store, new Webhook(url)).review(causes, now);
        });
    }

    private void attempt(String part, Runnable work) {
        try {
            work.run();
            troubles.clear(part);
        } catch (RuntimeException e) {
            troubles.report(part, e, false);
        }
    }
}
