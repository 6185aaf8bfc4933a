package dev.camelia.algolia;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Connection.Method;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The calls on one index as a whole. Every failure is a {@link Refusal}. */
public final class RemoteIndex {
    private static final int PAGE = 1000;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

    /** The two kinds of thing, besides records and settings, that an index keeps by objectID. */
    public enum Entries {
        SYNONYMS,
        RULES;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Application application;
    private final String name;
    private final String path;

    RemoteIndex(Application application, String name) {
        this.application = application;
        this.name = name;
        path = Connection.indexPath(name);
    }

    public String name() {
        return name;
    }

    /** Empty if there is no such index. */
    public Optional<ObjectNode> settings() {
        return application
                .find(Method.GET, path + "/settings", Map.of("getVersion", 2), null)
                .map(ObjectNode.class::cast);
    }

    public Task setSettings(ObjectNode settings, boolean forward) {
        return change(Method.PUT, "/settings", Map.of("forwardToReplicas", forward), settings, name);
    }

    public Map<String, ObjectNode> all(Entries kind) {
        Map<String, ObjectNode> entries = new LinkedHashMap<>();
        for (int page = 0; entries.size() == page * PAGE; page++) {
            application
                    .find(
                            Method.POST,
                            path + "/" + kind.word() + "/search",
                            Map.of(),
                            Json.object().put("page", page).put("hitsPerPage", PAGE))
                    .ifPresent(answer -> answer.path("hits")
                            .forEach(hit -> entries.put(
                                    hit.path(IndexRecord.OBJECT_ID).asText(),
                                    ((ObjectNode) hit).without(List.of("_highlightResult", "_metadata")))));
        }
        return entries;
    }

    public Task save(Entries kind, List<ObjectNode> entries) {
        return change(
                Method.POST,
                "/" + kind.word() + "/batch",
                Map.of("forwardToReplicas", true),
                Json.array().addAll(entries),
                name);
    }

    public Task delete(Entries kind, String objectId, boolean forward) {
        return change(
                Method.DELETE,
                "/" + kind.word() + "/" + Connection.encode(objectId),
                Map.of("forwardToReplicas", forward),
                null,
                name);
    }

    /** Copies settings, synonyms and rules over another index's, which keeps its records. */
    public Task copySetupTo(String destination) {
        ObjectNode body = operation("copy", destination);
        body.putArray("scope").add("settings").add("synonyms").add("rules");
        return change(Method.POST, "/operation", Map.of(), body, destination);
    }

    public Task copyTo(String destination) {
        return change(Method.POST, "/operation", Map.of(), operation("copy", destination), destination);
    }

    public Task moveTo(String destination) {
        return change(Method.POST, "/operation", Map.of(), operation("move", destination), name);
    }

    private static ObjectNode operation(String operation, String destination) {
        return Json.object().put("operation", operation).put("destination", destination);
    }

    public Task delete() {
        return change(Method.DELETE, "", Map.of(), null, name);
    }

    /** The first hits of an empty search, kept out of the analytics; none if there is no such index. */
    public List<JsonNode> sample(int size) {
        ObjectNode query = Json.object().put("hitsPerPage", size).put("analytics", false);
        query.putArray("attributesToHighlight");
        return application.find(Method.POST, path + "/query", Map.of(), query).stream()
                .flatMap(answer -> answer.path("hits").valueStream())
                .toList();
    }

    /** The searchable records; zero if there is no such index. A search would count groups under {@code distinct}. */
    public long count() {
        return page(request(IndexRecord.OBJECT_ID).put("hitsPerPage", 1))
                .map(answer -> answer.path("nbHits").asLong())
                .orElse(0L);
    }

    /**
     * Hands over every record, page by page. The next page is fetched while the action works on one.
     *
     * @param attribute the one to retrieve, or {@code *}
     */
    public void browse(String attribute, Consumer<List<ObjectNode>> action) {
        ObjectNode first = request(attribute).put("hitsPerPage", PAGE);
        ExecutorService fetching = Executors.newSingleThreadExecutor();
        try {
            Optional<JsonNode> page = page(first);
            while (page.isPresent()) {
                JsonNode cursor = page.get().path("cursor");
                CompletableFuture<Optional<JsonNode>> next = cursor.isTextual()
                        ? CompletableFuture.supplyAsync(() -> Optional.of(nextPage(first, cursor)), fetching)
                        : CompletableFuture.completedFuture(Optional.empty());
                action.accept(page.get()
                        .path("hits")
                        .valueStream()
                        .map(ObjectNode.class::cast)
                        .toList());
                page = next.join();
            }
        } catch (java.util.concurrent.CompletionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        } finally {
            fetching.shutdown();
        }
    }

    // One lost page must not cost a long browse all that it has read.
    private JsonNode nextPage(ObjectNode first, JsonNode cursor) {
        for (int attempt = 1; ; attempt++) {
            try {
                return application
                        .connection()
                        .call(
                                Method.POST,
                                path + "/browse",
                                Map.of(),
                                first.deepCopy().set("cursor", cursor));
            } catch (Refusal refusal) {
                if (refusal.lasting() || attempt == 5) {
                    throw refusal;
                }
                pause(250L << attempt);
            }
        }
    }

    private static ObjectNode request(String attribute) {
        return Json.object().set("attributesToRetrieve", Json.array().add(attribute));
    }

    private Optional<JsonNode> page(ObjectNode request) {
        return application.find(Method.POST, path + "/browse", Map.of(), request);
    }

    /** Blocks until one of this application's tasks is published. */
    public void await(Task task) {
        long begun = System.nanoTime();
        for (long millis = 20;
                !application.published(task.index(), task.id());
                millis = Math.min(2000, millis * 3 / 2)) {
            if (System.nanoTime() - begun > LONGEST_WAIT.toNanos()) {
                throw new Refusal(
                        0,
                        "",
                        new Problem(
                                "Algolia has not finished a task on " + task.index() + " in "
                                        + Text.duration(LONGEST_WAIT),
                                "Try again when its queue is shorter."));
            }
            pause(millis);
        }
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Refusal(0, "", new Problem("the wait for Algolia was interrupted", ""));
        }
    }

    private Task change(
            Method method, String suffix, Map<String, Object> query, @Nullable JsonNode body, String askOn) {
        Attempts.Log log = new Attempts.Log();
        try {
            return new Task(
                    askOn,
                    Connection.task(application
                            .connection()
                            .call(method, path + suffix, query, body, log)
                            .path("taskID")));
        } finally {
            if (log.unanswered) {
                application.unanswered.incrementAndGet();
            }
        }
    }
}
