package dev.camelia.shape;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.config.FieldSettings;
import dev.camelia.config.Formats;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns what the source has for one field into its declared type. */
final class Conversion {
    private static final Set<String> YES =
            Set.of("true", "t", "yes", "y", "on", "1", "ja", "oui", "si", "sí", "wahr", "vrai", "verdadero");
    private static final Set<String> NO =
            Set.of("false", "f", "no", "n", "off", "0", "nein", "non", "falsch", "faux", "falso");
    private static final int MAX_LEVELS = 50;

    private final FieldSettings field;
    private final FieldSettings.@Nullable Type type;
    private final Optional<Pattern> separator;
    private final Pattern levelSeparator;
    private final Numbers numbers;
    private final Dates dates;

    Conversion(FieldSettings field, Formats inherited) {
        this.field = field;
        Formats formats = field.formats().or(inherited);
        type = field.type().orElse(null);
        separator = field.separator()
                .or(() -> Optional.ofNullable(type == FieldSettings.Type.LIST ? "," : null))
                .map(text -> Pattern.compile(text, Pattern.LITERAL));
        levelSeparator = Pattern.compile(field.levelSeparator(), Pattern.LITERAL);
        numbers = new Numbers(formats.numberFormat());
        dates = new Dates(formats.dateFormat(), formats.timeZone().orElse(ZoneOffset.UTC));
    }

    /**
     * @param values one for each name under {@code from}
     * @return empty if the source has no value
     */
    Optional<JsonNode> apply(List<JsonNode> values) {
        JsonNode value = values.size() == 1 ? values.get(0) : combined(values);
        if (isEmpty(value)) {
            return Optional.empty();
        } else if (type == FieldSettings.Type.HIERARCHY) {
            return Optional.<JsonNode>of(hierarchy(items(value))).filter(levels -> !levels.isEmpty());
        } else if (separator.isPresent() || (value.isArray() && type != null && type != FieldSettings.Type.JSON)) {
            return Optional.of(
                    Json.array().addAll(items(value).stream().map(this::one).toList()));
        }
        return Optional.of(one(value));
    }

    /** Whether a value that counts as none should still be passed on, as it is by a plain rename. */
    boolean keepsBlanks() {
        return type == null && separator.isEmpty() && field.empty().isEmpty();
    }

    private JsonNode combined(List<JsonNode> values) {
        List<JsonNode> present =
                values.stream().filter(value -> !isEmpty(value)).toList();
        if (present.isEmpty()) {
            return values.get(0);
        } else if (type == FieldSettings.Type.GEO) {
            return Points.of(values.get(0), values.get(1));
        } else if (type == FieldSettings.Type.HIERARCHY) {
            return TextNode.valueOf(
                    present.stream().map(Conversion::text).collect(Collectors.joining(field.levelSeparator())));
        }
        return type == FieldSettings.Type.LIST ? Json.array().addAll(present) : present.get(0);
    }

    private boolean isEmpty(JsonNode value) {
        if (!value.isTextual()) {
            return value.isNull() || value.isMissingNode();
        }
        String text = value.textValue().strip();
        // MySQL and its exports write no date as zeros.
        return text.isEmpty()
                || (type == FieldSettings.Type.DATE && text.startsWith("0000-00-00"))
                || (!field.empty().isEmpty() && field.empty().stream().anyMatch(text::equalsIgnoreCase));
    }

    private List<JsonNode> items(JsonNode value) {
        List<JsonNode> items = new ArrayList<>();
        if (value.isArray()) {
            // A source that has lists has already said where each item ends, unless the user says otherwise.
            boolean splitAgain = field.separator().isPresent() || field.from().size() > 1;
            value.forEach(item -> items.addAll(splitAgain ? items(item) : List.of(item)));
        } else if (value.isTextual() && separator.isPresent()) {
            for (String item : separator.get().split(value.textValue(), -1)) {
                items.add(TextNode.valueOf(item.strip()));
            }
        } else {
            items.add(value);
        }
        items.removeIf(this::isEmpty);
        return items;
    }

    private JsonNode one(JsonNode value) {
        if (type == null) {
            return value;
        }
        return switch (type) {
            case LIST, HIERARCHY -> value;
            case TEXT -> TextNode.valueOf(text(value));
            case HTML_TEXT -> TextNode.valueOf(Html.text(text(value)));
            case KONTENT_TEXT -> TextNode.valueOf(KontentText.sanitize(text(value)));
            case NUMBER -> value.isNumber() ? value : numbers.read(text(value).strip());
            case DATE -> LongNode.valueOf(dates.read(text(value).strip()));
            case BOOLEAN -> truth(text(value));
            case GEO -> Points.of(value);
            case JSON -> value.isTextual() ? json(value.textValue()) : value;
        };
    }

    static String text(JsonNode value) {
        if (value.isContainerNode()) {
            throw Unfit.value(value.toString(), "is not a single value", "Name a field inside it, as in price.amount.");
        }
        return value.isBigDecimal() ? new String(Json.bytes(value), UTF_8) : value.asText();
    }

    private static JsonNode truth(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (!YES.contains(word) && !NO.contains(word)) {
            throw Unfit.value(text, "is neither true nor false", "Correct it, or work the field out with transform.");
        }
        return BooleanNode.valueOf(YES.contains(word));
    }

    private static JsonNode json(String text) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(text);
        } catch (JsonProcessingException e) {
            throw Unfit.value(text, "is not JSON: " + Text.shorten(e.getOriginalMessage(), 100), "Correct it.");
        }
    }

    /** Algolia's hierarchical facets: each level holds the whole path to it, or a list if there are several. */
    private ObjectNode hierarchy(List<JsonNode> paths) {
        List<Set<String>> levels = new ArrayList<>();
        for (JsonNode path : paths) {
            List<String> names = levelSeparator
                    .splitAsStream(text(path))
                    .map(String::strip)
                    .filter(name -> !name.isEmpty())
                    .toList();
            if (names.size() > MAX_LEVELS) {
                throw Unfit.value(
                        text(path), "has more than " + MAX_LEVELS + " levels", "Correct it or level-separator.");
            }
            for (int depth = 0; depth < names.size(); depth++) {
                if (depth == levels.size()) {
                    levels.add(new LinkedHashSet<>());
                }
                levels.get(depth).add(String.join(" > ", names.subList(0, depth + 1)));
            }
        }
        ObjectNode facets = Json.object();
        for (Set<String> level : levels) {
            String key = "lvl" + facets.size();
            if (level.size() == 1) {
                facets.put(key, level.iterator().next());
            } else {
                level.forEach(facets.putArray(key)::add);
            }
        }
        return facets;
    }
}
