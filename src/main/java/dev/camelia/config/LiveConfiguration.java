package dev.camelia.config;

/** The configuration that a service runs now. A reload replaces it. */
public final class LiveConfiguration {
    private volatile Configuration current;

    public LiveConfiguration(Configuration first) {
        current = first;
    }

    public Configuration get() {
        return current;
    }

    public void set(Configuration next) {
        current = next;
    }
}
