package dev.camelia.model;

/** Where a source names the units that may have changed. Naming too many costs a build each, never a write. */
public interface Marks {
    void unit(String key);

    /** Asks for a pass over every unit. */
    void everything();
}
