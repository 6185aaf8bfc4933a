package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How one top-level field differs between a record in an index and our build of it. */
public record FieldChange(String field, Optional<JsonNode> before, Optional<JsonNode> after) {
    public static List<FieldChange> between(ObjectNode before, ObjectNode after, Set<String> ignored) {
        return Stream.of(after, before)
                .flatMap(record -> record.properties().stream().map(Map.Entry::getKey))
                .distinct()
                .filter(name -> !ignored.contains(name))
                .filter(name ->
                        !before.has(name) || !after.has(name) || !RecordHash.same(before.get(name), after.get(name)))
                .map(name -> new FieldChange(
                        name, Optional.ofNullable(before.get(name)), Optional.ofNullable(after.get(name))))
                .toList();
    }

    @Override
    public String toString() {
        return Text.shorten(field, 80) + ": " + shown(before) + " -> " + shown(after);
    }

    private static String shown(Optional<JsonNode> value) {
        return value.map(json -> Text.shorten(json.toString(), 60)).orElse("(absent)");
    }
}
