package dev.camelia.source.kontent;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Document;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.source.kontent.Blob.Action;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads a producer's file, and refuses one whose meaning is in doubt. */
final class BlobReader {
    private final Document document;
    private final JsonNode json;

    private BlobReader(Document document) {
        this.document = document;
        try {
            json = Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(document.content());
        } catch (IOException e) {
            JsonLocation at = e instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
            throw malformed(
                    at == null
                            ? "is not JSON that can be read: " + Text.shorten(String.valueOf(e.getMessage()), 120)
                            : "is cut short or is not JSON at line " + at.getLineNr() + ", column " + at.getColumnNr());
        }
    }

    static Blob read(Document document) {
        return new BlobReader(document).blob();
    }

    private Blob blob() {
        if (!json.isObject()) {
            throw malformed("is not a JSON object");
        }
        List<ObjectNode> records = records();
        String section = text(json, "section");
        if (section.isEmpty() && !records.isEmpty()) {
            section = text(records.get(0), "section");
        }
        Action action = action(section, records.isEmpty());
        String id = text(json, "id");
        String codename = text(json, "codename");
        if (action == Action.WRITE && id.isEmpty()) {
            throw malformed("has no id");
        }
        if (action == Action.DELETE_BY_CODENAME && codename.isEmpty()) {
            throw malformed("deletes an item but has no codename");
        }
        return new Blob(
                document.name(),
                action,
                id,
                codename,
                section,
                action == Action.WRITE ? records : List.of(),
                new Blob.Written(
                        document.modified().toEpochMilli(),
                        document.announced().map(Instant::toEpochMilli).orElse(0L),
                        document.era()),
                Optional.empty());
    }

    private Action action(String section, boolean empty) {
        String operation = text(json, "operation");
        if (operation.isEmpty()) {
            if (!json.has("itemRecords") && !json.has("initialize")) {
                throw malformed("has none of operation, initialize and itemRecords");
            }
            return empty ? Action.DELETE_BY_CODENAME : Action.WRITE;
        }
        return switch (operation.strip().toUpperCase(Locale.ROOT)) {
            case "INITIALIZE", "UPDATE" -> Action.WRITE;
            case "DELETE" -> deletion(section);
            default ->
                throw malformed("has the operation " + Text.quote(operation) + ", not INITIALIZE, UPDATE or DELETE");
        };
    }

    private Action deletion(String section) {
        if (section.equalsIgnoreCase(Blob.API)) {
            return Action.DELETE_BY_ID;
        }
        if (section.equalsIgnoreCase("tutorials")) {
            return Action.DELETE_BY_CODENAME;
        }
        throw malformed("deletes in the section " + Text.quote(section) + ", not tutorials or API");
    }

    /** Of two records with one objectID the later counts, as it would in Algolia. */
    private List<ObjectNode> records() {
        JsonNode list = json.path("itemRecords");
        if (json.hasNonNull("itemRecords") && !list.isArray()) {
            throw malformed("has itemRecords that are not a list");
        }
        Map<String, ObjectNode> records = new LinkedHashMap<>();
        for (int i = 0; i < list.size(); i++) {
            String objectId = text(list.get(i), IndexRecord.OBJECT_ID);
            if (objectId.isEmpty() || !(list.get(i) instanceof ObjectNode record)) {
                throw malformed("has no objectID in record " + (i + 1));
            }
            records.put(objectId, record.put(IndexRecord.OBJECT_ID, objectId));
        }
        return List.copyOf(records.values());
    }

    private String text(JsonNode object, String field) {
        JsonNode value = object.path(field);
        if (value.isContainerNode() || !Address.storable(value.asText(""))) {
            throw malformed("has a value for " + field + " that is not a text of at most "
                    + Text.number(Address.MAX_BYTES) + " bytes");
        }
        return value.asText("");
    }

    private BadInput malformed(String what) {
        return new BadInput(document.name() + " " + what + ", so its item stays as it was", "Write the blob again.");
    }
}
