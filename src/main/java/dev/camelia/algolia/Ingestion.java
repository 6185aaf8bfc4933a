package dev.camelia.algolia;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.camelia.algolia.Connection.Method;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes through the Ingestion API. Pushes are not ordered, so each is watched until it has been processed. */
final class Ingestion implements Outlet {
    private final Application application;
    private final Map<String, String> lenders;

    /** @param lenders for a temporary index, the live one whose task and transformation it borrows */
    Ingestion(Application application, Map<String, String> lenders) {
        this.application = application;
        this.lenders = lenders;
    }

    @Override
    public Application application() {
        return application;
    }

    @Override
    public Outlet withTemporary(String temporary, String live) {
        return new Ingestion(application, Map.of(temporary, live));
    }

    @Override
    public Answer write(List<Write> writes, Lane lane) throws InterruptedException {
        boolean late = false;
        boolean applied = false;
        for (List<Write> push : writes.stream()
                .collect(Collectors.groupingBy(
                        write -> List.of(write.index(), write.action()), LinkedHashMap::new, Collectors.toList()))
                .values()) {
            Answer answer = application.attempt(lane, log -> push(push, log), Ingestion::isAboutRecords);
            late |= answer.mayLandLate();
            if (answer instanceof Answer.Failed failed) {
                return new Answer.Failed(failed.problem(), applied || failed.mayBeApplied(), late, failed.lasting());
            } else if (answer instanceof Answer.Refused refused) {
                return new Answer.Refused(refused.message(), refused.sizeLimit(), late);
            }
            applied = true;
        }
        return new Answer.Accepted(Map.of(), late);
    }

    // Any other refusal is about the index's Push task, which no record can help.
    private static boolean isAboutRecords(Refusal refusal) {
        return refusal.status() == 413;
    }

    private Answer push(List<Write> writes, Attempts.Log log) {
        Write first = writes.get(0);
        ObjectNode body = Json.object().put("action", first.action().wireName());
        ArrayNode records = body.putArray("records");
        writes.forEach(write -> records.addRawValue(new RawValue(new String(write.body(), UTF_8))));
        Map<String, Object> query = new HashMap<>(Map.of("watch", true));
        Optional.ofNullable(lenders.get(first.index())).ifPresent(live -> query.put("referenceIndexName", live));
        Connection connection = application.ingestion();
        JsonNode answer = connection.call(Method.POST, "1/push/" + Connection.encode(first.index()), query, body, log);
        Optional<JsonNode> failure =
                answer.path("events").valueStream().filter(Ingestion::hasFailed).findFirst();
        if (failure.isPresent()) {
            return Application.refused(
                    "the push failed: "
                            + Text.shorten(failure.get().path("data").toString(), 300),
                    log);
        }
        // The answer lists events only on an error, so silence is not taken for success.
        boolean doubted = log.unanswered;
        log.unanswered = true;
        JsonNode event = connection.call(
                Method.GET,
                "1/runs/" + Connection.encode(answer.path("runID").asText()) + "/events/"
                        + Connection.encode(answer.path("eventID").asText()),
                Map.of(),
                null);
        if (!hasFailed(event) && !event.path("status").asText().equals("succeeded")) {
            return new Answer.Failed(
                    new Problem("a push to " + first.index() + " has not been processed", "It is tried again."),
                    true,
                    true,
                    false);
        }
        log.unanswered = doubted;
        return hasFailed(event)
                ? Application.refused(
                        "the push failed: " + Text.shorten(event.path("data").toString(), 300), log)
                : new Answer.Accepted(Map.of(), doubted);
    }

    private static boolean hasFailed(JsonNode event) {
        return Set.of("failed", "critical").contains(event.path("status").asText());
    }
}
