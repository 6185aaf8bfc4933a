package dev.camelia.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.IndexRecord;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Leaves fields out of records. */
final class Selection {
    /** Records repeat their field names, and matching each anew would cost more than reading it. */
    private static final int NAMES_REMEMBERED = 10_000;

    private final List<FieldPath> dropped;
    private final Predicate<String> unwanted;
    private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();
    private final boolean nested;
    private final boolean scans;

    Selection(List<String> drop, List<String> only) {
        List<String> patterns = drop.stream().filter(name -> name.contains("*")).toList();
        dropped = drop.stream()
                .filter(name -> !name.contains("*"))
                .map(FieldPath::of)
                .toList();
        unwanted = only.isEmpty()
                ? anyOf(patterns)
                : anyOf(patterns).or(anyOf(only).negate());
        nested = dropped.stream().anyMatch(FieldPath::isNested);
        scans = !patterns.isEmpty() || !only.isEmpty();
    }

    private static Predicate<String> anyOf(List<String> globs) {
        if (globs.isEmpty()) {
            return name -> false;
        }
        return Pattern.compile(
                        globs.stream()
                                .map(glob -> Pattern.quote(glob).replace("*", "\\E.*\\Q"))
                                .collect(Collectors.joining("|")),
                        Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
    }

    private boolean isUnwanted(String name) {
        if (verdicts.size() > NAMES_REMEMBERED) {
            verdicts.clear();
        }
        return verdicts.computeIfAbsent(name, unwanted::test);
    }

    /** @param record whose own fields may be changed */
    ObjectNode apply(ObjectNode record) {
        ObjectNode result = nested ? record.deepCopy() : record;
        JsonNode id = record.get(IndexRecord.OBJECT_ID);
        for (FieldPath path : dropped) {
            path.in(result).forEach(found -> found.parent().remove(found.key()));
        }
        if (scans) {
            result.properties().removeIf(field -> isUnwanted(field.getKey()));
        }
        return id == null ? result : result.set(IndexRecord.OBJECT_ID, id);
    }
}
