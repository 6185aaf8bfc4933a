package dev.camelia.local.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sets top-level attributes, with Algolia's built-in operations. */
final class PartialUpdate {
    private PartialUpdate() {}

    /** Changes the record. Gives nothing if a guard failed, which drops the whole update. */
    static Optional<ObjectNode> apply(ObjectNode record, JsonNode changes) {
        for (Map.Entry<String, JsonNode> change : changes.properties()) {
            Optional<JsonNode> value = change.getValue().has("_operation")
                    ? operate(record.path(change.getKey()), change.getValue())
                    : Optional.of(change.getValue());
            if (value.isEmpty()) {
                return Optional.empty();
            }
            record.set(change.getKey(), value.get());
        }
        return Optional.of(record);
    }

    private static Optional<JsonNode> operate(JsonNode stored, JsonNode change) {
        JsonNode value = change.path("value");
        BigDecimal number = stored.decimalValue();
        List<JsonNode> items = new ArrayList<>(Trees.items(stored));
        String operation = change.path("_operation").asText();
        return switch (operation) {
            case "Increment" -> number(number.add(value.decimalValue()));
            case "Decrement" -> number(number.subtract(value.decimalValue()));
            case "IncrementFrom" ->
                number.compareTo(value.decimalValue()) == 0 ? number(number.add(BigDecimal.ONE)) : Optional.empty();
            case "IncrementSet" -> number.compareTo(value.decimalValue()) < 0 ? Optional.of(value) : Optional.empty();
            case "Add", "AddUnique" -> {
                if (operation.equals("Add") || !items.contains(value)) {
                    items.add(value);
                }
                yield Optional.of(Trees.array(items));
            }
            case "Remove" ->
                Optional.of(Trees.array(
                        items.stream().filter(item -> !item.equals(value)).toList()));
            default -> throw ApiError.badRequest("Invalid _operation: " + operation);
        };
    }

    private static Optional<JsonNode> number(BigDecimal value) {
        return Optional.of(DecimalNode.valueOf(value));
    }
}
