package dev.camelia.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;

/**
 * What the mirror keeps under an id. One row is kept as the JSON object that it came as, several as a list, and a
 * hold as its cause and remedy behind a byte that starts no JSON.
 */
sealed interface Stored {
    String KIND = "record";
    byte HELD = '!';

    byte[] bytes();

    record Sound(List<ObjectNode> rows) implements Stored {
        @Override
        public byte[] bytes() {
            return Json.bytes(rows.size() == 1 ? rows.get(0) : Json.array().addAll(rows));
        }
    }

    record Held(Problem problem) implements Stored {
        @Override
        public byte[] bytes() {
            return ((char) HELD
                            + Json.array()
                                    .add(problem.cause())
                                    .add(problem.remedy())
                                    .toString())
                    .getBytes(UTF_8);
        }
    }

    /** The bytes of {@link Sound}, from rows that need not be parsed for it. */
    static byte[] together(List<byte[]> rows) {
        if (rows.size() == 1) {
            return rows.get(0);
        }
        ByteArrayOutputStream list = new ByteArrayOutputStream();
        for (byte[] row : rows) {
            list.write(list.size() == 0 ? '[' : ',');
            list.writeBytes(row);
        }
        list.write(']');
        return list.toByteArray();
    }

    static boolean isHeld(byte[] body) {
        return body[0] == HELD;
    }

    static Stored of(byte[] body) {
        if (isHeld(body)) {
            JsonNode problem = Json.parse(Arrays.copyOfRange(body, 1, body.length));
            return new Held(
                    new Problem(problem.path(0).asText(), problem.path(1).asText()));
        }
        JsonNode json = Json.parse(body);
        return new Sound(
                json instanceof ObjectNode row
                        ? List.of(row)
                        : json.valueStream().map(ObjectNode.class::cast).toList());
    }
}
