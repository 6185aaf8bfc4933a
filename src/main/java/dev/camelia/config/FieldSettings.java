package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.BadUsage;
import java.util.List;
import java.util.Optional;

/** Where one field of the index comes from, and what it is. */
public record FieldSettings(
        @JsonPropertyDescription("The source's field, if it has another name; or several to choose from or combine.")
        @Shorthand
        List<String> from,

        @JsonPropertyDescription("What to turn the value into; unchanged if left out.")
        Optional<Type> type,

        @JsonPropertyDescription("Splits text into a list of values; a comma for the type list.")
        Optional<String> separator,

        @JsonPropertyDescription("What stands between the levels of a hierarchy in the source.") @Default(">")
        String levelSeparator,

        @JsonPropertyDescription("Texts that mean no value, such as N/A.")
        List<String> empty,

        @JsonPropertyDescription("The value, as it should be in the index, where the source has none.")
        @JsonProperty("default")
        Optional<JsonNode> fallback,

        @JsonPropertyDescription("Holds a record that has no value for this field.") @Default("false")
        boolean required,

        @JsonPropertyDescription("Keeps the source's field too, instead of renaming it.") @Default("false")
        boolean copy,

        @JsonUnwrapped Formats formats) {

    public enum Type {
        TEXT,
        NUMBER,
        BOOLEAN,
        DATE,
        LIST,
        HTML_TEXT,
        KONTENT_TEXT,
        HIERARCHY,
        GEO,
        JSON
    }

    public FieldSettings {
        if (separator.filter(String::isEmpty).isPresent() || levelSeparator.isEmpty()) {
            throw new BadUsage("a separator is empty", "Put it in quotes, as in \"|\".");
        }
        if (type.equals(Optional.of(Type.GEO)) && from.size() > 2) {
            throw new BadUsage("from names more than two fields for a point", "Write [latitude, longitude].");
        }
    }
}
