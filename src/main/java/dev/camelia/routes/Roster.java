package dev.camelia.routes;

import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import dev.camelia.model.Troubles;
import dev.camelia.sync.Pipeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;

/** The pipelines that the service is to run. One whose lease is elsewhere starts here as soon as that is free. */
public final class Roster {
    private static final Logger LOG = LoggerFactory.getLogger(Roster.class);

    private final Fleet fleet;
    private final Optional<Cluster> cluster;
    /** Replaced as a whole, so that a page need not wait for a pipeline that is stopping. */
    private volatile Map<String, Pipeline> pipelines;

    private final Troubles troubles = new Troubles("service");
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    /** @param cluster present if other nodes may share the pipelines */
    public Roster(Fleet fleet, Optional<Cluster> cluster, List<Pipeline> pipelines) {
        this.cluster = cluster;
        this.fleet = fleet;
        this.pipelines = byName(pipelines);
    }

    private static Map<String, Pipeline> byName(List<Pipeline> pipelines) {
        return pipelines.stream()
                .collect(Collectors.toMap(Pipeline::name, pipeline -> pipeline, (a, b) -> a, LinkedHashMap::new));
    }

    /** In the configuration's order, wherever they run. */
    public List<Pipeline> pipelines() {
        return List.copyOf(pipelines.values());
    }

    /** Why a pipeline could not be started here. */
    public Optional<Problem> troubleOf(String pipeline) {
        return Optional.ofNullable(troubles.all().get(pipeline)).map(Troubles.Trouble::problem);
    }

    /** Runs these from now on. Those that it already has go on undisturbed, and if a new one cannot start, all do. */
    public synchronized void replace(List<Pipeline> wanted) {
        List<Pipeline> before = pipelines();
        switchTo(wanted);
        Optional<Problem> refusal = without(wanted, before).stream()
                .flatMap(pipeline -> troubleOf(pipeline.name()).stream())
                .findFirst();
        if (refusal.isPresent()) {
            switchTo(before);
            without(wanted, before).forEach(pipeline -> pipeline.source().close());
            throw new Failure(refusal.get(), null);
        }
        without(before, wanted).forEach(pipeline -> pipeline.source().close());
    }

    private void switchTo(List<Pipeline> wanted) {
        without(pipelines(), wanted).forEach(pipeline -> fleet.stop(pipeline.name()));
        pipelines = byName(wanted);
        review();
    }

    private static List<Pipeline> without(List<Pipeline> some, List<Pipeline> others) {
        return some.stream().filter(pipeline -> !others.contains(pipeline)).toList();
    }

    @EventListener(ApplicationReadyEvent.class)
    void start() {
        cluster.ifPresent(nodes -> nodes.join(pipelines.keySet()));
        review();
        fleet.loadUsersRoutes();
        LOG.info("running {}", String.join(", ", pipelines.keySet()));
        Future<?> unused = timer.scheduleWithFixedDelay(this::review, 1, 1, TimeUnit.SECONDS);
    }

    private synchronized void review() {
        if (timer.isShutdown()) {
            return;
        }
        try {
            Set<String> mine =
                    cluster.map(nodes -> nodes.review(pipelines.keySet())).orElse(pipelines.keySet());
            List<String> stopped = fleet.stoppedRoutes();
            pipelines.values().forEach(pipeline -> review(pipeline, mine.contains(pipeline.name()), stopped));
            cluster.ifPresent(nodes -> nodes.release(name -> fleet.engine(name).isEmpty()));
            troubles.clear("sharing out");
        } catch (RuntimeException e) {
            troubles.report("sharing out", e, false);
        }
    }

    private void review(Pipeline pipeline, boolean mine, List<String> stoppedRoutes) {
        try {
            if (mine) {
                fleet.start(pipeline);
                fleet.noteStoppedRoutes(pipeline.name(), stoppedRoutes);
            } else {
                fleet.stop(pipeline.name());
            }
            troubles.clear(pipeline.name());
        } catch (RuntimeException e) {
            troubles.report(pipeline.name(), e, false);
        }
    }

    // Before Camel stops, so that what is in flight can finish.
    @EventListener(ContextClosedEvent.class)
    @org.springframework.core.annotation.Order(org.springframework.core.Ordered.HIGHEST_PRECEDENCE)
    synchronized void stop() {
        timer.shutdown();
        fleet.close();
        cluster.ifPresent(Cluster::close);
        pipelines.values().forEach(pipeline -> pipeline.source().close());
    }
}
