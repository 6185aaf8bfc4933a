package dev.camelia.model;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * One record for one index.
 *
 * @param fields holds a text {@code objectID}. Shaping may change this object's own fields, but never a nested
 *     node, so records can share those.
 */
public record IndexRecord(String index, ObjectNode fields) {
    public static final String OBJECT_ID = "objectID";

    public String objectId() {
        return fields.path(OBJECT_ID).asText();
    }
}
