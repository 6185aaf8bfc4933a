package dev.camelia.local.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Application;
import dev.camelia.local.store.Pushes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;

/** The push endpoints of the Ingestion API. A 200 means only that a push was accepted: its event has the outcome. */
public final class IngestionApi {
    private static final int MAX_PUSH_BYTES = 5_000_000;
    private static final Duration LONGEST_WATCH = Duration.ofMinutes(3);
    private static final Duration WINDOW = Duration.ofHours(3);

    private IngestionApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(
                endpoint("push", "POST /1/push/{index}", IngestionApi::push),
                // There are no connectors here, so a task's id is taken as the name of its index.
                endpoint("pushTask", "POST /2/tasks/{index}/push", IngestionApi::push),
                endpoint(
                        "listRuns",
                        "GET /1/runs",
                        call -> list(
                                call,
                                "runs",
                                call.app().pushes().runs().stream()
                                        .map(run -> describe(call, run))
                                        .toList())),
                endpoint("getRun", "GET /1/runs/{run}", call -> describe(call, run(call))),
                endpoint(
                        "listEvents",
                        "GET /1/runs/{run}/events",
                        call -> list(call, "events", run(call).event().stream().toList())),
                endpoint(
                        "getEvent",
                        "GET /1/runs/{run}/events/{event}",
                        call -> run(call)
                                .event()
                                .filter(event -> event.path("eventID").asText().equals(call.variable("event")))
                                .orElseThrow(() ->
                                        ApiError.notFound("Event " + call.variable("event") + " does not exist"))));
    }

    private static Endpoint endpoint(String name, String line, Function<Call, JsonNode> handler) {
        return Endpoint.of(name, line, "addObject", call -> {
            call.access().require("deleteIndex");
            call.access().require("editSettings");
            return Reply.ok(handler.apply(call));
        });
    }

    private static JsonNode push(Call call) {
        String index = call.indexName();
        if (call.request().body().length > MAX_PUSH_BYTES) {
            throw new ApiError(413, "The push is larger than " + MAX_PUSH_BYTES + " bytes");
        }
        String lender = call.request().query().getOrDefault("referenceIndexName", index);
        if (!call.app().conditions().hasPushTask(lender)) {
            throw ApiError.notFound("No task with a Push connector has the index " + lender + " as its destination");
        }
        List<Operation> operations = BatchReader.readPush(call.request().body(), index);
        Pushes.Run run = call.app().pushes().add(index, operations.size(), () -> WriteApi.accept(call, operations));
        call.app().pushes().processDue();
        ObjectNode answer = Trees.object()
                .put("runID", run.id)
                .put("eventID", run.eventId)
                .put("message", "OK")
                .put("createdAt", run.createdAt.toString());
        return call.request().flag("watch", false)
                ? answer.set("events", Trees.array(List.of(watch(call.app(), run))))
                : answer;
    }

    private static ObjectNode watch(Application app, Pushes.Run run) {
        long start = System.nanoTime();
        try {
            while (run.event().isEmpty() && System.nanoTime() - start < LONGEST_WATCH.toNanos()) {
                // Waiting on the application's monitor lets other calls in.
                app.wait(5);
                app.pushes().processDue();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return run.event().orElseThrow(() -> new ApiError(504, "The push was not processed in time"));
    }

    private static Pushes.Run run(Call call) {
        return call.app().pushes().existing(call.variable("run"));
    }

    private static ObjectNode describe(Call call, Pushes.Run run) {
        ObjectNode json = Trees.object()
                .put("runID", run.id)
                .put("appID", call.request().appId())
                .put("taskID", run.index)
                .put("type", "push")
                .put("status", run.event().isPresent() ? "finished" : "started")
                .put("createdAt", run.createdAt.toString());
        json.putObject("progress")
                .put("expectedNbOfEvents", 1)
                .put("receivedNbOfEvents", run.event().isPresent() ? 1 : 0);
        run.event().ifPresent(event -> {
            boolean failed = event.path("status").asText().equals("failed");
            json.put("outcome", failed ? "failure" : "success")
                    .put("reasonCode", failed ? "too_many_errors" : "ok")
                    .set("finishedAt", event.get("publishedAt"));
        });
        return json;
    }

    private static JsonNode list(Call call, String name, List<ObjectNode> all) {
        int size = Math.max(1, Math.min(100, call.request().number("itemsPerPage", 10)));
        int page = Math.max(1, call.request().number("page", 1));
        ObjectNode answer = Trees.object().set(name, Trees.page(all, page - 1, size));
        answer.putObject("pagination")
                .put("nbPages", Math.max(1, (all.size() + size - 1) / size))
                .put("page", page)
                .put("nbItems", all.size())
                .put("itemsPerPage", size);
        Instant now = call.app().now();
        answer.putObject("window")
                .put("startDate", now.minus(WINDOW).toString())
                .put("endDate", now.toString());
        return answer;
    }
}
