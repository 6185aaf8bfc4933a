package dev.camelia.source.kontent;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Place;
import dev.camelia.model.Secret;
import java.time.Duration;
import java.util.Optional;

/** The {@code source:} block of a {@code kontent} pipeline. */
public record KontentSettings(
        @JsonPropertyDescription("The container or folder that the producers write their blobs to.")
        Place blobs,

        @JsonPropertyDescription("A glob for the names of the blobs.") @Default("'**'")
        String include,

        @JsonPropertyDescription("Whether content and heading go through the sanitizer.") @Default("true")
        boolean sanitize,

        @JsonPropertyDescription("Whether this is the pipeline that a clear with isTest=enabled means.")
        @Default("false")
        boolean test,

        @JsonPropertyDescription("Opens the clear endpoint for this pipeline to callers that know it.")
        Optional<Secret> clearKey,

        @JsonPropertyDescription("How long cleared items stay searchable while their blobs are written again.")
        Optional<Duration> clearDelay) {
    public KontentSettings {
        if (clearKey.filter(key -> key.reveal().isBlank()).isPresent()) {
            throw new BadUsage(
                    "clear-key is empty",
                    "Give the producers' function key, or leave it out to keep the endpoint closed.");
        }
    }
}
