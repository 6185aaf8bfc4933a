package dev.camelia.upkeep;

import dev.camelia.algolia.Task;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes changes to an index's set-up and says so; in a dry run, only says so. */
public record Changes(boolean dryRun, Consumer<String> told) {
    Optional<Task> make(String description, Supplier<Task> change) {
        Optional<Task> task = dryRun ? Optional.empty() : Optional.of(change.get());
        told.accept((dryRun ? "would " : "") + description);
        return task;
    }
}
