package dev.camelia.algolia;

import dev.camelia.config.AlgoliaSettings;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** The process's Algolia clients. Pipelines that use one application share its capacity, whatever their keys. */
public final class Applications implements Function<AlgoliaSettings, Application>, AutoCloseable {
    private final Map<String, Capacity> capacities = new HashMap<>();
    private final Map<AlgoliaSettings, Application> applications = new HashMap<>();

    /** Loads the client's classes. It makes no call. */
    public static void preload() {
        Connection.preload();
    }

    @Override
    public synchronized Application apply(AlgoliaSettings settings) {
        Capacity capacity = capacities.computeIfAbsent(settings.identity(), identity -> Capacity.of(settings));
        return applications.computeIfAbsent(settings, s -> new Application(s, capacity));
    }

    @Override
    public synchronized void close() {
        applications.values().forEach(Application::close);
    }
}
