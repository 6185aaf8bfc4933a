package dev.camelia.model;

import java.util.Collection;

/** Where a source names the units that may have changed. Naming too many costs a build each, never a write. */
public interface Marks {
    void unit(String key);

    /** Names the units whose builds {@linkplain Mirror#noteReader said} that they looked one of the keys up. */
    default void readersOf(String kind, Collection<String> keys) {
        everything();
    }

    /** Asks for a pass over every unit. */
    void everything();

    /** Asks for a pass because the source's own settings changed, so records may lose fields without approval. */
    default void remapped() {
        everything();
    }
}
