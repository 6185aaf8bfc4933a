package dev.camelia.source.feed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Outline;
import dev.camelia.rows.Row;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Supplier;

/** A record that is one row of the feed. Its bytes go out as they came unless something in them needs tidying. */
record LoneRow(String objectId, byte[] json, String idField, Supplier<ObjectNode> tidied)
        implements IndexRecord.Unparsed {
    @Override
    public ObjectNode fields() {
        return tidied.get();
    }

    @Override
    public Optional<Outline> outline(int mostBytes) {
        boolean hasItsObjectId = idField.equals(IndexRecord.OBJECT_ID);
        if (!hasItsObjectId && json[json.length - 1] != '}') {
            return Optional.empty();
        }
        // If the row has an objectID besides its id, this repeats that key.
        byte[] record = hasItsObjectId ? json : withObjectId();
        if (record.length > mostBytes) {
            return Optional.empty();
        }
        Outline outline = Outline.of(record);
        return outline.isUnambiguous()
                        && objectId.equals(outline.path(idField).textValue())
                        && outline.path(Row.DELETED).isMissingNode()
                ? Optional.of(outline)
                : Optional.empty();
    }

    private byte[] withObjectId() {
        byte[] field = Json.bytes(Json.object().put(IndexRecord.OBJECT_ID, objectId));
        field[0] = ',';
        return ByteBuffer.allocate(json.length - 1 + field.length)
                .put(json, 0, json.length - 1)
                .put(field)
                .array();
    }
}
