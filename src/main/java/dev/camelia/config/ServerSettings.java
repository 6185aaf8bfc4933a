package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;

/** Where the service listens. */
public record ServerSettings(
        @JsonPropertyDescription("The address to listen on; 0.0.0.0 for every network.") @Default("127.0.0.1")
        String host,

        @JsonPropertyDescription("The port to listen on; 0 for any free one.") @Default("8080")
        int port) {

    public ServerSettings {
        Limits.within("port", port, 0, 65_535);
    }
}
