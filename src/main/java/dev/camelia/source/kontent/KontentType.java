package dev.camelia.source.kontent;

import dev.camelia.config.SourceContext;
import dev.camelia.config.SourceType;
import dev.camelia.model.Source;

/** {@code type: kontent}. */
public final class KontentType implements SourceType<KontentSettings> {
    @Override
    public String name() {
        return "kontent";
    }

    @Override
    public Class<KontentSettings> settings() {
        return KontentSettings.class;
    }

    @Override
    public Source create(KontentSettings settings, SourceContext context) {
        return new KontentSource(settings, context.indexOrPipeline());
    }
}
