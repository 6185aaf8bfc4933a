package dev.camelia.source.magento.shop;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** The settings that are read, each with the value that Magento or the extension has in code and not in a table. */
public final class Defaults {
    private static final JsonNode VALUES = load();

    private Defaults() {}

    private static JsonNode load() {
        try (InputStream in = requireNonNull(Defaults.class.getResourceAsStream("/magento/defaults.json"))) {
            return Json.parse(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<String> paths() {
        return VALUES.propertyStream().map(Map.Entry::getKey).toList();
    }

    static JsonNode of(String path) {
        return VALUES.required(path);
    }
}
