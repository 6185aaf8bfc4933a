package dev.camelia.routes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import dev.camelia.state.Database;
import dev.camelia.state.Errands.Hint;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

/** The Event Grid webhook. It stores which blobs to look at, answers, and leaves the looking to the pipelines. */
@RestController
@RequestMapping("/api/event-grid")
public final class EventGridEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(EventGridEndpoint.class);
    /** Event Grid's largest batch is 1 MB, and it may run over by one event. */
    private static final int MAX_BYTES = 4 << 20;

    private static final int MAX_EVENTS = 5000;
    private static final String VALIDATION = "Microsoft.EventGrid.SubscriptionValidationEvent";

    private record Listener(String pipeline, String location, Remote.Azure place) {}

    private final Roster roster;
    private final Fleet fleet;
    private final Database database;

    public EventGridEndpoint(Roster roster, Fleet fleet, Database database) {
        this.roster = roster;
        this.fleet = fleet;
        this.database = database;
    }

    /** The CloudEvents handshake. */
    @RequestMapping(method = RequestMethod.OPTIONS)
    public ResponseEntity<byte[]> consent(HttpServletRequest request) {
        String origin = request.getHeader("WebHook-Request-Origin");
        if (listeners(new Call(request)).isEmpty()) {
            return closed();
        } else if (origin == null) {
            return Call.answer(400, "The handshake has no WebHook-Request-Origin header.");
        }
        return ResponseEntity.ok()
                .header("WebHook-Allowed-Origin", origin)
                .header("WebHook-Allowed-Rate", "*")
                .header("Allow", "POST")
                .build();
    }

    @PostMapping
    public ResponseEntity<byte[]> receive(HttpServletRequest request) throws IOException {
        List<Listener> listeners = listeners(new Call(request));
        if (listeners.isEmpty()) {
            return closed();
        }
        byte[] body = request.getContentLengthLong() > MAX_BYTES
                ? new byte[0]
                : request.getInputStream().readNBytes(MAX_BYTES + 1);
        if (Math.max(body.length, request.getContentLengthLong()) > MAX_BYTES) {
            return Call.answer(413, "A delivery may have " + Text.count(MAX_BYTES, "byte") + " at most.");
        }
        try {
            JsonNode json = Json.parse(body);
            List<JsonNode> events = json.isArray() ? json.valueStream().toList() : List.of(json);
            if (events.size() > MAX_EVENTS) {
                return Call.answer(413, "A delivery may have " + Text.count(MAX_EVENTS, "event") + " at most.");
            } else if (events.size() == 1 && BlobEvent.typeOf(events.get(0)).equals(VALIDATION)) {
                return Call.answer(
                        200,
                        Json.object()
                                .put(
                                        "validationResponse",
                                        events.get(0).at("/data/validationCode").asText()));
            }
            return store(
                    events.stream()
                            .flatMap(event -> BlobEvent.of(event).stream())
                            .toList(),
                    listeners);
        } catch (UncheckedIOException e) {
            return Call.answer(400, "The delivery is not JSON.");
        } catch (BadUsage e) {
            return Call.answer(400, e.problem().toString());
        }
    }

    private ResponseEntity<byte[]> store(List<BlobEvent> events, List<Listener> listeners) {
        Map<String, List<Hint>> hints = new HashMap<>();
        Set<String> unknown = new TreeSet<>();
        for (BlobEvent event : events) {
            if (listeners.stream().noneMatch(listener -> listener.place().host().equals(event.container()))) {
                unknown.add(event.container());
            }
            listeners.forEach(listener -> event.nameIn(listener.place())
                    .ifPresent(name -> hints.computeIfAbsent(listener.pipeline(), pipeline -> new ArrayList<>())
                            .add(new Hint(listener.location(), name, event.version(), event.at()))));
        }
        try {
            hints.forEach((pipeline, own) -> {
                database.pipeline(pipeline).write(tables -> tables.errands().add(own));
                fleet.wake(pipeline);
            });
        } catch (RuntimeException e) {
            LOG.warn("an event cannot be stored, so Event Grid will send it again: {}", Failure.problemOf(e));
            return Call.answer(503, "The event cannot be stored now.");
        }
        if (!unknown.isEmpty()) {
            String refusal = "No pipeline with this webhook-secret reads the container "
                    + Text.some(List.copyOf(unknown), unknown.size()) + ".";
            LOG.warn("an event was refused. {}", refusal);
            return Call.answer(hints.isEmpty() ? 400 : 200, refusal);
        }
        return Call.answer(
                200,
                Json.object()
                        .put(
                                "stored",
                                hints.values().stream().mapToInt(List::size).sum()));
    }

    private List<Listener> listeners(Call call) {
        List<Listener> listeners = new ArrayList<>();
        roster.pipelines()
                .forEach(pipeline -> pipeline.source().files().stream()
                        .flatMap(files -> files.locations().stream())
                        .forEach(location -> {
                            if (location.place().remote().orElse(null) instanceof Remote.Azure azure
                                    && call.knows(azure.webhookSecret())) {
                                listeners.add(new Listener(pipeline.name(), location.name(), azure));
                            }
                        }));
        return listeners;
    }

    private static ResponseEntity<byte[]> closed() {
        return Call.answer(
                401, "Give a location's webhook-secret as the code parameter or the x-functions-key header.");
    }
}
