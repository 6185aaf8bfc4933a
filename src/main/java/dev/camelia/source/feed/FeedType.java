package dev.camelia.source.feed;

import dev.camelia.config.SourceContext;
import dev.camelia.config.SourceType;
import dev.camelia.model.Source;

/** {@code type: feed}. */
public final class FeedType implements SourceType<FeedSettings> {
    @Override
    public String name() {
        return "feed";
    }

    @Override
    public Class<FeedSettings> settings() {
        return FeedSettings.class;
    }

    @Override
    public Source create(FeedSettings settings, SourceContext context) {
        return new FeedSource(settings, context.indexOrPipeline());
    }
}
