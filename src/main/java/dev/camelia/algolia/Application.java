package dev.camelia.algolia;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Connection.Method;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Algolia bean: one application, reached with one key. */
public final class Application implements Outlet {
    /** The task of a write whose API gives none. */
    public static final long NO_TASK = 0;

    private static final Pattern SIZE_LIMIT = Pattern.compile("(?:size=\\d+/|maximum allowed: )(\\d{1,9})");
    private static final int IDS_A_READ = 1000;
    private static final int WORTH_COMPRESSING = 50_000;

    final AtomicLong unanswered = new AtomicLong();

    private final AlgoliaSettings settings;
    private final Capacity capacity;
    private final Map<Connection.Service, Connection> connections = new EnumMap<>(Connection.Service.class);

    Application(AlgoliaSettings settings, Capacity capacity) {
        this.settings = settings;
        this.capacity = capacity;
    }

    public AlgoliaSettings settings() {
        return settings;
    }

    /** Bounds the chunks that all pipelines are building or sending for it, and so the memory in use. */
    public FairShare chunks() {
        return capacity.chunks();
    }

    public RemoteIndex index(String name) {
        return new RemoteIndex(this, name);
    }

    /** How many calls on whole indices have gone unanswered, and so may be carried out at any later time. */
    public long unansweredCalls() {
        return unanswered.get();
    }

    @Override
    public Application application() {
        return this;
    }

    @Override
    public Outlet withTemporary(String temporary, String live) {
        return settings.api() == AlgoliaSettings.Api.INGESTION ? new Ingestion(this, Map.of(temporary, live)) : this;
    }

    @Override
    public Answer write(List<Write> writes, Lane lane) throws InterruptedException {
        if (settings.api() == AlgoliaSettings.Api.INGESTION) {
            return new Ingestion(this, Map.of()).write(writes, lane);
        }
        BatchBody body = new BatchBody(writes);

        if (writes.stream().mapToLong(Write::weight).sum() > WORTH_COMPRESSING && capacity.isLinkBound()) {
            body.compress();
        }
        return attempt(
                lane,
                log -> {
                    long begun = System.nanoTime();
                    JsonNode answer = connection().call(Method.POST, body.path(), Map.of(), body, log);
                    capacity.lastMillis().set((System.nanoTime() - begun) / 1_000_000);
                    return new Answer.Accepted(body.tasksIn(answer), log.unanswered);
                },
                Application::isAboutRecords);
    }

    private static boolean isAboutRecords(Refusal refusal) {
        return refusal.status() == 413
                || (refusal.status() == 400
                        && !refusal.said().isEmpty()
                        && !refusal.said().startsWith("indexName"));
    }

    /** Makes one write request within the application's capacity. */
    Answer attempt(Lane lane, Function<Attempts.Log, Answer> request, Predicate<Refusal> aboutRecords)
            throws InterruptedException {
        Attempts.Log log = new Attempts.Log();
        capacity.requests().acquire(lane);
        try {
            capacity.rate().asBlocking().consume(1);
            return request.apply(log);
        } catch (Refusal refusal) {
            return aboutRecords.test(refusal)
                    ? refused(refusal.said().isEmpty() ? "the request is too large" : refusal.said(), log)
                    : new Answer.Failed(
                            refusal.problem(), log.maybeApplied, log.unanswered, refusal.lasting() && !log.unanswered);
        } finally {
            capacity.requests().release(lane);
        }
    }

    static Answer refused(String message, Attempts.Log log) {
        Matcher limit = SIZE_LIMIT.matcher(message);
        return new Answer.Refused(
                message,
                limit.find() ? OptionalInt.of(Integer.parseInt(limit.group(1))) : OptionalInt.empty(),
                log.unanswered);
    }

    /** Whether a task, and so every earlier one of its index, is searchable. */
    public boolean published(String index, long task) {
        // The task of an index that has since been deleted is not found, and is nothing to wait for.
        return task == NO_TASK
                || find(Method.GET, Connection.indexPath(index) + "/task/" + task, Map.of(), null)
                        .map(answer -> answer.path("status").asText().equals("published"))
                        .orElse(true);
    }

    /** The searchable records with these ids. Those that do not exist are left out. */
    public Map<String, ObjectNode> read(String index, List<String> objectIds) {
        Map<String, ObjectNode> found = new LinkedHashMap<>();
        for (int from = 0; from < objectIds.size(); from += IDS_A_READ) {
            ObjectNode body = Json.object();
            ArrayNode requests = body.putArray("requests");
            objectIds
                    .subList(from, Math.min(objectIds.size(), from + IDS_A_READ))
                    .forEach(id -> requests.addObject()
                            .put("indexName", index)
                            .put(IndexRecord.OBJECT_ID, id)
                            .putArray("attributesToRetrieve")
                            .add("*"));
            for (JsonNode result : connection()
                    .call(Method.POST, "1/indexes/*/objects", Map.of(), body)
                    .path("results")) {
                if (result instanceof ObjectNode record) {
                    found.put(record.path(IndexRecord.OBJECT_ID).asText(), record);
                }
            }
        }
        return found;
    }

    /** What Algolia says that the key may do. */
    public KeyRights rights() {
        return find(Method.GET, "1/keys/" + Connection.encode(settings.apiKey().reveal()), Map.of(), null)
                .map(KeyRights::from)
                .orElse(KeyRights.ADMIN);
    }

    Optional<JsonNode> find(Method method, String path, Map<String, Object> query, @Nullable JsonNode body) {
        try {
            return Optional.of(connection().call(method, path, query, body));
        } catch (Refusal refusal) {
            if (refusal.status() == 404 && !refusal.said().isEmpty()) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    Connection connection() {
        return connection(Connection.Service.SEARCH);
    }

    Connection ingestion() {
        return connection(Connection.Service.INGESTION);
    }

    // Opened on first use, so that a sync with nothing to send does not pay for loading the client.
    private synchronized Connection connection(Connection.Service api) {
        return connections.computeIfAbsent(api, absent -> new Connection(settings, api));
    }

    synchronized void close() {
        connections.values().forEach(Connection::close);
    }
}
