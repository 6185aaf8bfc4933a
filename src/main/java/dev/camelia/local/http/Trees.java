package dev.camelia.local.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** JSON for the stand-in, which shares no code with the engine that it checks. */
public final class Trees {
    public static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private Trees() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array(Collection<?> items) {
        ArrayNode array = MAPPER.createArrayNode();
        items.forEach(item -> array.add(item instanceof JsonNode node ? node : MAPPER.valueToTree(item)));
        return array;
    }

    public static JsonNode parse(byte[] json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException e) {
            throw ApiError.invalidJson(e);
        }
    }

    public static JsonNode parse(String json) {
        return parse(json.getBytes(UTF_8));
    }

    public static byte[] bytes(JsonNode node) {
        try {
            return MAPPER.writeValueAsBytes(node);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An object with a list of items that are JSON already, and then the other members. */
    public static byte[] withList(String name, List<byte[]> items, ObjectNode others) {
        byte[] opening = ("{\"" + name + "\":[").getBytes(UTF_8);
        byte[] closing = (others.isEmpty() ? "]" : "],").getBytes(UTF_8);
        byte[] rest = bytes(others);
        int listed =
                Math.max(0, items.stream().mapToInt(item -> item.length + 1).sum() - 1);
        ByteBuffer out = ByteBuffer.allocate(opening.length + listed + closing.length + rest.length - 1)
                .put(opening);
        for (int i = 0; i < items.size(); i++) {
            if (i > 0) {
                out.put((byte) ',');
            }
            out.put(items.get(i));
        }
        return out.put(closing).put(rest, 1, rest.length - 1).array();
    }

    /** An object that has members, followed by those of another. */
    public static byte[] merged(byte[] object, byte[] more) {
        return more.length == "{}".length()
                ? object
                : ByteBuffer.allocate(object.length + more.length - 1)
                        .put(object, 0, object.length - 1)
                        .put((byte) ',')
                        .put(more, 1, more.length - 1)
                        .array();
    }

    /** The elements of an array, a lone value as one element, or nothing. */
    public static List<JsonNode> items(JsonNode node) {
        if (node.isArray()) {
            List<JsonNode> items = new ArrayList<>(node.size());
            node.forEach(items::add);
            return items;
        }
        return node.isNull() || node.isMissingNode() ? List.of() : List.of(node);
    }

    public static ArrayNode page(List<? extends JsonNode> all, int page, int size) {
        return array(all.stream().skip((long) page * size).limit(size).toList());
    }

    public static List<String> texts(JsonNode node) {
        List<String> texts = new ArrayList<>();
        items(node).forEach(item -> texts.add(item.asText()));
        return texts;
    }
}
