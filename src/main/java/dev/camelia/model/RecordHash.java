package dev.camelia.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Set;

/**
 * The 128-bit hash that the ledger keeps of a record's {@link Canonical} form. Key order and the spelling of numbers do
 * not count, since Algolia keeps neither.
 */
public record RecordHash(long high, long low) {
    public static RecordHash of(JsonNode record, Set<String> ignoredFields) {
        return Outline.of(record.isObject() ? record : Json.object()).hash(ignoredFields);
    }

    /** Whether two values are the same to Algolia. */
    public static boolean same(JsonNode a, JsonNode b) {
        return of(Json.object().set("", a), Set.of()).equals(of(Json.object().set("", b), Set.of()));
    }
}
