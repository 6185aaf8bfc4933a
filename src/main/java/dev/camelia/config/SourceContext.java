package dev.camelia.config;

import java.time.Clock;
import java.util.Optional;

/** What a source may know of the pipeline around it. */
public record SourceContext(String pipeline, Optional<String> index, Optional<String> indexPrefix, Clock clock) {
    /** For a source that fills one index. */
    public String indexOrPipeline() {
        return index.orElse(pipeline);
    }
}
