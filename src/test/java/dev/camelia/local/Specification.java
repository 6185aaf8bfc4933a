package dev.camelia.local;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.RealData;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One of Algolia's OpenAPI documents, to check answers against. */
final class Specification {
    private final JsonNode document;
    private final Map<String, Schema> schemas = new HashMap<>();

    Specification(String api) throws IOException {
        document = new YAMLMapper()
                .readTree(RealData.path("algolia/specs/" + api + ".yml").toFile());
        loosen(document);
    }

    // The documents are written to generate clients from. Read strictly, Algolia's own answers would fail them:
    // closed objects are combined with allOf, and the branches of oneOf overlap.
    private static void loosen(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.remove("discriminator");
            if (object.path("additionalProperties").isBoolean()) {
                object.remove("additionalProperties");
            }
            if (object.has("oneOf")) {
                object.set("anyOf", object.remove("oneOf"));
            }
        }
        node.forEach(Specification::loosen);
    }

    /** What is wrong with this answer to an operation; nothing if it is as specified. */
    List<String> faults(String operation, Algolia.Response response) {
        JsonNode declared = document.path("paths").findParents("operationId").stream()
                .filter(candidate -> candidate.path("operationId").asText().equals(operation))
                .findFirst()
                .orElseThrow()
                .at("/responses/" + response.status());
        if (response.status() >= 300 || declared.isMissingNode()) {
            return List.of("answered " + response);
        }
        JsonNode resolved = declared.has("$ref")
                ? document.at(declared.path("$ref").asText().substring(1))
                : declared;
        if (!(resolved.at("/content/application~1json/schema") instanceof ObjectNode schema)) {
            return response.body().isMissingNode() ? List.of() : List.of("has a body");
        }
        return schemas.computeIfAbsent(operation, name -> compile(schema)).validate(response.body()).stream()
                .map(Object::toString)
                .toList();
    }

    private Schema compile(ObjectNode schema) {
        ObjectNode whole = Json.object().set("components", document.get("components"));
        whole.putArray("allOf").add(schema);
        return SchemaRegistry.withDefaultDialect(Dialects.getOpenApi30()).getSchema(whole);
    }
}
