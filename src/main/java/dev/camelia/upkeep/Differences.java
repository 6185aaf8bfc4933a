package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Counts how the records of one index differ from what they should be, and keeps a few examples. */
public final class Differences {
    private static final int EXAMPLES = 5;
    private static final int MOST_FIELDS = 200;

    public enum Kind {
        MISSING,
        STALE,
        SURPLUS
    }

    private static final class Count {
        long records;
        final List<String> examples = new ArrayList<>();

        void add(Supplier<String> example) {
            if (records++ < EXAMPLES) {
                examples.add(example.get());
            }
        }

        ObjectNode toJson() {
            ObjectNode json = Json.object().put("records", records);
            examples.forEach(json.putArray("examples")::add);
            return json;
        }
    }

    private final Map<Kind, Count> kinds = new EnumMap<>(Kind.class);
    private final Map<String, Count> fields = new TreeMap<>();

    public synchronized void add(Kind kind, String objectId, List<FieldChange> changes) {
        count(kind).add(() -> objectId);
        for (FieldChange change : changes) {
            if (fields.size() < MOST_FIELDS || fields.containsKey(change.field())) {
                fields.computeIfAbsent(change.field(), field -> new Count())
                        .add(() -> Text.shorten(objectId, 60) + " " + change);
            }
        }
    }

    private Count count(Kind kind) {
        return kinds.computeIfAbsent(kind, absent -> new Count());
    }

    public synchronized long total() {
        return kinds.values().stream().mapToLong(count -> count.records).sum();
    }

    public synchronized ObjectNode toJson() {
        ObjectNode json = Json.object();
        for (Kind kind : Kind.values()) {
            json.set(kind.name().toLowerCase(Locale.ROOT), count(kind).toJson());
        }
        ObjectNode byField = json.putObject("fields");
        fields.forEach((field, count) -> byField.set(field, count.toJson()));
        return json;
    }
}
