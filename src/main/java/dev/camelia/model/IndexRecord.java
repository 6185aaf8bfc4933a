package dev.camelia.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One record for one index. */
public final class IndexRecord {
    public static final String OBJECT_ID = "objectID";

    private final String index;
    private final ObjectNode fields;
    private byte @Nullable [] json;

    /**
     * @param fields holds a text {@code objectID}. Shaping may change this object's own fields, but never a nested
     *     node, so records can share those.
     */
    public IndexRecord(String index, ObjectNode fields) {
        this.index = index;
        this.fields = fields;
    }

    /** @param json the same record as the source read it, which spares writing it unless somebody changes it */
    public IndexRecord(String index, ObjectNode fields, byte[] json) {
        this(index, fields);
        this.json = json;
    }

    public String index() {
        return index;
    }

    /** The fields, which the caller may change. */
    public ObjectNode fields() {
        json = null;
        return fields;
    }

    /** The fields, for reading only. */
    public JsonNode view() {
        return fields;
    }

    /** The JSON that it was read from, if nobody can have changed it since. */
    public Optional<byte[]> original() {
        return Optional.ofNullable(json);
    }

    public String objectId() {
        return fields.path(OBJECT_ID).asText();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IndexRecord record && index.equals(record.index) && fields.equals(record.fields);
    }

    @Override
    public int hashCode() {
        return Objects.hash(index, fields);
    }

    @Override
    public String toString() {
        return index + ": " + fields;
    }
}
