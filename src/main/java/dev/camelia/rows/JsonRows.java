package dev.camelia.rows;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.camelia.model.BadInput;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A JSON list of objects, at the top or under a key; or objects one after another. */
final class JsonRows {
    private static final int MAX_LISTS = 100;
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            // A NaN gets as far as the row's own check, and so spoils only that row.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Json.MAX_DEPTH)
                    .maxStringLength(Row.MAX_BYTES)
                    .build())
            .build();

    private final RowFile file;
    private final ByteArrayOutputStream copy = new ByteArrayOutputStream();

    JsonRows(RowFile file) {
        this.file = file;
    }

    void read() throws IOException {
        Optional<String> path = file.layout.record().isPresent() ? file.layout.record() : findList();
        try (JsonParser parser = FACTORY.createParser(file.text())) {
            try {
                if (parser.nextToken() == null) {
                    throw file.empty();
                }
                do {
                    readTop(parser, path);
                } while (parser.nextToken() != null);
            } catch (JsonProcessingException e) {
                int line = parser.currentLocation().getLineNr();
                throw RowCheck.endedEarly(e)
                        ? file.cutShort(line)
                        : new BadInput(file.at(line) + " " + RowCheck.describe(e), "Correct the file.", e);
            }
        }
    }

    private void readTop(JsonParser parser, Optional<String> path) throws IOException {
        if (parser.isExpectedStartArrayToken()) {
            readList(parser);
        } else if (parser.currentToken().isScalarValue()) {
            throw new BadInput(
                    file.at(parser.currentTokenLocation().getLineNr()) + " is neither a JSON list nor an object",
                    "Correct the file.");
        } else if (path.isEmpty()) {
            file.sink.openEnded();
            readRow(parser);
        } else if (!readUnder(parser, path.get())) {
            throw new BadInput(
                    file.part.label() + " has no list under " + Text.quote(path.get()),
                    "Set record to the key of the list of records, or correct the file.");
        }
    }

    private boolean readUnder(JsonParser parser, String path) throws IOException {
        boolean found = false;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (value == JsonToken.START_ARRAY && name.equalsIgnoreCase(path)) {
                readList(parser);
                found = true;
            } else if (value == JsonToken.START_OBJECT
                    && path.regionMatches(true, 0, name + ".", 0, name.length() + 1)) {
                found |= readUnder(parser, path.substring(name.length() + 1));
            } else {
                parser.skipChildren();
            }
        }
        return found;
    }

    private void readList(JsonParser parser) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            readRow(parser);
        }
    }

    /** Copies token by token, since a tree would respell an id such as 12E500. */
    private void readRow(JsonParser parser) throws IOException {
        int line = parser.currentTokenLocation().getLineNr();
        copy.reset();
        try (JsonGenerator out = Json.MAPPER.createGenerator(copy)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (copy.size() > Row.MAX_BYTES) {
                    continue;
                }
                if (token.isNumeric()) {
                    out.writeNumber(parser.getText());
                } else {
                    out.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        byte[] json = copy.toByteArray();
        RowCheck.Scan scan = file.check.scan(json);
        if (json.length > Row.MAX_BYTES) {
            file.check.bad(
                    line,
                    scan.id,
                    true,
                    RowCheck.TOO_LONG,
                    "Shorten it. If it holds the list of records, set record to that list's key.");
        } else if (RowFile.isUndecodable(json)) {
            file.undecodable(line, scan.id);
        } else {
            file.check.json(line, json, scan);
        }
    }

    /** The list inside a file that is one object around its records. */
    private Optional<String> findList() throws IOException {
        Map<String, Long> lists = new LinkedHashMap<>();
        try (JsonParser parser = FACTORY.createParser(file.text())) {
            if (parser.nextToken() != JsonToken.START_OBJECT
                    || !collectLists(parser, "", lists)
                    || (file.layout.id().isEmpty() && parser.nextToken() != null)) {
                return Optional.empty();
            }
        } catch (JsonProcessingException reportedByTheReadingProper) {
            return Optional.empty();
        }
        // An empty list is the one meant only where there is no other, as in a delta with no changes.
        if (lists.values().stream().anyMatch(objects -> objects > 0)) {
            lists.values().removeIf(objects -> objects == 0);
        }
        if (lists.size() > 1 && !lists.containsValue(0L) && file.layout.id().isPresent()) {
            throw new BadInput(
                    file.part.label() + " has several lists: " + Text.some(List.copyOf(lists.keySet()), lists.size()),
                    "Set record to the one that holds the records.");
        }
        Optional<String> longest =
                lists.entrySet().stream().max(Map.Entry.comparingByValue()).map(Map.Entry::getKey);
        longest.ifPresent(file.sink::recordsAt);
        return longest;
    }

    /** Counts the objects in each list, and returns false if the outermost object has an id, and so is a record. */
    private boolean collectLists(JsonParser parser, String prefix, Map<String, Long> lists) throws IOException {
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken value = parser.nextToken();
            if (prefix.isEmpty() && file.layout.isId(name)) {
                return false;
            } else if (value == JsonToken.START_OBJECT) {
                collectLists(parser, prefix + name + ".", lists);
            } else if (value == JsonToken.START_ARRAY) {
                long objects = 0;
                boolean empty = true;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    empty = false;
                    objects += parser.isExpectedStartObjectToken() ? 1 : 0;
                    parser.skipChildren();
                }
                if ((objects > 0 || empty) && lists.size() < MAX_LISTS) {
                    lists.put(prefix + name, objects);
                }
            }
        }
        return true;
    }
}
