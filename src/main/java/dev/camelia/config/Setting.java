package dev.camelia.config;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.core.ResolvableType;

/** A component of a settings record, as the file sees it. */
record Setting(RecordComponent component) {
    static List<Setting> componentsOf(Class<?> type) {
        return Arrays.stream(type.getRecordComponents()).map(Setting::new).toList();
    }

    /** What users can write in a record's block, by key. */
    static Map<String, Setting> keysOf(Class<?> type) {
        Map<String, Setting> keys = new LinkedHashMap<>();
        for (Setting setting : componentsOf(type)) {
            if (setting.inline()) {
                keys.putAll(keysOf(setting.component.getType()));
            } else if (!setting.isFile()) {
                keys.put(setting.key(), setting);
            }
        }
        return keys;
    }

    static Optional<Setting> shorthandOf(Class<?> type) {
        return componentsOf(type).stream()
                .filter(setting -> setting.component.isAnnotationPresent(Shorthand.class))
                .findFirst();
    }

    String key() {
        JsonProperty named = component.getAccessor().getAnnotation(JsonProperty.class);
        return named != null && !named.value().isEmpty()
                ? named.value()
                : component.getName().replaceAll("([a-z0-9])([A-Z])", "$1-$2").toLowerCase(Locale.ROOT);
    }

    ResolvableType type() {
        return ResolvableType.forType(component.getGenericType());
    }

    String description() {
        JsonPropertyDescription description = component.getAccessor().getAnnotation(JsonPropertyDescription.class);
        return description == null ? "" : description.value();
    }

    Optional<String> fallback() {
        return Optional.ofNullable(component.getAnnotation(Default.class)).map(Default::value);
    }

    /** Its own keys stand in the enclosing block. */
    boolean inline() {
        return component.getAccessor().isAnnotationPresent(JsonUnwrapped.class);
    }

    /** It is given the path of the configuration file. */
    boolean isFile() {
        return component.getAccessor().isAnnotationPresent(JacksonInject.class);
    }

    boolean required() {
        Class<?> type = component.getType();
        if (fallback().isPresent() || type == Optional.class || type == Deferred.class) {
            return false;
        }
        return type == SourceSettings.class
                || Scalars.of(type).isPresent()
                || (type.isRecord() && keysOf(type).values().stream().anyMatch(Setting::required));
    }
}
