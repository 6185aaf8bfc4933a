package dev.camelia.cli;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.config.ConfigFile;
import dev.camelia.config.Configuration;
import dev.camelia.config.SourceType;
import dev.camelia.inbox.Folder;
import dev.camelia.model.Location;
import dev.camelia.sync.Pipeline;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** What the commands cannot know by themselves. */
public record Installation(
        List<SourceType<?>> sourceTypes,
        Assembler assembler,
        Supplier<Function<Location, Folder>> folders,
        Map<String, String> environment,
        Clock clock) {

    public interface Assembler {
        Pipeline pipeline(Configuration config, String name, AlgoliaSettings algolia, Clock clock);
    }

    public Configuration read(Path file) {
        return ConfigFile.read(file, sourceTypes, environment);
    }
}
