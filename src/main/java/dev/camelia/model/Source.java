package dev.camelia.model;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Where a pipeline's records come from. A source says what changed and what a unit is now. Queueing, comparing,
 * batching, retrying and remembering belong to the engine.
 *
 * <p>A unit is named by a key of the source's choosing: not empty, and {@linkplain Address#storable storable}. Work
 * goes in key order. Any method may be called again after a crash, and from several threads at once. A source that
 * cannot tell the truth throws a {@link Failure}, and is asked again later; it never answers with an empty catalog.
 * Any other exception from a build is put down to the unit that causes it, which is held.
 */
public interface Source extends AutoCloseable {
    /**
     * The indices that it fills; none while it has too little input to know. Asked at start and after every input or
     * poll that changed something. A new name makes the engine go through every unit.
     */
    List<IndexSpec> indices(Mirror mirror);

    /** Names every unit that may have records, without holding them all in memory. Repeats are harmless. */
    void listUnits(Mirror mirror, Consumer<String> units);

    /**
     * Builds units from the current truth, and hands each to {@code built} once, as soon as it is ready. A key that
     * means nothing is {@link Build.Gone}. Equal truth must give equal records.
     */
    void build(List<String> units, Mirror mirror, Instant now, BiConsumer<String, Build> built);

    /** The units behind an id that a user knows, such as a SKU. */
    default List<String> unitsOf(String id, Mirror mirror) {
        return List.of(id);
    }

    /** Sentences that tell a merchandiser why an id is indexed as it is, beyond what its build says. */
    default List<String> explain(String id, Mirror mirror, Instant now) {
        return List.of();
    }

    /** Warnings for the {@code check} command. Throws if the source cannot work at all. */
    default List<Problem> check(Mirror mirror) {
        return List.of();
    }

    /** What a storefront needs to know of the store or locale that is an index's scope. */
    default Market market(String scope, Mirror mirror) {
        return Market.of(Optional.empty(), List.of());
    }

    /** The files that it reads into the mirror. */
    default Optional<FileFormat> files() {
        return Optional.empty();
    }

    /** How it looks for changes in a live system. */
    default List<Watch> watches() {
        return List.of();
    }

    @Override
    default void close() {}
}
