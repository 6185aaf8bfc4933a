package dev.camelia.config;

import dev.camelia.model.Json;
import java.nio.file.Path;
import java.util.Objects;

/** Users' text as it must stand in a configuration that {@code init} writes. */
public final class YamlText {
    private YamlText() {}

    /** @param folder where the configuration will lie */
    public static String path(Path path, Path folder) {
        Path base = folder.toAbsolutePath().normalize();
        // A path that climbs far is no use after the configuration has moved.
        boolean near = path.startsWith(Objects.requireNonNullElse(base.getParent(), base));
        return value((near ? base.relativize(path) : path).toString().replaceFirst("^$", "."));
    }

    public static String value(String text) {
        return quoted(text.replace("${", "$${"));
    }

    /** For a key, in which variables are not replaced. */
    public static String quoted(String text) {
        boolean plain = text.matches("[\\p{L}/.][\\p{L}\\p{N} _./()-]*(?<! )") && !text.equalsIgnoreCase("null");
        return plain ? text : Json.MAPPER.getNodeFactory().textNode(text).toString();
    }
}
