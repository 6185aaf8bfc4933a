package dev.camelia.config;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Text;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.core.ResolvableType;

/** Reads the configuration file. */
public final class ConfigFile {
    private static final int MAX_BYTES = 3_000_000;
    private static final String ALGOLIA = "algolia";
    private static final String PIPELINES = "pipelines";

    private ConfigFile() {}

    /** @throws BadUsage with everything that is wrong in the file */
    public static Configuration read(Path file, List<SourceType<?>> types, Map<String, String> env) {
        Mistakes mistakes = new Mistakes(file);
        Value root = withAlgoliaInherited(YamlTree.parse(text(file), mistakes));
        return bind(
                root,
                Configuration.class,
                new Binder(file.toAbsolutePath().normalize(), types, env, mistakes),
                mistakes);
    }

    /** One settings record from its YAML block, as if that stood in a file in the folder. */
    public static <S extends Record> S block(String yaml, Class<S> type, Path folder) {
        Path file = folder.toAbsolutePath().resolve("camelia.yml");
        Mistakes mistakes = new Mistakes(file);
        return bind(YamlTree.parse(yaml, mistakes), type, new Binder(file, List.of(), Map.of(), mistakes), mistakes);
    }

    private static <S> S bind(Value value, Class<S> type, Binder binder, Mistakes mistakes) {
        return binder.bind(value, ResolvableType.forClass(type), "")
                .filter(bound -> mistakes.count() == 0)
                .map(type::cast)
                .orElseThrow(mistakes::failure);
    }

    private static String text(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new BadUsage(
                        file + " has more than " + Text.number(MAX_BYTES) + " bytes",
                        "Name the configuration file, not a data file.");
            }
            return Files.readString(file);
        } catch (NoSuchFileException e) {
            throw new BadUsage(
                    "there is no configuration at " + file,
                    "Write one with camelia init <file or folder>, or name another with --config.");
        } catch (CharacterCodingException e) {
            throw new BadUsage(file + " is not UTF-8 text", "Save it as UTF-8.");
        } catch (IOException e) {
            throw new BadUsage(
                    file + " cannot be read: "
                            + (e instanceof java.nio.file.AccessDeniedException ? "permission denied" : e.getMessage()),
                    "Name a file that this user may read.");
        }
    }

    /** Gives each pipeline the keys of the top-level {@code algolia} block that its own lacks. */
    private static Value withAlgoliaInherited(Value root) {
        if (!(root instanceof Value.Block top
                && top.get(ALGOLIA) instanceof Value.Block shared
                && top.get(PIPELINES) instanceof Value.Block pipelines)) {
            return root;
        }
        Map<String, Value> all = new LinkedHashMap<>(pipelines.entries());
        all.replaceAll((name, value) -> value instanceof Value.Block pipeline
                ? pipeline.with(ALGOLIA, over(shared, pipeline.get(ALGOLIA)))
                : value);
        return top.with(PIPELINES, new Value.Block(all, pipelines.line()));
    }

    private static Value over(Value.Block shared, Value own) {
        if (own instanceof Value.Block block) {
            Map<String, Value> entries = new LinkedHashMap<>(shared.entries());
            entries.putAll(block.entries());
            return new Value.Block(entries, block.line());
        }
        return own instanceof Value.Absent ? shared : own;
    }
}
