package dev.camelia.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Text;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Prints how indices differ from what they should be. */
final class DifferenceList {
    private DifferenceList() {}

    /** @param words what to call missing, stale and surplus records */
    static void show(Subcommand command, String index, JsonNode differences, List<String> words) {
        List<String> kinds = List.of("missing", "stale", "surplus");
        command.say("  " + index + ": "
                + IntStream.range(0, kinds.size())
                        .mapToObj(i -> Text.number(records(differences.path(kinds.get(i)))) + " " + words.get(i))
                        .collect(Collectors.joining(", ")));
        for (int i = 0; i < kinds.size(); i++) {
            JsonNode count = differences.path(kinds.get(i));
            if (records(count) > 0) {
                command.say("    " + words.get(i) + ": "
                        + Text.some(
                                count.path("examples")
                                        .valueStream()
                                        .map(JsonNode::asText)
                                        .toList(),
                                records(count)));
            }
        }
        for (Map.Entry<String, JsonNode> field : differences.path("fields").properties()) {
            command.say("    " + Text.shorten(field.getKey(), 80) + " differs in "
                    + Text.count(records(field.getValue()), "record") + ", such as "
                    + field.getValue().path("examples").path(0).asText());
        }
    }

    private static long records(JsonNode count) {
        return count.path("records").asLong();
    }
}
