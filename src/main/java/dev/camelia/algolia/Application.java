package dev.camelia.algolia;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Connection.Method;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Algolia bean: one application, reached with one key. */
public final class Application implements Outlet {
    private static final Pattern SIZE_LIMIT = Pattern.compile("(?:size=\\d+/|maximum allowed: )(\\d{1,9})");
    private static final int IDS_A_READ = 1000;

    private final AlgoliaSettings settings;
    private final Capacity capacity;
    private @Nullable Connection connection;

    Application(AlgoliaSettings settings, Capacity capacity) {
        this.settings = settings;
        this.capacity = capacity;
    }

    @Override
    public AlgoliaSettings settings() {
        return settings;
    }

    @Override
    public FairShare chunks() {
        return capacity.chunks();
    }

    @Override
    public Answer write(List<Write> writes, Lane lane) throws InterruptedException {
        BatchBody body = new BatchBody(writes);
        Attempts.Log log = new Attempts.Log();
        capacity.requests().acquire(lane);
        try {
            capacity.rate().asBlocking().consume(1);
            JsonNode answer = connection().call(Method.POST, body.path(), Map.of(), body, log);
            return new Answer.Accepted(body.tasksIn(answer), log.unanswered);
        } catch (Refusal refusal) {
            return answerTo(refusal, log);
        } finally {
            capacity.requests().release(lane);
        }
    }

    private static Answer answerTo(Refusal refusal, Attempts.Log log) {
        String said = refusal.said();
        boolean aboutRecords = refusal.status() == 400 && !said.isEmpty() && !said.startsWith("indexName");
        if (aboutRecords || refusal.status() == 413) {
            Matcher limit = SIZE_LIMIT.matcher(said);
            return new Answer.Refused(
                    said.isEmpty() ? "the request is too large" : said,
                    limit.find() ? OptionalInt.of(Integer.parseInt(limit.group(1))) : OptionalInt.empty(),
                    log.unanswered);
        }
        return new Answer.Failed(refusal.problem(), log.maybeApplied, log.unanswered, refusal.lasting());
    }

    @Override
    public boolean published(String index, long task) {
        // The task of an index that has since been deleted is not found, and is nothing to wait for.
        return find(Connection.indexPath(index) + "/task/" + task, Map.of())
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
                    .forEach(id -> requests.addObject().put("indexName", index).put(IndexRecord.OBJECT_ID, id));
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
        return find("1/keys/" + Connection.encode(settings.apiKey().reveal()), Map.of())
                .map(KeyRights::from)
                .orElse(KeyRights.ADMIN);
    }

    Optional<JsonNode> find(String path, Map<String, Object> query) {
        try {
            return Optional.of(connection().call(Method.GET, path, query, null));
        } catch (Refusal refusal) {
            if (refusal.status() == 404 && !refusal.said().isEmpty()) {
                return Optional.empty();
            }
            throw refusal;
        }
    }

    // Opened on first use, so that a sync with nothing to send does not pay for loading the client.
    synchronized Connection connection() {
        if (connection == null) {
            connection = new Connection(settings);
        }
        return connection;
    }

    synchronized void close() {
        if (connection != null) {
            connection.close();
        }
    }
}
