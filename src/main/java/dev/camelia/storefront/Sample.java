package dev.camelia.storefront;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A few of an index's records, as the values that they have at each dotted path. */
record Sample(Map<String, List<JsonNode>> values) {
    static Sample of(List<JsonNode> records) {
        Map<String, List<JsonNode>> values = new LinkedHashMap<>();
        records.forEach(record -> record.forEachEntry((name, value) -> {
            if (!name.matches("_(highlight|snippet)Result")) {
                collect(name, value, values);
            }
        }));
        return new Sample(values);
    }

    private static void collect(String path, JsonNode node, Map<String, List<JsonNode>> values) {
        if (node.isArray()) {
            node.forEach(item -> collect(path, item, values));
        } else if (node.isObject()) {
            node.forEachEntry((name, value) -> collect(path + "." + name, value, values));
        } else if (!node.isNull() && !node.asText().isEmpty()) {
            values.computeIfAbsent(path, absent -> new ArrayList<>()).add(node);
        }
    }

    Set<String> paths() {
        return values.keySet();
    }

    List<JsonNode> at(String path) {
        return values.getOrDefault(path, List.of());
    }

    boolean holdsOnly(String path, Predicate<JsonNode> kind) {
        return !at(path).isEmpty() && at(path).stream().allMatch(kind);
    }

    /**
     * The paths that sound like something, the likeliest first: by pattern, and the shallow before the deep.
     *
     * @param patterns are matched against the path in lower case, with only letters, digits and dots
     */
    List<String> find(String... patterns) {
        return Stream.of(patterns)
                .flatMap(pattern -> paths().stream()
                        .filter(path -> path.toLowerCase(Locale.ROOT)
                                .replaceAll("[^\\p{L}\\d.]", "")
                                .matches(pattern))
                        .sorted(Comparator.comparingLong(
                                path -> path.chars().filter(c -> c == '.').count())))
                .distinct()
                .toList();
    }
}
