package dev.camelia.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Secret;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Hashes settings by their meaning: comments, key order, spelt-out defaults and secrets do not count. */
public final class Fingerprint {
    private static final Pattern PASSWORD =
            Pattern.compile("(?i)(?<=://)[^/@]*@|(?<=[?&;])\\w*(password|pwd|secret|token|sig)\\w*=[^&;]*");

    private final boolean secretsCount;

    private Fingerprint(boolean secretsCount) {
        this.secretsCount = secretsCount;
    }

    public static String of(Object settings) {
        return new Fingerprint(false).hash(settings);
    }

    /** Tells a changed key or password too. It must not be stored. */
    public static String withSecrets(Object settings) {
        return new Fingerprint(true).hash(settings);
    }

    private String hash(Object settings) {
        RecordHash hash = RecordHash.of(Json.object().set("", json(settings)), Set.of());
        return HexFormat.of().toHexDigits(hash.high()) + HexFormat.of().toHexDigits(hash.low());
    }

    private JsonNode json(Object value) {
        if (value instanceof JsonNode node) {
            return node;
        } else if (value instanceof Optional<?> optional) {
            return json(optional.stream().toList());
        } else if (value instanceof Deferred<?> deferred) {
            return json(deferred.value());
        } else if (value instanceof SourceType<?> type) {
            return json(type.name());
        } else if (value instanceof Collection<?> items) {
            return Json.array().addAll(items.stream().map(this::json).toList());
        } else if (value instanceof Map<?, ?> map) {
            ObjectNode object = Json.object();
            map.forEach((key, entry) -> object.set(key.toString(), json(entry)));
            return object;
        } else if (value instanceof Record) {
            ObjectNode object = Json.object();
            Setting.componentsOf(value.getClass())
                    .forEach(setting -> object.set(setting.key(), json(read(setting, value))));
            return object;
        }
        if (secretsCount) {
            return Json.object().textNode(value instanceof Secret secret ? secret.reveal() : value.toString());
        }
        return Json.object().textNode(PASSWORD.matcher(value.toString()).replaceAll(""));
    }

    private static Object read(Setting setting, Object settings) {
        try {
            Method accessor = setting.component().getAccessor();
            accessor.setAccessible(true);
            Object value = accessor.invoke(settings);
            // Of the configuration file only its folder counts, since paths are relative to that.
            return setting.isFile() ? ((Path) value).resolveSibling("") : value;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
