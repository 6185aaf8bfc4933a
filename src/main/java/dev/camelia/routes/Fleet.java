package dev.camelia.routes;

import dev.camelia.algolia.Outlet;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.inbox.Folder;
import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import dev.camelia.state.Database;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Lease;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Sentry;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Route;
import org.apache.camel.ServiceStatus;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.spi.RouteController;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The pipelines that run in this process, each under its lease. */
public final class Fleet implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Fleet.class);
    private static final Duration DRAINING = Duration.ofSeconds(20);

    /**
     * What the pipelines of a process share.
     *
     * @param routes the folder that may hold replaced templates and users' routes
     */
    public record Surroundings(
            Database database,
            Clock clock,
            Function<AlgoliaSettings, ? extends Outlet> outlets,
            Function<Location, Folder> folders,
            Path routes) {}

    private final CamelContext camel;
    private final Mode mode;
    private final Surroundings surroundings;
    private final Templates templates;
    private final List<Extension> extensions = new ArrayList<>();
    private final EngineComponent starts = new EngineComponent();
    private final FolderEvents folderEvents = new FolderEvents();
    private final Map<String, PipelineRoutes> running = new ConcurrentHashMap<>();

    private final Sentry sentry;
    private final Map<String, String> stoppedRoutes = new ConcurrentHashMap<>();

    public Fleet(CamelContext camel, Mode mode, Surroundings surroundings) {
        this.camel = camel;
        this.mode = mode;
        this.surroundings = surroundings;
        camel.addComponent("engine", starts);
        camel.addComponent("camelia", new PipelineComponent(this::engine));
        templates = new Templates(camel, surroundings.routes(), mode);
        sentry = new Sentry(
                surroundings.database(),
                surroundings.clock(),
                () -> running.values().stream().map(PipelineRoutes::engine));
    }

    /** A fleet with a Camel of its own, which starts several times faster than the service's. */
    public static Fleet forCommand(Mode mode, Surroundings surroundings) {
        return new Fleet(plainCamel(), mode, surroundings);
    }

    /** Loads the classes that {@link #forCommand} needs. */
    public static void preload() {
        new Templates(plainCamel(), Path.of("no routes of the user's"), Mode.COMMAND);
    }

    private static CamelContext plainCamel() {
        DefaultCamelContext camel = new DefaultCamelContext();
        camel.disableJMX();
        camel.setStreamCaching(false);
        camel.setLoadHealthChecks(false);
        camel.start();
        return camel;
    }

    /** Concerns the pipelines that start from now on. */
    public synchronized void extendWith(Extension extension) {
        extensions.add(extension);
    }

    public Function<Location, Folder> folders() {
        return surroundings.folders();
    }

    public void loadUsersRoutes() {
        templates.loadUsersRoutes();
    }

    public Optional<Engine> engine(String pipeline) {
        return Optional.ofNullable(running.get(pipeline)).map(PipelineRoutes::engine);
    }

    /** Has a pipeline notice at once what was stored for it. One that runs elsewhere does so within a second. */
    void wake(String pipeline) {
        engine(pipeline).ifPresent(engine -> engine.workspace().signal().raise());
    }

    /** Returns whether the pipeline runs here now. It does not while another process holds its lease. */
    public synchronized boolean start(Pipeline pipeline) {
        if (engine(pipeline.name()).filter(Engine::hasLostLease).isPresent()) {
            LOG.warn("{}: another process has taken over", pipeline.name());
            stop(pipeline.name());
        } else if (engine(pipeline.name()).filter(Engine::clockWentBack).isPresent()) {
            stop(pipeline.name());
        }
        if (!running.containsKey(pipeline.name())) {
            Lease.take(surroundings.database().pipeline(pipeline.name()), surroundings.clock(), pipeline.definition())
                    .ifPresent(lease -> start(pipeline, lease));
        }
        return running.containsKey(pipeline.name());
    }

    private void start(Pipeline pipeline, Lease lease) {
        try {
            Engine engine =
                    new Engine(pipeline, lease, surroundings.clock(), surroundings.outlets(), surroundings.folders());
            PipelineRoutes routes = new PipelineRoutes(camel, templates, starts, folderEvents, engine);
            running.put(pipeline.name(), routes);
            if (mode != Mode.SERVICE) {
                // Only the service watches for silence, so nothing else could lift these.
                lease.store()
                        .read(tables -> tables.holds().of(Hold.Kind.SILENCE))
                        .forEach(row ->
                                lease.store().write(tables -> tables.holds().remove(row.hold())));
            }
            routes.start(mode);
            extensions.forEach(extension -> extension.extend(engine, routes::addOwning));
        } catch (RuntimeException e) {
            stop(pipeline.name());
            lease.close();
            throw e;
        }
    }

    /** The ids of the routes that someone has stopped or suspended, in order. */
    List<String> stoppedRoutes() {
        RouteController controller = camel.getRouteController();
        return camel.getRoutes().stream()
                .map(Route::getRouteId)
                .filter(id -> controller.getRouteStatus(id) != ServiceStatus.Started)
                .sorted()
                .toList();
    }

    /** Stores which of the {@link #stoppedRoutes} are a pipeline's, for every process to see. */
    void noteStoppedRoutes(String pipeline, List<String> ids) {
        Optional.ofNullable(running.get(pipeline)).ifPresent(routes -> {
            String stopped =
                    ids.stream().filter(id -> id.startsWith(pipeline + ".")).collect(Collectors.joining("\n"));
            if (!stopped.equals(stoppedRoutes.getOrDefault(pipeline, ""))) {
                routes.engine()
                        .workspace()
                        .store()
                        .write(tables -> tables.facts().set(Facts.STOPPED_ROUTES, stopped));
                stoppedRoutes.put(pipeline, stopped);
            }
        });
    }

    /** Finishes what is in flight, and gives the lease back. */
    public synchronized void stop(String pipeline) {
        stop(pipeline, false);
    }

    private void stop(String pipeline, boolean last) {
        stoppedRoutes.remove(pipeline);
        PipelineRoutes routes = running.remove(pipeline);
        if (routes == null) {
            return;
        }
        try (Engine engine = routes.engine()) {
            engine.stop();
            engine.awaitDrained(mode == Mode.SERVICE ? DRAINING : Duration.ofSeconds(1));
            routes.stop(last);
        } catch (Exception e) {
            LOG.warn("{} did not stop cleanly, which loses nothing: {}", pipeline, Failure.problemOf(e));
        }
    }

    @Override
    public synchronized void close() {
        running.values().forEach(routes -> routes.engine().stop());
        List.copyOf(running.keySet()).forEach(pipeline -> stop(pipeline, true));
        sentry.close();
        folderEvents.close();
        if (mode != Mode.SERVICE) {
            camel.stop();
        }
    }
}
