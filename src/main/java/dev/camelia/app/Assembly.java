package dev.camelia.app;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.config.Configuration;
import dev.camelia.config.PipelineSettings;
import dev.camelia.config.SourceContext;
import dev.camelia.model.Source;
import dev.camelia.shape.ConfiguredShaper;
import dev.camelia.sync.Pipeline;
import java.time.Clock;

/** Puts a pipeline together from its settings, without touching the outside world. */
public final class Assembly {
    private Assembly() {}

    /** @param algolia given apart, since some commands need none or bring their own */
    public static Pipeline pipeline(Configuration config, String name, AlgoliaSettings algolia, Clock clock) {
        PipelineSettings settings = config.pipeline(name);
        Source source =
                settings.source().create(new SourceContext(name, settings.index(), settings.indexPrefix(), clock));
        return new Pipeline(
                name,
                source,
                ConfiguredShaper.of(
                        settings.shaping(),
                        settings.maxRecordBytes(),
                        Thread.currentThread().getContextClassLoader()),
                algolia,
                settings.guard(),
                settings.maxRecordBytes(),
                settings.schedule(),
                settings.settle(),
                config.mappingOf(name),
                config.definitionOf(name));
    }
}
