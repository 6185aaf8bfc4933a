package dev.camelia.local.search;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.Trees;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The rules whose conditions a search meets, and what they do to it. */
public final class Rules {
    private static final List<String> FILTERS = List.of("filters", "facetFilters", "numericFilters", "tagFilters");

    private final List<ObjectNode> applied;

    Rules(Collection<ObjectNode> all, String query, List<String> contexts, Filter filter, Instant now) {
        List<String> words = Words.of(query);
        applied = all.stream()
                .filter(rule ->
                        rule.path("enabled").asBoolean(true) && inForce(rule.path("validity"), now.getEpochSecond()))
                .filter(rule -> rule.path("conditions").isEmpty()
                        || rule.path("conditions")
                                .valueStream()
                                .anyMatch(condition -> met(condition, words, contexts, filter)))
                .toList();
    }

    private static boolean inForce(JsonNode periods, long now) {
        return periods.isEmpty()
                || periods.valueStream()
                        .anyMatch(period -> period.path("from").asLong() <= now
                                && now <= period.path("until").asLong(Long.MAX_VALUE));
    }

    private static boolean met(JsonNode condition, List<String> words, List<String> contexts, Filter filter) {
        List<String> pattern = Words.of(condition.path("pattern").asText());
        boolean anchored = switch (condition.path("anchoring").asText()) {
            case "is" -> words.equals(pattern);
            case "startsWith" -> Collections.indexOfSubList(words, pattern) == 0;
            case "endsWith" ->
                words.size() >= pattern.size()
                        && Collections.lastIndexOfSubList(words, pattern) == words.size() - pattern.size();
            default -> Collections.indexOfSubList(words, pattern) >= 0;
        };
        return anchored
                && (!condition.hasNonNull("context")
                        || contexts.contains(condition.path("context").asText()))
                && filter.conditions().containsAll(Filter.of(condition).conditions());
    }

    /** Changes the parameters, and gives the filters that the rules add. */
    Filter rewrite(ObjectNode parameters) {
        Filter added = Filter.NONE;
        for (JsonNode changes : consequences("params")) {
            added = added.and(Filter.of(changes));
            changes.forEachEntry((name, value) -> {
                if (name.equals("query") && value.isObject()) {
                    parameters.put("query", edited(parameters.path("query").asText(), value));
                } else if (!FILTERS.contains(name)) {
                    parameters.set(name, value);
                }
            });
        }
        return added;
    }

    private static String edited(String query, JsonNode changes) {
        Map<String, String> replacements = new LinkedHashMap<>();
        Trees.texts(changes.path("remove")).forEach(words -> replacements.put(words, ""));
        changes.path("edits")
                .forEach(edit -> replacements.put(
                        edit.path("delete").asText(), edit.path("insert").asText()));
        String text = spaced(query);
        for (Map.Entry<String, String> replacement : replacements.entrySet()) {
            text = text.replace(spaced(replacement.getKey()), spaced(replacement.getValue()));
        }
        return text.strip();
    }

    private static String spaced(String text) {
        return Words.of(text).stream().map(word -> word + " ").collect(Collectors.joining("", " ", ""));
    }

    /** ObjectIDs, each with its position, from the first position on. */
    List<Map.Entry<String, Integer>> promoted() {
        Map<String, Integer> positions = new LinkedHashMap<>();
        for (JsonNode promotion :
                consequences("promote").stream().flatMap(JsonNode::valueStream).toList()) {
            int position = Math.max(0, promotion.path("position").asInt());
            for (String id : Trees.texts(promotion.path(promotion.has("objectIDs") ? "objectIDs" : "objectID"))) {
                positions.putIfAbsent(id, position++);
            }
        }
        hidden().forEach(positions::remove);
        return positions.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .toList();
    }

    boolean filterPromotes() {
        return consequences("filterPromotes").stream().anyMatch(JsonNode::asBoolean);
    }

    List<String> hidden() {
        return consequences("hide").stream()
                .flatMap(hide -> hide.findValuesAsText("objectID").stream())
                .toList();
    }

    public List<JsonNode> consequences(String name) {
        return applied.stream()
                .map(rule -> rule.path("consequence"))
                .filter(all -> all.hasNonNull(name))
                .map(all -> all.path(name))
                .toList();
    }

    public List<String> ids() {
        return applied.stream().map(rule -> rule.path("objectID").asText()).toList();
    }
}
