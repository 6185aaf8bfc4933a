package dev.camelia.rows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;

/**
 * One sound row.
 *
 * @param line where it starts, from 1
 * @param id as the file spells it, even if it is a number there; empty if the layout names no id
 * @param deleted whether its {@value #DELETED} field is true
 * @param json an object. Values from CSV and XML are text.
 */
public record Row(int line, String id, boolean deleted, byte[] json) {
    public static final String DELETED = "_deleted";

    /** Longer rows are not read. */
    public static final int MAX_BYTES = 4 << 20;

    public ObjectNode fields() {
        return (ObjectNode) Json.parse(json);
    }
}
