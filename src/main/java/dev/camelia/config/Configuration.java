package dev.camelia.config;

import com.fasterxml.jackson.annotation.JacksonInject;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The whole configuration file. A new top-level setting is a new component.
 *
 * @param file absolute
 * @param state an absolute folder, or a URL that may hold a password
 * @param pipelines in the file's order
 */
public record Configuration(
        @JacksonInject Path file,

        @JsonPropertyDescription("Where Camelia remembers what it sent: a folder, or a jdbc:postgresql: URL.")
        @Default("state")
        String state,

        @JsonPropertyDescription("Where the service listens.")
        ServerSettings server,

        @JsonPropertyDescription("Where the service tells of trouble.")
        AlertSettings alerts,

        @JsonPropertyDescription("The Algolia application of every pipeline that names no other.")
        Deferred<AlgoliaSettings> algolia,

        @JsonPropertyDescription("The pipelines by name: each is one source and the indices that it fills.")
        Map<String, PipelineSettings> pipelines) {

    public Configuration {
        if (!state.startsWith("jdbc:postgresql:")) {
            if (state.isBlank() || state.startsWith("jdbc:") || Scalars.isUrl(state)) {
                throw new BadUsage(
                        "state is neither a folder nor a PostgreSQL URL",
                        "Write a path, or jdbc:postgresql://host/database.");
            }
            state = Scalars.path(state, file).toString();
        }
        if (pipelines.isEmpty()) {
            throw new BadUsage(
                    "there are no pipelines", "Add one under pipelines:, or let camelia init <file> write it.");
        }
        pipelines.keySet().forEach(name -> Limits.name(name, "a pipeline"));
    }

    /** @throws BadUsage if there is none of this name */
    public PipelineSettings pipeline(String name) {
        PipelineSettings pipeline = pipelines.get(name);
        if (pipeline == null) {
            throw new BadUsage(
                    file + " has no pipeline " + Text.quote(name), Spelling.advice(name, pipelines.keySet()));
        }
        return pipeline;
    }

    /** @throws BadUsage if credentials are missing, which matters only to commands that talk to Algolia */
    public AlgoliaSettings algoliaOf(String name) {
        return pipeline(name).algolia().get();
    }

    /** The other pipelines that write whole records. */
    public Set<String> neighboursOf(String name) {
        return pipelines.keySet().stream()
                .filter(other ->
                        !other.equals(name) && pipeline(other).indexing().owns().isEmpty())
                .collect(Collectors.toUnmodifiableSet());
    }

    /** A hash of the settings that decide what a pipeline's records are. */
    public String mappingOf(String name) {
        PipelineSettings p = pipeline(name);

        return Fingerprint.of(List.of(
                p.index(),
                p.indexPrefix(),
                p.source(),
                p.maxRecordBytes(),
                p.shaping(),
                p.indexing().owns(),
                p.indexing().keep(),
                List.copyOf(p.join().values())));
    }

    /** A hash of all of a pipeline's settings but its secrets. */
    public String definitionOf(String name) {
        return Fingerprint.of(pipeline(name));
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
