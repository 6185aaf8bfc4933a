package dev.camelia.local;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.local.api.Call;
import dev.camelia.local.api.Endpoint;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Access;
import dev.camelia.local.store.Conditions;
import dev.camelia.local.store.Counters;
import dev.camelia.local.store.Records;
import dev.camelia.local.store.StoredRecord;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The endpoints under {@code /local}, which Algolia does not have. They are free of latency, faults and counting. */
record Controls(Conditions conditions, Faults faults, Counters counters) {

    List<Endpoint> endpoints() {
        return List.of(
                control(
                        "PUT /local/conditions",
                        call -> conditions.update(call.request().object())),
                action("POST /local/faults", call -> faults.add(call.request().object())),
                action("DELETE /local/faults", call -> faults.clear()),
                control("POST /local/faults/land", call -> Trees.object().put("landed", faults.land())),
                control(
                        "GET /local/counters",
                        call -> counters.toJson()
                                .put("pendingTasks", call.app().tasks().size())),
                action("DELETE /local/counters", call -> counters.reset()),
                action("POST /local/collect", call -> System.gc()),
                control("GET /local/indexes/{index}/digest", Controls::digest));
    }

    private static JsonNode digest(Call call) {
        Records records = call.index().records();
        return Trees.object()
                .put("records", records.size())
                .put(
                        "digest",
                        HexFormat.of()
                                .toHexDigits(records.stream()
                                        .mapToLong(StoredRecord::digest)
                                        .sum()));
    }

    private static Endpoint control(String line, Function<Call, JsonNode> handler) {
        return Endpoint.of(line, line, Access.ANY, call -> Reply.ok(handler.apply(call)));
    }

    private static Endpoint action(String line, Consumer<Call> handler) {
        return control(line, call -> {
            handler.accept(call);
            return Trees.object();
        });
    }
}
