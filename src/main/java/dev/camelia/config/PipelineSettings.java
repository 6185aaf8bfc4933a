package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Schedule;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/** One pipeline's block. A component that changes records also belongs in {@link Configuration#mappingOf}. */
public record PipelineSettings(
        @JsonPropertyDescription("The index of a source that fills one; by default the pipeline's name.")
        Optional<String> index,

        @JsonPropertyDescription("What the names start with, for a source that fills several indices.")
        Optional<String> indexPrefix,

        @JsonPropertyDescription("Overrides the top-level algolia block, key by key.")
        Deferred<AlgoliaSettings> algolia,

        @JsonPropertyDescription("Where the records come from.")
        SourceSettings<?> source,

        @JsonPropertyDescription("The largest record that the Algolia plan takes; 10000 on the free plan.")
        @Default("100000")
        int maxRecordBytes,

        @JsonPropertyDescription("What looks like an accident, and so waits for approval.")
        GuardSettings guard,

        @JsonPropertyDescription("How often the source's folders are listed: an interval or a Quartz cron.")
        @Default("250ms")
        Schedule schedule,

        @JsonPropertyDescription("How long a file that cannot show its own end must stay unchanged.") @Default("2s")
        Duration settle,

        @JsonPropertyDescription(
                "By location, how long it may go without a new file before the service holds it as silent.")
        Map<String, Duration> expectEvery,

        @JsonPropertyDescription("Side files by name, whose rows add fields to the source's records.")
        Map<String, JoinSettings> join,

        @JsonUnwrapped ShapingSettings shaping,

        @JsonUnwrapped IndexingSettings indexing,

        @JsonPropertyDescription("Serves a search page, and a script that brings it into a shop.")
        Optional<StorefrontSettings> storefront) {

    public PipelineSettings {
        Limits.within("max-record-bytes", maxRecordBytes, 100, 10_000_000);
        join.keySet().forEach(name -> Limits.name(name, "a join"));
        if (index.filter(String::isBlank).isPresent()) {
            throw new BadUsage("index is empty", "Name the index, or leave the key out to use the pipeline's name.");
        }
    }
}
