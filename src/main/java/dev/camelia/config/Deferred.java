package dev.camelia.config;

import dev.camelia.model.Problem;
import java.util.List;
import java.util.Optional;

/**
 * A setting that only some commands need, such as credentials. If it lacks a key or an environment variable, that is
 * an error only for whoever asks for it. Misspelt keys and values are still reported when the file is read.
 */
public record Deferred<T>(Optional<T> value, List<Problem> lacks) {
    /** @throws BadUsage if something is lacking */
    public T get() {
        return value.orElseThrow(() -> Mistakes.together(lacks));
    }
}
