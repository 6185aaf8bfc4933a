package dev.camelia.join;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import java.util.List;
import java.util.Optional;

/**
 * What a side file says of one key, as the mirror keeps it: a list of rows, or an object that says why they are unknown.
 */
record SideRows(List<ObjectNode> rows, Optional<Problem> problem) {
    static SideRows of(List<ObjectNode> rows) {
        return new SideRows(rows, Optional.empty());
    }

    static SideRows unknown(Problem problem) {
        return new SideRows(List.of(), Optional.of(problem));
    }

    static SideRows parse(byte[] body) {
        JsonNode json = Json.parse(body);
        return json.isArray()
                ? of(json.valueStream().map(ObjectNode.class::cast).toList())
                : unknown(new Problem(
                        json.path("cause").asText(), json.path("remedy").asText()));
    }

    byte[] bytes() {
        return Json.bytes(problem.<JsonNode>map(
                        known -> Json.object().put("cause", known.cause()).put("remedy", known.remedy()))
                .orElseGet(() -> Json.array().addAll(rows)));
    }
}
