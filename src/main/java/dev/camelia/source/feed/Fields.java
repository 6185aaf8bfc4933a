package dev.camelia.source.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Optional;

/** Looks at the fields of a row as a person would. */
final class Fields {
    private Fields() {}

    /** How a row spells a name, in whatever letter case. */
    static Optional<String> find(ObjectNode row, String name) {
        return row.has(name)
                ? Optional.of(name)
                : row.propertyStream()
                        .map(Map.Entry::getKey)
                        .filter(name::equalsIgnoreCase)
                        .findFirst();
    }

    static JsonNode get(ObjectNode row, String name) {
        return row.path(find(row, name).orElse(name));
    }

    static boolean isEmpty(JsonNode value) {
        return value.isMissingNode()
                || value.isNull()
                || (value.isTextual() && value.asText().isEmpty());
    }
}
