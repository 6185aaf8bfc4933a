package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Secret;
import java.time.Duration;
import java.util.Optional;

/** Where the service tells of trouble. */
public record AlertSettings(
        @JsonPropertyDescription("A Slack-compatible webhook, told once of each new cause and once of its end.")
        Optional<Secret> webhook,

        @JsonPropertyDescription("How long a failure must last to be told.") @Default("1m")
        Duration failingAfter) {

    public AlertSettings {
        if (webhook.filter(url -> !url.reveal().matches("https?://[^/\\s]+\\S*"))
                .isPresent()) {
            throw new BadUsage("webhook is not a web address", "Give a URL that starts with https:// or http://.");
        }
    }
}
