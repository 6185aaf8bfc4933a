package dev.camelia.source.sfcc;

import dev.camelia.config.SourceType;
import java.nio.file.Path;
import java.util.Optional;

final class Drafter {
    private Drafter() {}

    static Optional<SourceType.Draft> draft(String target, Path folder) {
        return Optional.empty();
    }
}
