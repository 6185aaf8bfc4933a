package dev.camelia.app;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.config.Configuration;
import dev.camelia.config.PipelineSettings;
import dev.camelia.config.SourceContext;
import dev.camelia.join.JoinedSource;
import dev.camelia.model.Shaper;
import dev.camelia.model.Source;
import dev.camelia.shape.ConfiguredShaper;
import dev.camelia.shape.ReviewedSource;
import dev.camelia.storefront.Merchandised;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Sharing;
import java.time.Clock;

/** Puts a pipeline together from its settings, without touching the outside world. */
public final class Assembly {
    private Assembly() {}

    /** @param algolia given apart, since some commands need none or bring their own */
    public static Pipeline pipeline(Configuration config, String name, AlgoliaSettings algolia, Clock clock) {
        PipelineSettings settings = config.pipeline(name);
        Source source =
                settings.source().create(new SourceContext(name, settings.index(), settings.indexPrefix(), clock));
        if (settings.storefront().isPresent()
                && !settings.storefront().get().pages().isEmpty()) {
            source = Merchandised.of(source, settings.storefront().get());
        }
        Shaper shaper = ConfiguredShaper.of(
                settings.shaping(),
                settings.maxRecordBytes(),
                Thread.currentThread().getContextClassLoader());
        return new Pipeline(
                name,
                ReviewedSource.of(JoinedSource.of(source, settings.join(), clock), shaper, clock),
                shaper,
                algolia,
                settings.guard(),
                settings.maxRecordBytes(),
                settings.schedule(),
                settings.settle(),
                settings.indexing(),
                new Sharing(
                        settings.indexing().owns(),
                        settings.indexing().keep(),
                        new java.util.concurrent.CopyOnWriteArraySet<>(config.neighboursOf(name))),
                settings.storefront(),
                config.mappingOf(name),
                config.definitionOf(name));
    }
}
