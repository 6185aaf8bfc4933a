package dev.camelia.source.sfcc.settings;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import java.util.Optional;

/** A product attribute as the merchant defines it. */
public record Definition(
        @JsonPropertyDescription("A built-in attribute, or a custom one such as custom.fabric.")
        String from,

        @JsonPropertyDescription("Read a custom attribute in the index's locale instead of the default one.")
        @Default("true")
        boolean localized,

        @JsonPropertyDescription("Put it into each entry of variants instead of the record's root.") @Default("false")
        boolean variantAttribute,

        @JsonPropertyDescription("Read it from the master, also for a variant.") @Default("false")
        boolean fromMaster,

        @JsonPropertyDescription("The type of a custom attribute. Default: as the metadata file says, else string.")
        Optional<Type> type) {

    public enum Type {
        STRING,
        INT,
        DOUBLE,
        BOOLEAN,
        /** The display label of an enumeration's value. */
        LABEL
    }
}
