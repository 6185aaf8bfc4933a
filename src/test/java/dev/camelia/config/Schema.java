package dev.camelia.config;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.Place;
import dev.camelia.model.Remote;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;

/** Writes the JSON Schema of the configuration file from the settings records, by the rules of {@link Binder}. */
final class Schema {
    private static final String VARIABLE = "\\$\\{.+\\}";

    private final List<SourceType<?>> types;
    private final Map<String, JsonNode> definitions = new TreeMap<>();

    private Schema(List<SourceType<?>> types) {
        this.types = types;
    }

    static String text(List<SourceType<?>> types) throws IOException {
        Schema schema = new Schema(types);
        ObjectNode root = Json.object()
                .put("$schema", "http://json-schema.org/draft-07/schema#")
                .put("title", "Camelia configuration");
        root.setAll(schema.block(Configuration.class, true));
        root.putArray("required").add("pipelines");
        root.putObject("definitions").setAll(schema.definitions);
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        return Json.MAPPER.writer(printer).writeValueAsString(root) + "\n";
    }

    private ObjectNode of(ResolvableType type) {
        Class<?> raw = type.toClass();
        if (raw == Optional.class) {
            return of(type.getGeneric(0));
        } else if (raw == Deferred.class) {
            // What it lacks may stand in another block, or not be needed at all.
            Class<?> inner = type.getGeneric(0).toClass();
            return inner.isRecord() ? named(nameOf(inner), () -> block(inner, false)) : of(type.getGeneric(0));
        } else if (raw == List.class || raw == Set.class) {
            return anyOf(Stream.of(
                    Json.object().put("type", "array").set("items", of(type.getGeneric(0))), of(type.getGeneric(0))));
        } else if (raw == Map.class) {
            return Json.object().put("type", "object").set("additionalProperties", of(type.getGeneric(1)));
        } else if (raw == JsonNode.class || raw == ObjectNode.class) {
            return raw == JsonNode.class ? Json.object() : Json.object().put("type", "object");
        } else if (raw == SourceSettings.class) {
            return named("Source", this::source);
        } else if (raw == Place.class) {
            return named(
                    "Place",
                    () -> anyOf(Stream.concat(Stream.of(String.class), Stream.of(Remote.class.getPermittedSubclasses()))
                            .map(ResolvableType::forClass)
                            .map(this::of)));
        }
        return Scalars.of(raw).map(kind -> scalar(raw, kind)).orElseGet(() -> named(nameOf(raw), () -> record(raw)));
    }

    private ObjectNode scalar(Class<?> type, Scalars.Kind kind) {
        ObjectNode schema = Json.object();
        if (type.isEnum()) {
            Scalars.constants(type).keySet().forEach(schema.putArray("enum")::add);
            return anyOf(Stream.of(schema, Json.object().put("type", "string").put("pattern", VARIABLE)));
        } else if (type == Duration.class) {
            schema.putArray("type").add("string").add("integer");
            return schema.put("pattern", "^" + Scalars.DURATION.pattern() + "$|" + VARIABLE)
                    .put("maximum", 0);
        } else if (kind.schemaType().equals("string")) {
            schema.putArray("type").add("string").add("number").add("boolean");
            return schema;
        }
        schema.putArray("type").add(kind.schemaType()).add("string");
        return schema.put(
                "pattern",
                kind.schemaType().equals("boolean") ? "^(yes|no|on|off)$|" + VARIABLE : "^[0-9_.]+$|" + VARIABLE);
    }

    private ObjectNode record(Class<?> type) {
        Optional<ObjectNode> shorthand = Setting.shorthandOf(type).map(setting -> of(setting.type()));
        if (shorthand.isEmpty()) {
            return block(type, true);
        }
        return Setting.keysOf(type).size() == 1
                ? shorthand.get()
                : anyOf(Stream.of(block(type, true), shorthand.get()));
    }

    private ObjectNode block(Class<?> type, boolean complete) {
        ObjectNode schema = Json.object().put("type", "object").put("additionalProperties", false);
        ObjectNode properties = schema.putObject("properties");
        Setting.keysOf(type).forEach((key, setting) -> {
            ObjectNode own = of(setting.type());
            ObjectNode property = properties.putObject(key).put("description", setting.description());
            setting.fallback()
                    .ifPresent(yaml -> property.set(
                            "default",
                            ConfigFile.block("value: " + quotedIfGlob(yaml), Free.class, Path.of(""))
                                    .value()));
            // In this draft, whatever stands beside a reference is ignored.
            property.setAll(own.has("$ref") ? anyOf(Stream.of(own)) : own);
            if (complete && setting.required()) {
                schema.withArrayProperty("required").add(key);
            }
        });
        return schema;
    }

    private record Free(JsonNode value) {}

    private static String quotedIfGlob(String yaml) {
        return yaml.matches("[\\w\\[{\"'].*") ? yaml : "'" + yaml + "'";
    }

    private ObjectNode source() {
        ObjectNode schema = Json.object().put("type", "object");
        schema.putArray("required").add("type");
        ArrayNode names = schema.putObject("properties")
                .putObject("type")
                .put("description", "The kind of source.")
                .putArray("enum");
        ArrayNode cases = schema.putArray("allOf");
        for (SourceType<?> type : types) {
            names.add(type.name());
            ObjectNode one = cases.addObject();
            one.putObject("if").putObject("properties").putObject("type").put("const", type.name());
            ObjectNode then = block(type.settings(), true);
            then.withObjectProperty("properties").putObject("type").put("description", "The kind of source.");
            one.set("then", named(nameOf(type.settings()), () -> then));
        }
        return schema;
    }

    private ObjectNode named(String name, Supplier<ObjectNode> definition) {
        if (definitions.putIfAbsent(name, Json.object()) == null) {
            definitions.put(name, definition.get());
        }
        return Json.object().put("$ref", "#/definitions/" + name);
    }

    private static String nameOf(Class<?> type) {
        return type.getCanonicalName().replace("dev.camelia.", "");
    }

    private static ObjectNode anyOf(Stream<? extends JsonNode> choices) {
        ObjectNode schema = Json.object();
        choices.forEach(schema.putArray("anyOf")::add);
        return schema;
    }
}
