package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.IndexRecord;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds synonyms that say what another one of the same kind says. */
public final class DuplicateSynonyms {
    private DuplicateSynonyms() {}

    /** @param preferred the ids to keep among equals, since they would only be written again */
    public static List<String> in(Map<String, ObjectNode> synonyms, Set<String> preferred) {
        Set<Map<String, Set<String>>> seen = new HashSet<>();
        return synonyms.entrySet().stream()
                .sorted(Comparator.comparing(
                                (Map.Entry<String, ObjectNode> entry) -> !preferred.contains(entry.getKey()))
                        .thenComparing(Map.Entry::getKey))
                .filter(entry -> !seen.add(meaningOf(entry.getValue())) && !preferred.contains(entry.getKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Algolia ignores letter case and the order of the words. */
    private static Map<String, Set<String>> meaningOf(ObjectNode synonym) {
        return synonym.properties().stream()
                .filter(field -> !field.getKey().equals(IndexRecord.OBJECT_ID))
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        field -> (field.getValue().isArray()
                                        ? field.getValue().valueStream()
                                        : Stream.of(field.getValue()))
                                .map(word -> field.getKey().equals("placeholder")
                                        ? word.asText()
                                        : word.asText().strip().toLowerCase(Locale.ROOT))
                                .collect(Collectors.toSet())));
    }
}
