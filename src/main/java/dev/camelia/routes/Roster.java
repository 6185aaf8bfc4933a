package dev.camelia.routes;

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
    private final Map<String, Pipeline> pipelines = new LinkedHashMap<>();
    private final Troubles troubles = new Troubles("service");
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();

    /** @param cluster present if other nodes may share the pipelines */
    public Roster(Fleet fleet, Optional<Cluster> cluster, List<Pipeline> pipelines) {
        this.cluster = cluster;
        this.fleet = fleet;
        pipelines.forEach(pipeline -> this.pipelines.put(pipeline.name(), pipeline));
    }

    /** In the configuration's order, wherever they run. */
    public synchronized List<Pipeline> pipelines() {
        return List.copyOf(pipelines.values());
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
            pipelines.values().forEach(pipeline -> review(pipeline, mine.contains(pipeline.name())));
            cluster.ifPresent(nodes -> nodes.release(name -> fleet.engine(name).isEmpty()));
            troubles.clear("sharing out");
        } catch (RuntimeException e) {
            troubles.report("sharing out", e, false);
        }
    }

    private void review(Pipeline pipeline, boolean mine) {
        try {
            if (mine) {
                fleet.start(pipeline);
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
