package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Text;
import java.util.List;
import java.util.Optional;

/** The set-up of some of a pipeline's indices. A later entry is laid over an earlier one. */
public record IndexSettings(
        @JsonPropertyDescription("Only indices of this kind, such as categories.")
        Optional<String> kind,

        @JsonPropertyDescription("Only the indices of this locale, or of this Magento store code.")
        Optional<String> locale,

        @JsonPropertyDescription(
                "A new index starts with the settings, synonyms and rules of this locale's, or of the index of this name.")
        Optional<String> like,

        @JsonPropertyDescription("Index settings, under Algolia's own names.")
        ObjectNode settings,

        @JsonPropertyDescription("Replicas that sort by one attribute.")
        List<SortSettings> sorts,

        @JsonPropertyDescription("Lists of words that mean the same, or Algolia's own synonym objects.")
        List<JsonNode> synonyms,

        @JsonPropertyDescription("Algolia's own rule objects.")
        List<ObjectNode> rules) {

    public IndexSettings {
        check(settings, synonyms, rules);
    }

    public boolean fits(IndexSpec index) {
        return kind.map(index.kind()::equals).orElse(true)
                && locale.map(index.scope()::equals).orElse(true);
    }

    static void check(ObjectNode settings, List<JsonNode> synonyms, List<ObjectNode> rules) {
        if (settings.has("replicas")) {
            throw new BadUsage("replicas in settings would detach those that others made", "Declare them under sorts.");
        }
        for (JsonNode synonym : synonyms) {
            if (synonym.isArray() ? synonym.size() < 2 : !synonym.isObject()) {
                throw new BadUsage(
                        "the synonym " + Text.shorten(synonym.toString(), 80) + " is not a group of words",
                        "Write each group as a list, such as synonyms: [[bike, bicycle]].");
            }
        }
        if (rules.stream().anyMatch(rule -> !rule.hasNonNull(IndexRecord.OBJECT_ID))) {
            throw new BadUsage("a rule has no objectID", "Give each rule one, so that it can be changed later.");
        }
    }
}
