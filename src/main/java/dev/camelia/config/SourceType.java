package dev.camelia.config;

import dev.camelia.model.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A kind of source, as {@code type:} names it. Adding a source means implementing this in one new package.
 *
 * @param <S> the record that the rest of the {@code source:} block is read into
 */
public interface SourceType<S extends Record> {
    String name();

    Class<S> settings();

    /**
     * Makes the source without touching the outside world, which may be down at start.
     *
     * @throws BadUsage if the settings contradict each other
     */
    Source create(S settings, SourceContext context);

    /**
     * For {@code init}: a pipeline that fits a file, folder or URL; empty if that is not for this type.
     *
     * @param folder where the configuration will lie, which paths are relative to
     */
    default Optional<Draft> draft(String target, Path folder) {
        return Optional.empty();
    }

    /**
     * @param yaml the pipeline's block with its comments, not indented
     * @param findings what was found or guessed, a sentence each
     */
    record Draft(String pipeline, String yaml, List<String> findings) {}
}
