package dev.camelia.source.magento.product;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import java.util.Optional;

/** Which address an image gets. The theme and the encryption key that decide a resized file's folder are in no table. */
public record ImageSettings(
        @JsonPropertyDescription(
                "Links to Magento's resized copies instead of the uploaded files, working their folder out as 2.4.8 does.")
        @Default("false")
        boolean resized,

        @JsonPropertyDescription("The folder after catalog/product/cache/ in a live record's image_url.")
        Optional<String> imageHash,

        @JsonPropertyDescription("The folder after catalog/product/cache/ in a live record's thumbnail_url.")
        Optional<String> thumbnailHash,

        @JsonPropertyDescription("The theme's thumbnail width and height in pixels.") @Default("75")
        int thumbnailSize,

        @JsonPropertyDescription("The theme whose placeholder stands in for a missing image.") @Default("Magento/luma")
        String theme) {}
