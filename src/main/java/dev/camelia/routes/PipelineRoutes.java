package dev.camelia.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.IndexingSettings;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.model.Location;
import dev.camelia.model.Schedule;
import dev.camelia.model.Source;
import dev.camelia.model.Watch;
import dev.camelia.reindex.Reindexer;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Requests;
import dev.camelia.upkeep.Groundwork;
import dev.camelia.upkeep.Verifier;
import java.net.URLEncoder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;

/** The routes of one running pipeline. Their ids begin with its name. */
final class PipelineRoutes {
    private final CamelContext camel;
    private final Templates templates;
    private final EngineComponent starts;
    private final FolderEvents folderEvents;
    private final Engine engine;
    private final String name;
    private final Deque<String> ids = new ArrayDeque<>();
    private final List<AutoCloseable> owned = new ArrayList<>();

    PipelineRoutes(
            CamelContext camel, Templates templates, EngineComponent starts, FolderEvents folderEvents, Engine engine) {
        this.folderEvents = folderEvents;
        this.camel = camel;
        this.templates = templates;
        this.starts = starts;
        this.engine = engine;
        name = engine.pipeline().name();
    }

    Engine engine() {
        return engine;
    }

    /** Each route is added after those that it calls. */
    void start(Mode mode) {
        bind("intake", new IntakeSteps(engine));
        bind("consumed", new ConsumedMarks(engine));
        Stream.of("unzip", "consume", "intake").forEach(this::add);
        starts.offer(name, "rounds", new RoundTurns(engine));
        add("sync");
        Groundwork groundwork = new Groundwork(engine);
        Verifier verifier = new Verifier(engine, groundwork, mode != Mode.LOOKING);
        bind("verifier", verifier);
        addChore("verify", verifier::next);
        if (mode != Mode.LOOKING) {
            startUpkeep(groundwork);
            startSending();
        }
        if (mode == Mode.SERVICE) {
            startPolling();
        }
    }

    private void startUpkeep(Groundwork groundwork) {
        bind("groundwork", groundwork);
        addChore("setup", () -> Optional.of(groundwork).filter(Groundwork::hasWork));
        Reindexer reindexer = new Reindexer(engine, groundwork);
        bind("reindexer", reindexer);
        add("swap");
        addChore("reindex", reindexer::next);
    }

    private <T> void addChore(String template, Supplier<Optional<T>> next) {
        starts.offer(name, template, new Chore<>(engine, next));
        add(template);
    }

    private void addSchedule(String kind, Schedule schedule, ObjectNode options) {
        Requests requests =
                new Requests(engine.workspace().store(), engine.workspace().clock());
        bind("schedule-" + kind, new Asking(requests, kind, options));
        String id = "schedule." + kind;
        add("schedule", id, Map.of("kind", kind, "timer", timer(id, schedule)));
    }

    /** The bean of a schedule. */
    public record Asking(Requests requests, String kind, ObjectNode options) {
        public void run() {
            requests.askUnlessOpen(kind, options);
        }
    }

    private void startSending() {
        bind("sender", engine.sender());
        Stream.of("dispatch", "aggregate", "sanitize").forEach(this::add);
        for (Lane lane : Lane.values()) {
            String laneName = lane.name().toLowerCase(Locale.ROOT);
            starts.offer(name, laneName, new LaneTurns(engine, lane));
            add("send", "send." + laneName, Map.of("lane", laneName));
        }
        engine.startTicking();
    }

    private void startPolling() {
        IndexingSettings indexing = engine.pipeline().indexing();
        indexing.reindexSchedule().ifPresent(schedule -> addSchedule(Requests.REINDEX, schedule, Json.object()));
        indexing.verifying()
                .ifPresent(schedule -> addSchedule(
                        Requests.VERIFY, schedule, Json.object().put(Requests.REPAIR, indexing.repairsOnSchedule())));
        Source source = engine.pipeline().source();
        for (Location location : source.files().map(FileFormat::locations).orElse(List.of())) {
            String id = "poll." + location.name();
            add("poll", id, Map.of("location", location.name(), "timer", turnsOf(id, location)));
        }
        for (Watch watch : source.watches()) {
            String id = "poll." + watch.name();
            add("watch", id, Map.of("watch", watch.name(), "timer", timer(id, watch.schedule())));
        }
    }

    private String turnsOf(String id, Location location) {
        Schedule schedule = engine.pipeline().schedule();
        if (location.place().remote().isEmpty()
                && location.role() != Location.Role.DOCUMENTS
                && schedule instanceof Schedule.Every every
                && every.interval().compareTo(FolderEvents.BETWEEN_GLANCES) < 0) {
            starts.offer(
                    name,
                    id,
                    new FolderTurns(
                            location,
                            every.interval(),
                            folderEvents,
                            () -> engine.isStopping()
                                    || engine.inbox().orElseThrow().mayHaveNews(location.name())));
            return "engine:" + name + "/" + id;
        }
        return timer(id, schedule);
    }

    private String timer(String id, Schedule schedule) {
        if (schedule instanceof Schedule.Cron cron) {
            return "quartz://" + name + "/" + id + "?stateful=true&cron=" + URLEncoder.encode(cron.expression(), UTF_8);
        }
        long millis = ((Schedule.Every) schedule).interval().toMillis();
        return "timer:" + name + "." + id + "?delay=" + millis + "&period=" + millis;
    }

    private void bind(String role, Object bean) {
        camel.getRegistry().unbind(name + "-" + role);
        camel.getRegistry().bind(name + "-" + role, bean);
    }

    void addOwning(String template, AutoCloseable bean) {
        owned.add(bean);
        bind(template, bean);
        add(template);
    }

    private void add(String template) {
        add(template, template, Map.of());
    }

    private void add(String template, String id, Map<String, Object> parameters) {
        Map<String, Object> all = new HashMap<>(parameters);
        all.put("pipeline", name);
        ids.push(name + "." + id);
        templates.add(template, name + "." + id, all);
    }

    /** @param last whether Camel stops next. Then the routes stay, since removing one walks through all others. */
    void stop(boolean last) throws Exception {
        for (String id : ids) {
            if (camel.getRoute(id) != null) {
                camel.getRouteController().stopRoute(id, 2, TimeUnit.SECONDS);
                if (!last) {
                    camel.removeRoute(id);
                }
            }
        }
        for (AutoCloseable bean : owned) {
            bean.close();
        }
    }
}
