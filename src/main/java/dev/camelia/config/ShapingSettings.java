package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** What happens to a record between its source and its index. */
public record ShapingSettings(
        @JsonPropertyDescription("Fields to rename, nest or give a type.")
        Map<String, JsonNode> fields) {}
