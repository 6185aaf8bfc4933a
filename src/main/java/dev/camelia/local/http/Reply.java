package dev.camelia.local.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.util.List;

/** An HTTP answer. */
public record Reply(int status, String contentType, byte[] body) {
    private static final String JSON = "application/json; charset=UTF-8";
    public static final Reply NO_CONTENT = new Reply(204, JSON, new byte[0]);

    public static Reply of(int status, JsonNode body) {
        return new Reply(status, JSON, Trees.bytes(body));
    }

    public static Reply ok(JsonNode body) {
        return of(200, body);
    }

    /** Puts a list of records that are JSON already in front of the other members. */
    public static Reply withList(String name, List<byte[]> items, ObjectNode others) {
        byte[] rest = Trees.bytes(others);
        byte[] opening = ("{\"" + name + "\":[").getBytes(UTF_8);
        byte[] closing = (others.isEmpty() ? "]" : "],").getBytes(UTF_8);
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
        return new Reply(
                200, JSON, out.put(closing).put(rest, 1, rest.length - 1).array());
    }
}
