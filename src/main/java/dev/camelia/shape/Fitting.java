package dev.camelia.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.config.ShapingSettings;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a record fit the size limit by trimming or splitting named fields. One that still does not is left whole. */
final class Fitting {
    private static final String PARENT = "parentID";
    private static final String PART = "part";
    private static final int MAX_PARTS = 1000;

    private final List<FieldPath> trim;
    private final Optional<FieldPath> split;
    private final int maxBytes;

    Fitting(ShapingSettings.Oversize settings, int maxBytes) {
        this.maxBytes = maxBytes;
        trim = settings.trim().stream().map(FieldPath::of).toList();
        split = settings.split().map(FieldPath::of);
    }

    /** @param record whose own fields may be changed */
    List<ObjectNode> apply(ObjectNode record) {
        String id = record.path(IndexRecord.OBJECT_ID).asText();
        if (split.isPresent()) {
            if (record.has(PARENT) || record.has(PART)) {
                throw new Unfit(
                        "it has a field " + (record.has(PART) ? PART : PARENT) + ", which splitting needs for itself",
                        "Rename that field under fields.");
            }
            record.put(PARENT, id).put(PART, 1);
        }
        int size = size(record);
        if (size <= maxBytes) {
            return List.of(record);
        }
        ObjectNode copy = record.deepCopy();
        List<FieldPath.Found> found = split.map(path -> path.in(copy)).orElse(List.of());
        if (found.size() == 1
                && (found.get(0).value().isTextual() || found.get(0).value().isArray())) {
            return split(copy, found.get(0), id).orElse(List.of(record));
        }
        return List.of(trim(copy, size - maxBytes) <= 0 ? copy : record);
    }

    /** Returns how many bytes are still too many. */
    private int trim(ObjectNode record, int excess) {
        int over = excess;
        for (FieldPath path : trim) {
            List<FieldPath.Found> all = path.in(record);
            for (int i = all.size() - 1; i >= 0 && over > 0; i--) {
                FieldPath.Found found = all.get(i);
                int before = size(found.value());
                found.parent().set(found.key(), head(found.value(), before - over));
                over -= before - size(found.value());
            }
        }
        return over;
    }

    private static JsonNode head(JsonNode value, int bytes) {
        if (value.isTextual()) {
            return TextNode.valueOf(Splitter.head(value.textValue(), bytes - 2));
        } else if (!value.isArray() || value.isEmpty()) {
            return value;
        }
        JsonNode first = pieces(value, bytes).get(0);
        return size(first) <= bytes ? first : Json.array();
    }

    private Optional<List<ObjectNode>> split(ObjectNode record, FieldPath.Found found, String id) {
        JsonNode whole = found.value();
        int wholeSize = size(whole);
        found.parent().put(found.key(), "");
        record.put(IndexRecord.OBJECT_ID, id + "#" + MAX_PARTS).put(PART, MAX_PARTS);
        // Every part repeats the other fields, so those that may be trimmed leave it up to half of the room.
        trim(record, size(record) - Math.max(maxBytes / 2, maxBytes - wholeSize));
        int room = maxBytes - size(record) + 2;
        if (room < Math.min(wholeSize, Math.max(Splitter.MIN_BYTES + 2, maxBytes / 20))) {
            return Optional.empty();
        }
        List<JsonNode> pieces = wholeSize <= room ? List.of(whole) : pieces(whole, room);
        if (pieces.size() > MAX_PARTS) {
            throw new Unfit(
                    found.key() + " would need " + Text.number(pieces.size()) + " records, and the limit is "
                            + Text.number(MAX_PARTS),
                    "Shorten it.");
        }
        List<ObjectNode> parts = new ArrayList<>();
        for (JsonNode piece : pieces.isEmpty() ? List.of(TextNode.valueOf("")) : pieces) {
            if (piece.isArray() && size(piece) > room) {
                return Optional.empty();
            }
            int number = parts.size() + 1;
            found.parent().set(found.key(), piece);
            parts.add(record.deepCopy()
                    .put(IndexRecord.OBJECT_ID, number == 1 ? id : id + "#" + number)
                    .put(PART, number));
        }
        return Optional.of(parts);
    }

    /** An item of a list is never cut, so one that is too big by itself makes a piece that is too big. */
    private static List<JsonNode> pieces(JsonNode value, int bytes) {
        List<JsonNode> pieces = new ArrayList<>();
        if (value.isTextual()) {
            Splitter.split(value.textValue(), bytes - 2).forEach(piece -> pieces.add(TextNode.valueOf(piece)));
            return pieces;
        }
        ArrayNode piece = Json.array();
        int used = 1;
        for (JsonNode item : value) {
            int needs = size(item) + 1;
            if (pieces.isEmpty() || used + needs > bytes) {
                piece = Json.array();
                pieces.add(piece);
                used = 1;
            }
            piece.add(item);
            used += needs;
        }
        return pieces;
    }

    private static int size(JsonNode value) {
        return Json.bytes(value).length;
    }
}
