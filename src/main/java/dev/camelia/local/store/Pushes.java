package dev.camelia.local.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The pushes that the Ingestion API has accepted. Each is a run with one event, which exists once it is processed. */
public final class Pushes {
    private static final int RUNS_KEPT = 10_000;

    /** One push. */
    public static final class Run {
        public final String id = UUID.randomUUID().toString();
        public final String eventId = UUID.randomUUID().toString();
        public final String index;
        public final Instant createdAt;
        public final int size;
        private @Nullable ObjectNode event;

        private Run(String index, Instant createdAt, int size) {
            this.index = index;
            this.createdAt = createdAt;
            this.size = size;
        }

        public Optional<ObjectNode> event() {
            return Optional.ofNullable(event);
        }
    }

    private record Waiting(Run run, Runnable write) {}

    private final Clock clock;
    private final Conditions conditions;
    private final Map<String, Run> runs = new LinkedHashMap<>();
    private final Deque<Waiting> newestFirst = new ArrayDeque<>();

    Pushes(Clock clock, Conditions conditions) {
        this.clock = clock;
        this.conditions = conditions;
    }

    public Run add(String index, int size, Runnable write) {
        Run run = new Run(index, clock.instant(), size);
        runs.put(run.id, run);
        if (runs.size() > RUNS_KEPT) {
            runs.remove(runs.keySet().iterator().next());
        }
        newestFirst.addFirst(new Waiting(run, write));
        return run;
    }

    /** Algolia promises no order among pushes, so those that are due together go in the worst one. */
    public void processDue() {
        if (conditions.holdsPushes()) {
            return;
        }
        Instant now = clock.instant();
        for (Iterator<Waiting> all = newestFirst.iterator(); all.hasNext(); ) {
            Waiting push = all.next();
            if (!push.run().createdAt.plus(conditions.publishDelay()).isAfter(now)) {
                all.remove();
                push.run().event = process(push.run(), push.write()).put("publishedAt", now.toString());
            }
        }
    }

    private static ObjectNode process(Run run, Runnable write) {
        ObjectNode event = Trees.object()
                .put("eventID", run.eventId)
                .put("runID", run.id)
                .put("type", "record")
                .put("batchSize", run.size);
        try {
            write.run();
            return event.put("status", "succeeded").set("data", Trees.object());
        } catch (ApiError error) {
            return event.put("status", "failed").set("data", Trees.object().put("error", error.getMessage()));
        }
    }

    public Run existing(String id) {
        return Optional.ofNullable(runs.get(id)).orElseThrow(() -> ApiError.notFound("Run " + id + " does not exist"));
    }

    public Collection<Run> runs() {
        return runs.values();
    }
}
