package dev.camelia.local.api;

import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.JsonScanner;
import dev.camelia.local.http.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Cuts a batch into operations. It checks the syntax but builds no tree, which is what keeps the stand-in cheap. */
final class BatchReader {
    private static final byte[] EMPTY = {'{', '}'};

    /** @param id empty unless the objectID is a string */
    private record Body(String id, byte[] json) {}

    private final byte[] source;
    private final JsonScanner json;

    private BatchReader(byte[] source) {
        this.source = source;
        json = new JsonScanner(source);
        expect(json.peek() == '{', "Expecting an object as the body");
    }

    /** @param index of the operations that name none */
    static List<Operation> read(byte[] batch, String index) {
        return new BatchReader(batch).batch(index);
    }

    /** Reads the Ingestion API's form: one action, and records that each have an objectID. */
    static List<Operation> readPush(byte[] push, String index) {
        return new BatchReader(push).push(index);
    }

    private List<Operation> batch(String index) {
        List<Operation> operations = new ArrayList<>();
        expect(json.enter(), "Missing requests attribute");
        do {
            json.name();
            expect(json.is("requests"), "Invalid object attributes: " + json.text());
            expect(json.peek() == '[', "requests must be an array");
            for (boolean more = json.enter(); more; more = json.more(']')) {
                operations.add(operation(index));
            }
        } while (json.more('}'));
        json.end();
        return operations;
    }

    private List<Operation> push(String index) {
        String action = "";
        List<Body> records = new ArrayList<>();
        for (boolean more = json.enter(); more; more = json.more('}')) {
            json.name();
            if (json.is("records") && json.peek() == '[') {
                for (boolean another = json.enter(); another; another = json.more(']')) {
                    records.add(body());
                }
            } else if (json.is("action")) {
                action = text();
            } else {
                json.skip();
            }
        }
        json.end();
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
    }

    private Operation operation(String defaultIndex) {
        expect(json.peek() == '{', "Each request must be an object");
        String action = "";
        String index = defaultIndex;
        Body body = new Body("", EMPTY);
        for (boolean more = json.enter(); more; more = json.more('}')) {
            json.name();
            if (json.is("body")) {
                body = body();
            } else if (json.is("action")) {
                action = text();
            } else if (json.is("indexName") && defaultIndex.isEmpty()) {
                index = text();
            } else {
                json.skip();
            }
        }
        Operation.Action named = Operation.Action.named(action);
        return body.id().isEmpty()
                ? Operation.of(index, named, Trees.parse(body.json()))
                : new Operation(index, named, body.id(), body.json());
    }

    private Body body() {
        expect(json.peek() == '{', "A record must be an object");
        int start = json.position();
        String id = "";
        for (boolean more = json.enter(); more; more = json.more('}')) {
            json.name();
            if (json.is("objectID")) {
                id = text();
            } else {
                json.skip();
            }
        }
        return new Body(id, Arrays.copyOfRange(source, start, json.position()));
    }

    /** The next value, or nothing if it is not a string. */
    private String text() {
        boolean quoted = json.peek() == '"';
        json.skip();
        return quoted ? json.text() : "";
    }

    private static void expect(boolean sound, String message) {
        if (!sound) {
            throw ApiError.badRequest(message);
        }
    }
}
