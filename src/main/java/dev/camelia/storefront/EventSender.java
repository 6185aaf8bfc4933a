package dev.camelia.storefront;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.algolia.Insights;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.InsightEvents.Stored;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Backoff;
import dev.camelia.sync.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The bean of the route that sends stored events. An event is removed only once Algolia has it. */
public final class EventSender implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(EventSender.class);
    private static final String REFUSED = "refused events";
    private static final Duration RETRY_REFUSED = Duration.ofDays(1);
    /** Well past the age at which Algolia refuses an order anyway. */
    private static final Duration RECEIPTS_KEPT = Duration.ofDays(90);

    private final Engine engine;
    private final StorefrontSettings settings;
    private final Workspace workspace;
    private final Backoff backoff;
    private final Map<String, Insights> clients = new ConcurrentHashMap<>();
    private Instant nextTidying = Instant.MIN;

    EventSender(Engine engine, StorefrontSettings settings) {
        this.engine = engine;
        this.settings = settings;
        workspace = engine.workspace();
        backoff = new Backoff(workspace.clock());
    }

    public boolean hasDue() {
        return !engine.isStopping()
                && backoff.isReady()
                && workspace
                        .store()
                        .read(tables ->
                                !tables.insightEvents().due(workspace.now(), 1).isEmpty()
                                        && !tables.facts().has(Facts.PAUSED));
    }

    /** As many as one request takes, all for one application. */
    public List<Stored> nextBatch() {
        List<Stored> batch = new ArrayList<>();
        long bytes = 0;
        for (Stored stored : workspace
                .store()
                .read(tables -> tables.insightEvents().due(workspace.now(), Insights.EVENTS_A_REQUEST))) {
            bytes += stored.event().json().getBytes(UTF_8).length + 1;
            if (batch.isEmpty()
                    || (bytes <= Insights.BYTES_A_REQUEST
                            && stored.event()
                                    .appId()
                                    .equals(batch.get(0).event().appId()))) {
                batch.add(stored);
            }
        }
        return batch;
    }

    public void send(List<Stored> batch) {
        if (new EventHolds(workspace).attempt("sending Insights events", () -> deliver(batch))) {
            backoff.reset();
        } else {
            backoff.fail();
        }
    }

    /** Algolia refuses a whole request for one event, so a refused one is halved until that event is alone. */
    private void deliver(List<Stored> batch) {
        Instant oldest = workspace.now().minus(Insights.OLDEST);
        List<Stored> expired = batch.stream()
                .filter(stored -> stored.event().at().isBefore(oldest))
                .toList();
        if (!expired.isEmpty()) {
            LOG.warn(
                    "{}: gave up {} that Algolia did not take within 30 days",
                    workspace.store().name(),
                    Text.count(expired.size(), "event"));
            finish(expired);
            return;
        }
        Insights client = clients.computeIfAbsent(
                batch.get(0).event().appId(),
                appId -> new Insights(Store.searching(engine.pipeline(), settings, appId)));
        Optional<String> objection =
                client.push(batch.stream().map(stored -> stored.event().json()).toList());
        if (objection.isEmpty()) {
            finish(batch);
        } else if (batch.size() == 1) {
            hold(batch.get(0), objection.get());
        } else {
            deliver(batch.subList(0, batch.size() / 2));
            deliver(batch.subList(batch.size() / 2, batch.size()));
        }
    }

    private void finish(List<Stored> events) {
        Set<String> ids =
                events.stream().map(stored -> Long.toString(stored.id())).collect(Collectors.toSet());
        workspace.store().write(tables -> {
            tables.insightEvents().remove(events);
            tables.holds().in(Hold.Kind.EVENT, REFUSED).stream()
                    .map(Holds.Row::hold)
                    .filter(hold -> ids.contains(hold.subject()))
                    .forEach(tables.holds()::remove);
            if (workspace.now().isAfter(nextTidying)) {
                tables.insightEvents().forgetReceiptsBefore(workspace.now().minus(RECEIPTS_KEPT));
                nextTidying = workspace.now().plus(Duration.ofDays(1));
            }
        });
    }

    private void hold(Stored stored, String objection) {
        JsonNode event = Json.parse(stored.event().json());
        Problem problem = new Problem(
                "the event " + event.path("eventName") + " of " + stored.event().at() + " for "
                        + Text.shorten(event.path("objectIDs").toString(), 80) + " was refused: " + objection,
                "It is tried again daily until it is 30 days old.");
        workspace.store().write(tables -> {
            tables.insightEvents().postpone(stored, workspace.now().plus(RETRY_REFUSED));
            tables.holds().put(EventHolds.hold(REFUSED, Long.toString(stored.id()), problem), workspace.now());
        });
    }

    @Override
    public void close() {
        clients.values().forEach(Insights::close);
    }
}
