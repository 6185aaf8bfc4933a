package dev.camelia.model;

import java.util.Optional;
import java.util.function.Consumer;

/** A repeated look at a live system. One watch of a pipeline runs at a time, and beside it one that {@link #isSlow}. */
public interface Watch {
    /** Unique in the pipeline; part of a route id, and the key of its cursor. */
    String name();

    /** How often the service looks. A one-off sync runs every watch once, in the source's order. */
    Schedule schedule();

    /** Lets a watch sit out a scheduled look. A sync does not ask. */
    default boolean isDue() {
        return true;
    }

    /** Whether it can take so long that the others should not wait for it. */
    default boolean isSlow() {
        return false;
    }

    /**
     * Marks what changed since the cursor. The new cursor is stored only after the marks are.
     *
     * @param cursor what the last call returned; empty at first
     * @param notes for what the run's report should say, such as a reset changelog
     */
    String look(Optional<String> cursor, Marks marks, Consumer<String> notes);
}
