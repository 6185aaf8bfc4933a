package dev.camelia.local.api;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a batch into operations. It checks the syntax but builds no tree, which is what keeps the stand-in cheap. */
final class BatchReader {
    private static final byte[] EMPTY = {'{', '}'};

    /** @param id empty unless the objectID is a string */
    private record Body(String id, byte[] json) {}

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

    /** Reads the Ingestion API's form: one action, and records that each have an objectID. */
    static List<Operation> readPush(byte[] push, String index) {
        try (JsonParser parser = Trees.MAPPER.createParser(push)) {
            String action = "";
            List<Body> records = new ArrayList<>();
            expect(parser.nextToken() == JsonToken.START_OBJECT, "Expecting an object as the body");
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = parser.currentName();
                if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("records")) {
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        records.add(body(parser, push));
                    }
                } else if (name.equals("action")) {
                    action = parser.getText();
                }
                parser.skipChildren();
            }
            Operation.Action named = Operation.Action.named(action);
            if (named.wholeIndex()) {
                return List.of(new Operation(index, named, "", EMPTY));
            }
            expect(
                    !records.isEmpty()
                            && records.stream().noneMatch(record -> record.id().isEmpty()),
                    "A push needs records, each with a string as its objectID");
            return records.stream()
                    .map(record -> new Operation(index, named, record.id(), record.json()))
                    .toList();
        } catch (IOException e) {
            throw ApiError.invalidJson(e);
        }
    }

    private static Operation operation(JsonParser parser, byte[] batch, String defaultIndex) throws IOException {
        expect(parser.currentToken() == JsonToken.START_OBJECT, "Each request must be an object");
        String action = "";
        String index = defaultIndex;
        Body body = new Body("", EMPTY);
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            if (name.equals("body")) {
                body = body(parser, batch);
            } else if (name.equals("action")) {
                action = parser.getText();
            } else if (name.equals("indexName") && defaultIndex.isEmpty()) {
                index = parser.getText();
            }
            parser.skipChildren();
        }
        Operation.Action named = Operation.Action.named(action);
        return body.id().isEmpty()
                ? Operation.of(index, named, Trees.parse(body.json()))
                : new Operation(index, named, body.id(), body.json());
    }

    private static Body body(JsonParser parser, byte[] source) throws IOException {
        expect(parser.currentToken() == JsonToken.START_OBJECT, "A record must be an object");
        int start = (int) parser.currentTokenLocation().getByteOffset();
        expect(start >= 0, "The body must be UTF-8");
        String id = "";
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            boolean isId = parser.currentName().equals("objectID");
            if (parser.nextToken() == JsonToken.VALUE_STRING && isId) {
                id = parser.getText();
            }
            parser.skipChildren();
        }
        return new Body(id, Arrays.copyOfRange(source, start, (int)
                parser.currentLocation().getByteOffset()));
    }

    private static void expect(boolean sound, String message) {
        if (!sound) {
            throw ApiError.badRequest(message);
        }
    }
}
