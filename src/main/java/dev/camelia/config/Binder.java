package dev.camelia.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Place;
import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.springframework.core.ResolvableType;

/**
 * Turns parsed YAML into settings records. It goes on after a mistake so as to find them all; a result is empty when
 * one was reported. Jackson's binding stops at the first, and quotes values that may be secrets.
 */
final class Binder {
    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,30})(\\.\\d{1,30})?");
    private static final String TYPE = "type";
    private static final String URL = "url";

    private final Path file;
    private final Map<String, SourceType<?>> types = new LinkedHashMap<>();
    private final Variables variables;
    private final Mistakes mistakes;

    Binder(Path file, List<SourceType<?>> types, Map<String, String> env, Mistakes mistakes) {
        this.file = file;
        this.variables = new Variables(env, mistakes);
        this.mistakes = mistakes;
        types.forEach(type -> this.types.put(type.name(), type));
    }

    /** @param path the keys that lead here, for messages */
    Optional<?> bind(Value value, ResolvableType type, String path) {
        Class<?> raw = type.toClass();
        if (raw == Optional.class) {
            return value instanceof Value.Absent
                    ? Optional.of(Optional.empty())
                    : bind(value, type.getGeneric(0), path).flatMap(bound -> Optional.of(Optional.of(bound)));
        } else if (raw == Deferred.class) {
            int before = mistakes.count();
            // A pipeline inherits the top-level block of the same key, whose mistakes should read alike and so show
            // once.
            Optional<?> bound = bind(value, type.getGeneric(0), path.substring(path.lastIndexOf('.') + 1));
            return Optional.of(new Deferred<>(bound, mistakes.takeLacks(before)));
        } else if (raw == List.class) {
            return list(value, type.getGeneric(0), path);
        } else if (raw == Set.class) {
            return list(value, type.getGeneric(0), path)
                    .map(items -> Collections.unmodifiableSet(new LinkedHashSet<>(items)));
        } else if (raw == Map.class) {
            return block(value, path).flatMap(block -> map(block, type.getGeneric(1), path));
        } else if (raw == ObjectNode.class) {
            return block(value, path).map(block -> json(block, path));
        } else if (raw == JsonNode.class) {
            return Optional.of(json(value, path));
        } else if (raw == Place.class) {
            return place(value, path);
        } else if (raw == SourceSettings.class) {
            return block(value, path).flatMap(block -> source(block, path));
        }
        Optional<Scalars.Kind> kind = Scalars.of(raw);
        if (kind.isPresent()) {
            return scalar(value, kind.get(), raw, path);
        }
        if (!raw.isRecord()) {
            throw new IllegalStateException(path + " has the type " + type + ", which no setting can have");
        }
        return block(spelledOut(value, raw), path).flatMap(block -> record(block, raw, Set.of(), path));
    }

    private static Value spelledOut(Value value, Class<?> type) {
        return Setting.shorthandOf(type)
                .filter(setting -> value instanceof Value.Scalar || value instanceof Value.Items)
                .<Value>map(setting -> new Value.Block(Map.of(setting.key(), value), value.line()))
                .orElse(value);
    }

    private Optional<Value.Block> block(Value value, String path) {
        if (value instanceof Value.Block block) {
            return Optional.of(block);
        } else if (value instanceof Value.Absent) {
            return Optional.of(new Value.Block(Map.of(), value.line()));
        }
        mistakes.add(
                value.line(),
                name(path) + " is " + (value instanceof Value.Items ? "a list" : "a single value"),
                "Write it as a block of key: value lines, with a space after each colon and no dashes.");
        return Optional.empty();
    }

    private Optional<?> scalar(Value value, Scalars.Kind kind, Class<?> type, String path) {
        String remedy = "Give it " + kind.expected() + ".";
        if (value instanceof Value.Absent) {
            mistakes.lack(value.line(), path + " is missing", remedy);
            return Optional.empty();
        }
        if (!(value instanceof Value.Scalar scalar)) {
            mistakes.add(
                    value.line(),
                    path + " is " + (value instanceof Value.Items ? "a list" : "a block"),
                    "Give it " + kind.expected() + ", in quotes if it starts with a bracket or a brace.");
            return Optional.empty();
        }
        return variables.expand(scalar, path).flatMap(text -> {
            try {
                return Optional.of(kind.parser().apply(text, file));
            } catch (Failure e) {
                mistakes.add(
                        value.line(),
                        path + ": " + e.problem().cause(),
                        e.problem().remedy());
            } catch (RuntimeException e) {
                // Shown as typed, so never a variable's content; an address may hold a password and is not shown at
                // all.
                String shown = type == URI.class || type == Place.class ? "this value" : Text.quote(scalar.text());
                mistakes.add(value.line(), path + " cannot be " + shown, remedy);
            }
            return Optional.empty();
        });
    }

    private Optional<List<?>> list(Value value, ResolvableType type, String path) {
        List<Value> items = value instanceof Value.Items list
                ? list.items()
                : value instanceof Value.Absent ? List.of() : List.of(value);
        List<Object> bound = new ArrayList<>();
        items.forEach(item -> bind(item, type, path).ifPresent(bound::add));
        return bound.size() == items.size() ? Optional.of(List.copyOf(bound)) : Optional.empty();
    }

    private Optional<?> map(Value.Block block, ResolvableType type, String path) {
        Map<String, Object> bound = new LinkedHashMap<>();
        block.entries()
                .forEach((key, value) -> bind(value, type, below(path, key)).ifPresent(it -> bound.put(key, it)));
        return bound.size() == block.entries().size()
                ? Optional.of(Collections.unmodifiableMap(bound))
                : Optional.empty();
    }

    private JsonNode json(Value value, String path) {
        if (value instanceof Value.Block block) {
            ObjectNode object = Json.object();
            block.entries().forEach((key, entry) -> object.set(key, json(entry, below(path, key))));
            return object;
        } else if (value instanceof Value.Items list) {
            return Json.array()
                    .addAll(list.items().stream().map(item -> json(item, path)).toList());
        } else if (value instanceof Value.Scalar scalar) {
            String text = variables.expand(scalar, path).orElse("");
            if (scalar.plain() && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
                return BooleanNode.valueOf(Boolean.parseBoolean(text));
            }
            return scalar.plain() && JSON_NUMBER.matcher(text).matches() ? Json.parse(text) : TextNode.valueOf(text);
        }
        return NullNode.getInstance();
    }

    private Optional<?> source(Value.Block block, String path) {
        Scalars.Kind kind = new Scalars.Kind(
                "string",
                "one of: " + String.join(", ", types.keySet()),
                (name, unused) -> requireNonNull(types.get(name)));
        return scalar(block.get(TYPE), kind, SourceType.class, below(path, TYPE))
                .map(type -> (SourceType<?>) type)
                .flatMap(type -> record(block, type.settings(), Set.of(TYPE), path)
                        .map(settings -> SourceSettings.of(type, settings)));
    }

    /** A path, a URL, or a block of a URL and the settings that its scheme calls for. */
    private Optional<?> place(Value value, String path) {
        Value.Block block =
                value instanceof Value.Block given ? given : new Value.Block(Map.of(URL, value), value.line());
        boolean spelledOut = value instanceof Value.Block;
        Scalars.Kind kind = spelledOut
                ? new Scalars.Kind("string", "a URL", (text, unused) -> Remote.kindOf(text))
                : Scalars.of(Place.class).orElseThrow();
        return scalar(block.get(URL), kind, Place.class, spelledOut ? below(path, URL) : path)
                .flatMap(found -> found instanceof Class<?> remote
                        ? record(block, remote, Set.of(), path).map(settings -> Place.of((Remote) settings))
                        : Optional.of(found));
    }

    private Optional<?> record(Value.Block block, Class<?> type, Set<String> alsoKnown, String path) {
        Set<String> known = Setting.keysOf(type).keySet();
        Set<String> misspelt = new HashSet<>();
        block.entries().forEach((key, value) -> {
            if (!known.contains(key) && !alsoKnown.contains(key)) {
                mistakes.add(
                        value.line(),
                        name(path) + " has the unknown key " + Text.quote(withoutValue(key)),
                        key.contains(":") ? "Put a space after the colon." : Spelling.advice(key, known));
                Spelling.nearest(key, known).ifPresent(misspelt::add);
            }
        });
        return construct(block, type, misspelt, path);
    }

    /** Inside braces, {@code password:hunter2} is one key. */
    private static String withoutValue(String key) {
        return key.replaceFirst("(?s)([:=]).+", "$1...");
    }

    private Optional<?> construct(Value.Block block, Class<?> type, Set<String> misspelt, String path) {
        List<Setting> settings = Setting.componentsOf(type);
        List<Object> arguments = new ArrayList<>();
        for (Setting setting : settings) {
            argument(block, setting, misspelt, path).ifPresent(arguments::add);
        }
        if (arguments.size() < settings.size()) {
            return Optional.empty();
        }
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return Optional.of(constructor.newInstance(arguments.toArray()));
        } catch (ReflectiveOperationException e) {
            Problem problem = Failure.within(e)
                    .orElseThrow(() -> new IllegalStateException(e))
                    .problem();
            // A misspelt key is the likelier cause of whatever the record misses.
            if (misspelt.isEmpty()) {
                // A cause that starts with a key is about that key's line.
                int line = block.get(problem.cause().split("[ :]", 2)[0]).line();
                mistakes.add(line, (path.isEmpty() ? "" : path + ": ") + problem.cause(), problem.remedy());
            }
            return Optional.empty();
        }
    }

    private Optional<?> argument(Value.Block block, Setting setting, Set<String> misspelt, String path) {
        if (setting.isFile()) {
            return Optional.of(file);
        } else if (setting.inline()) {
            return construct(block, setting.type().toClass(), misspelt, path);
        }
        Value value = block.get(setting.key());
        if (value instanceof Value.Absent && setting.fallback().isPresent()) {
            value = YamlTree.fallback(setting.fallback().get());
        } else if (value instanceof Value.Absent && setting.required()) {
            if (!misspelt.contains(setting.key())) {
                mistakes.lack(
                        value.line(),
                        below(path, setting.key()) + " is missing",
                        ("Add it. " + setting.description()).strip());
            }
            return Optional.empty();
        }
        return bind(value, setting.type(), below(path, setting.key()));
    }

    private static String below(String path, String key) {
        return path.isEmpty() ? key : path + "." + key;
    }

    private static String name(String path) {
        return path.isEmpty() ? "the file" : path;
    }
}
