package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.camelia.model.Json;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.export.Values;
import dev.camelia.source.sfcc.settings.Definition;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads a custom attribute as the type that the settings or the metadata file give it. */
record CustomValue(String id, boolean localized, Optional<Definition.Type> type)
        implements Function<Subject, JsonNode> {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,2})?");

    @Override
    public JsonNode apply(Subject subject) {
        List<String> languages = localized ? subject.locale().languages() : Element.DEFAULT_LANGUAGE;
        Element attribute = subject.product().custom(id, languages);
        if (!attribute.exists()) {
            return Nodes.NULL;
        }
        Element definition = subject.view().products.shop().header(Kind.DEFINITION, id);
        String declared = definition.get(Tag.TYPE);
        if (declared.equals("password")) {
            return Nodes.NULL;
        }
        Definition.Type wanted = type.orElseGet(() -> typeOf(declared));
        if (!attribute.text().isEmpty() && !declared.startsWith("set-of-")) {
            return convert(attribute.text(), wanted, definition, languages);
        }
        ArrayNode values = Json.array();
        attribute.values().forEach(value -> values.add(convert(value, wanted, definition, languages)));
        return values;
    }

    private static Definition.Type typeOf(String declared) {
        return switch (declared.substring(declared.lastIndexOf('-') + 1)) {
            case "int" -> Definition.Type.INT;
            case "double" -> Definition.Type.DOUBLE;
            case "boolean" -> Definition.Type.BOOLEAN;
            default -> Definition.Type.STRING;
        };
    }

    /** A value that is not of its type stays text. */
    private static JsonNode convert(String value, Definition.Type type, Element definition, List<String> languages) {
        return switch (type) {
            case STRING -> Nodes.text(value);
            case INT, DOUBLE ->
                NUMBER.matcher(value).matches() ? Nodes.number(new BigDecimal(value)) : Nodes.text(value);
            case BOOLEAN ->
                Values.flag(value)
                        .<JsonNode>map(flag -> BooleanNode.valueOf(Boolean.parseBoolean(flag)))
                        .orElseGet(() -> Nodes.text(value));
            case LABEL ->
                Nodes.text(definition.child(Tag.VALUE_DEFINITIONS).children().stream()
                        .filter(known -> known.get(Tag.VALUE).equals(value))
                        .map(known -> known.localized(Tag.DISPLAY, languages))
                        .filter(label -> !label.isEmpty())
                        .findFirst()
                        .orElse(value));
        };
    }
}
