package dev.camelia.local.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

    public static Reply ok(byte[] json) {
        return new Reply(200, JSON, json);
    }

    public static Reply withList(String name, List<byte[]> items, ObjectNode others) {
        return ok(Trees.withList(name, items, others));
    }
}
