package dev.camelia.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Names a field, with dots for what is nested. A list on the way stands for each of its items. A name that the record
 * has as it stands, dots and all, wins; one that it has only in another letter case comes next.
 *
 * @param head the text up to the first dot
 * @param rest what follows that dot
 */
public record FieldPath(String text, String head, Optional<FieldPath> rest) {
    /** A dot beside a space, as in {@code No. of items}, or at either end, nests nothing. */
    private static final Pattern DOT = Pattern.compile("(?<=[^ .])\\.(?=[^ .])");

    /** @param listed whether a list lies on the way to it */
    public record Found(ObjectNode parent, String key, boolean listed) {
        public JsonNode value() {
            return parent.path(key);
        }
    }

    public static FieldPath of(String text) {
        String[] parts = DOT.split(text, 2);
        return new FieldPath(text, parts[0], parts.length == 1 ? Optional.empty() : Optional.of(of(parts[1])));
    }

    public List<Found> in(JsonNode node) {
        List<Found> found = new ArrayList<>(1);
        find(node, false, found);
        return found;
    }

    private void find(JsonNode node, boolean listed, List<Found> found) {
        if (node instanceof ObjectNode object) {
            Optional<String> key = keyIn(object, text);
            if (key.isPresent()) {
                found.add(new Found(object, key.get(), listed));
            } else if (rest.isPresent()) {
                keyIn(object, head).ifPresent(name -> rest.get().find(object.get(name), listed, found));
            }
        } else {
            node.forEach(item -> find(item, true, found));
        }
    }

    /** How an object spells a name. */
    public static Optional<String> keyIn(ObjectNode object, String name) {
        if (object.has(name)) {
            return Optional.of(name);
        }
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            if (field.getKey().equalsIgnoreCase(name)) {
                return Optional.of(field.getKey());
            }
        }
        return Optional.empty();
    }

    /** Sets the field, and makes the objects on the way to it. */
    void set(ObjectNode object, JsonNode value) {
        if (rest.isEmpty()) {
            object.set(text, value);
            return;
        }
        JsonNode inner = object.path(head);
        if (!inner.isObject() && !inner.isMissingNode() && !inner.isNull()) {
            throw new Unfit(
                    text + " cannot be set, since " + head + " is " + (inner.isArray() ? "a list" : "a single value"),
                    inner.isArray()
                            ? "Take it from a field of that list's items, or choose another name."
                            : "Rename " + head + " too, or choose another name.");
        }
        rest.get().set(inner instanceof ObjectNode existing ? existing : object.putObject(head), value);
    }

    /** A record that these paths may change, although records share their nested nodes. */
    public static ObjectNode copyFor(boolean nested, ObjectNode record) {
        return nested ? record.deepCopy() : Json.object().setAll(record);
    }

    public boolean isNested() {
        return rest.isPresent();
    }
}
