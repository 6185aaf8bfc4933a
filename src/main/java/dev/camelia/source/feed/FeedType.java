package dev.camelia.source.feed;

import dev.camelia.config.SourceContext;
import dev.camelia.config.SourceType;
import dev.camelia.model.BadInput;
import dev.camelia.model.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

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

    @Override
    public Optional<Draft> draft(String target, Path folder) {
        try {
            Optional<FeedFolder> files =
                    FeedFolder.of(Path.of(target).toAbsolutePath().normalize());
            return files.isEmpty() ? Optional.empty() : Optional.of(FeedDraft.of(files.get(), folder));
        } catch (InvalidPathException aUrl) {
            return Optional.empty();
        } catch (IOException | UncheckedIOException e) {
            throw new BadInput(target + " cannot be read: " + e, "Check that it is complete, and its permissions.", e);
        }
    }
}
