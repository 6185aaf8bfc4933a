package dev.camelia.source.kontent;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.config.SourceContext;
import dev.camelia.config.SourceType;
import dev.camelia.inbox.FileNames;
import dev.camelia.model.Document;
import dev.camelia.model.Json;
import dev.camelia.model.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    @Override
    public Optional<Draft> draft(String target, Path folder) {
        if (target.contains("://") || target.startsWith("jdbc:") || !holdsBlobs(Path.of(target))) {
            return Optional.empty();
        }
        String blobs = folder.toAbsolutePath()
                .relativize(Path.of(target).toAbsolutePath())
                .toString();
        return Optional.of(
                new Draft("docs", """
                source:
                  type: kontent
                  blobs: %s   # or an Azure container: see docs/kontent.md
                  # clear-key: a long random text   # opens /api/kcd-clear-index
                """.formatted(TextNode.valueOf(blobs)), List.of("The folder holds Kontent blobs.")));
    }

    private static boolean holdsBlobs(Path place) {
        try (Stream<Path> files = Files.list(place)) {
            Optional<Path> first = files.filter(file -> file.toString().endsWith(".json")
                            && !FileNames.isSideFile(file.getFileName().toString()))
                    .findFirst();
            return first.isPresent()
                    && Files.size(first.get()) <= Document.MAX_BYTES
                    && Json.MAPPER.readTree(first.get().toFile()).has("itemRecords");
        } catch (IOException noFolderOfJson) {
            return false;
        }
    }
}
