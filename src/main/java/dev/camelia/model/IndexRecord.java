package dev.camelia.model;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One record for one index. One thread at a time uses it. */
public final class IndexRecord {
    public static final String OBJECT_ID = "objectID";

    /** A record that its source holds as JSON. If nobody looks at its fields, it goes out without becoming a tree. */
    public interface Unparsed {
        String objectId();

        ObjectNode fields();

        /** Empty unless the JSON as it stands is short enough, and says just what {@link #fields} would. */
        Optional<Outline> outline(int mostBytes);
    }

    private final String index;
    private @Nullable ObjectNode fields;
    private @Nullable Unparsed unchanged;

    /**
     * @param fields holds a text {@code objectID}. Shaping may change this object's own fields, but never a nested
     *     node, so records can share those.
     */
    public IndexRecord(String index, ObjectNode fields) {
        this.index = index;
        this.fields = fields;
    }

    public IndexRecord(String index, Unparsed record) {
        this.index = index;
        unchanged = record;
    }

    public String index() {
        return index;
    }

    /** The fields, which the caller may change. */
    public ObjectNode fields() {
        ObjectNode tree = tree();
        unchanged = null;
        return tree;
    }

    /** The fields, for reading only. */
    public JsonNode view() {
        return tree();
    }

    public boolean isUnparsed() {
        return fields == null;
    }

    private ObjectNode tree() {
        if (fields == null) {
            fields = requireNonNull(unchanged).fields();
        }
        return fields;
    }

    /** The JSON that it was read from, if that stands for it and nobody can have changed it since. */
    public Optional<Outline> original(int mostBytes) {
        return unchanged == null ? Optional.empty() : unchanged.outline(mostBytes);
    }

    /** The objectID as it is, which a mapping may have made a number or removed. */
    public JsonNode id() {
        return unchanged == null ? tree().path(OBJECT_ID) : TextNode.valueOf(unchanged.objectId());
    }

    public String objectId() {
        return id().asText();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IndexRecord record && index.equals(record.index) && tree().equals(record.tree());
    }

    @Override
    public int hashCode() {
        return Objects.hash(index, tree());
    }

    @Override
    public String toString() {
        return index + ": " + tree();
    }
}
