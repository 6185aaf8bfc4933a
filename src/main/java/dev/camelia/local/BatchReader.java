package dev.camelia.local;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a batch into operations. It checks the syntax but builds no tree, which is what keeps the stand-in cheap. */
final class BatchReader {
    private static final byte[] EMPTY = {'{', '}'};

    private BatchReader() {}

    /** @param index of the operations that name none */
    static List<Operation> read(byte[] batch, String index) {
        try (JsonParser parser = Trees.MAPPER.createParser(batch)) {
            List<Operation> operations = null;
            expect(parser.nextToken() == JsonToken.START_OBJECT, "Expecting an object as the body");
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                expect(parser.currentName().equals("requests"), "Invalid object attributes: " + parser.currentName());
                expect(parser.nextToken() == JsonToken.START_ARRAY, "requests must be an array");
                operations = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    operations.add(operation(parser, batch, index));
                }
            }
            expect(parser.nextToken() == null, "Invalid JSON: text after the end");
            if (operations == null) {
                throw ApiError.badRequest("Missing requests attribute");
            }
            return operations;
        } catch (IOException e) {
            throw ApiError.invalidJson(e);
        }
    }

    private static Operation operation(JsonParser parser, byte[] batch, String defaultIndex) throws IOException {
        expect(parser.currentToken() == JsonToken.START_OBJECT, "Each request must be an object");
        String action = "";
        String index = defaultIndex;
        String id = "";
        byte[] body = EMPTY;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            JsonToken value = parser.nextToken();
            if (name.equals("body")) {
                expect(value == JsonToken.START_OBJECT, "body must be an object");
                int start = (int) parser.currentTokenLocation().getByteOffset();
                expect(start >= 0, "The body must be UTF-8");
                id = textId(parser);
                body = Arrays.copyOfRange(
                        batch, start, (int) parser.currentLocation().getByteOffset());
            } else if (name.equals("action")) {
                action = parser.getText();
            } else if (name.equals("indexName") && defaultIndex.isEmpty()) {
                index = parser.getText();
            }
            parser.skipChildren();
        }
        Operation.Action named = Operation.Action.named(action);
        return id.isEmpty() ? Operation.of(index, named, Trees.parse(body)) : new Operation(index, named, id, body);
    }

    private static String textId(JsonParser parser) throws IOException {
        String id = "";
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            boolean isId = parser.currentName().equals("objectID");
            if (parser.nextToken() == JsonToken.VALUE_STRING && isId) {
                id = parser.getText();
            }
            parser.skipChildren();
        }
        return id;
    }

    private static void expect(boolean sound, String message) {
        if (!sound) {
            throw ApiError.badRequest(message);
        }
    }
}
