package dev.camelia.source.sfcc.settings;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import dev.camelia.model.BadUsage;
import java.util.List;

public record ContentSettings(
        @JsonPropertyDescription("The attributes of a content record.")
        @Default("[id, name, description, url, body, page]")
        List<String> attributes,

        @JsonPropertyDescription("A body is cut before each such tag; \"\" cuts by size alone.") @Default("h1")
        String splittingTag,

        @JsonPropertyDescription("The size that no content record passes.") @Default("10000")
        int maxBytes,

        @JsonPropertyDescription("Whether content assets are indexed.") @Default("true")
        boolean assets,

        @JsonPropertyDescription(
                "The Page Designer attributes that make up a page's body. Without any, pages are not indexed.")
        List<String> pageFields,

        @JsonPropertyDescription("Turn entities such as &eacute; into letters, which the cartridge does not.")
        @Default("false")
        boolean decodeEntities) {

    public ContentSettings {
        if (maxBytes < 1000) {
            throw new BadUsage("max-bytes is " + maxBytes, "Allow 1000 or more.");
        }
    }
}
