package dev.camelia.source.magento.shop;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.time.DateTimeException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings of one store view. Our file beats the store, which beats its website, the shop and the default. */
public final class Config {
    private final String store;
    private final List<Map<String, JsonNode>> layers;

    /** @param layers values by path, the strongest first */
    Config(String store, List<Map<String, JsonNode>> layers) {
        this.store = store;
        this.layers = layers;
    }

    /** One row of a list setting. */
    public final class Row {
        private final String path;
        private final JsonNode cells;

        private Row(String path, JsonNode cells) {
            this.path = path;
            this.cells = cells;
        }

        public String text(String column) {
            String text = cells.path(column).asText("");
            if (text.isBlank()) {
                throw malformed(path, "has a row without " + column);
            }
            return text;
        }

        public String text(String column, String absent) {
            return cells.path(column).asText(absent);
        }

        /** In these rows 1 is yes, and 2 or 0 is no. */
        public boolean flag(String column, boolean absent) {
            return cells.hasNonNull(column) ? isYes(cells.get(column).asText()) : absent;
        }

        public boolean descending(String column) {
            String direction = text(column);
            if (!direction.equalsIgnoreCase("asc") && !direction.equalsIgnoreCase("desc")) {
                throw malformed(
                        path, "has a row whose " + column + " is " + Text.quote(direction) + ", not asc or desc");
            }
            return direction.equalsIgnoreCase("desc");
        }
    }

    private JsonNode value(String path) {
        JsonNode builtIn = Defaults.of(path);
        return layers.stream()
                .flatMap(layer -> Stream.ofNullable(layer.get(path)))
                .findFirst()
                .orElse(builtIn);
    }

    /** As stored, even if that is nothing. */
    public String verbatim(String path) {
        return value(path).asText("");
    }

    /** A field that was left empty has its default. */
    public String text(String path) {
        JsonNode value = value(path);
        String text = value.isArray()
                ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
                : value.asText("").strip();
        return text.isEmpty() ? Defaults.of(path).asText() : text;
    }

    public boolean flag(String path) {
        String text = verbatim(path).strip();
        if (!isYes(text) && !Set.of("", "0", "false").contains(text)) {
            throw malformed(path, "is " + Text.quote(text) + ", not 0 or 1");
        }
        return isYes(text);
    }

    private static boolean isYes(String text) {
        return text.equals("1") || text.equals("true");
    }

    public int number(String path) {
        return parsed(path, "a whole number", Integer::parseUnsignedInt);
    }

    public <T> T parsed(String path, String expected, Function<String, T> parser) {
        String text = text(path);
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | DateTimeException e) {
            throw malformed(path, "is " + Text.quote(text) + ", not " + expected);
        }
    }

    public List<Row> rows(String path) {
        // The admin form saves an empty list as one blank cell.
        List<JsonNode> rows = json(path)
                .valueStream()
                .filter(row -> !(row.isTextual() && row.textValue().isEmpty()))
                .toList();
        if (!rows.stream().allMatch(JsonNode::isObject)) {
            throw malformed(path, "is not a list of rows");
        }
        return rows.stream().map(row -> new Row(path, row)).toList();
    }

    public List<String> column(String path, String column) {
        return rows(path).stream().map(row -> row.text(column)).toList();
    }

    public ObjectNode object(String path) {
        JsonNode json = json(path);
        if (json.isArray() && !json.isEmpty()) {
            throw malformed(path, "is a list, not a JSON object");
        }
        return json instanceof ObjectNode object ? object : Json.object();
    }

    private JsonNode json(String path) {
        JsonNode value = value(path);
        if (value.isContainerNode()) {
            return value;
        }
        String text = value.asText("").strip();
        if (text.isEmpty()) {
            return Json.object();
        }
        try {
            JsonNode json = Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
            if (json.isContainerNode()) {
                return json;
            }
        } catch (JsonProcessingException e) {
            throw malformed(path, "is not JSON: " + Text.quote(text));
        }
        throw malformed(path, "is " + Text.quote(text) + ", not a JSON list or object");
    }

    public Failure malformed(String path, String what) {
        return new Failure(
                "the setting " + path + " of store " + store + " " + what,
                "Correct it in Magento's admin, or override it under the source's config.");
    }

    /** Every value that can matter, for noticing a change. */
    List<JsonNode> values() {
        return Defaults.paths().stream().map(this::value).toList();
    }
}
