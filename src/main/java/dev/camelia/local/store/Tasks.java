package dev.camelia.local.store;

import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Accepted writes that have not taken effect. They are published when a later call finds them due. */
public final class Tasks {
    private record Task(Set<String> indices, Instant due, Runnable change) {}

    private final Clock clock;
    private final Conditions conditions;
    private final Map<Long, Task> pending = new LinkedHashMap<>();
    // Beyond 32 bits, as Algolia's are.
    private long lastId = 1_500_000_000_000L;

    Tasks(Clock clock, Conditions conditions) {
        this.clock = clock;
        this.conditions = conditions;
    }

    public long add(Set<String> indices, Runnable change) {
        long id = ++lastId;
        pending.put(id, new Task(indices, clock.instant().plus(conditions.publishDelay()), change));
        publishDue();
        return id;
    }

    /** Tasks keep their order within an index, and nothing orders them across indices. */
    public void publishDue() {
        Instant now = clock.instant();
        Set<String> blocked = new HashSet<>();
        for (Iterator<Task> tasks = pending.values().iterator(); tasks.hasNext(); ) {
            Task task = tasks.next();
            boolean early =
                    task.due().isAfter(now) && !conditions.publishDelay().isZero();
            if (early
                    || task.indices().stream()
                            .anyMatch(index -> blocked.contains(index) || conditions.holdsPublishing(index))) {
                blocked.addAll(task.indices());
            } else {
                tasks.remove();
                task.change().run();
            }
        }
    }

    public boolean published(long id) {
        return id <= lastId && !pending.containsKey(id);
    }

    public int size() {
        return pending.size();
    }
}
