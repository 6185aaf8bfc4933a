package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.Json;
import java.math.BigDecimal;
import java.util.List;

/** Values as the cartridge writes them. */
final class Nodes {
    static final JsonNode NULL = NullNode.getInstance();

    private Nodes() {}

    /** What is unset is null. */
    static JsonNode text(String text) {
        return text.isEmpty() ? NULL : TextNode.valueOf(text);
    }

    static JsonNode number(BigDecimal number) {
        return DecimalNode.valueOf(number.stripTrailingZeros());
    }

    static ArrayNode texts(List<String> texts) {
        ArrayNode array = Json.array();
        texts.forEach(array::add);
        return array;
    }

    /** Sets a value; a dotted name makes nested objects. */
    static void set(ObjectNode record, String name, JsonNode value) {
        int dot = name.indexOf('.');
        if (dot < 0) {
            record.set(name, value);
            return;
        }
        // The object that is already there may be shared with other records.
        ObjectNode inner = Json.object();
        if (record.get(name.substring(0, dot)) instanceof ObjectNode present) {
            inner.setAll(present);
        }
        set(inner, name.substring(dot + 1), value);
        record.set(name.substring(0, dot), inner);
    }
}
