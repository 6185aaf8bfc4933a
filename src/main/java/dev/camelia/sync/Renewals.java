package dev.camelia.sync;

import dev.camelia.model.Failure;
import dev.camelia.state.PipelineStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Renews leases on a thread of their own, so slow work does not lose them. Those whose writes would take turns anyway
 * share the thread and one commit. Any others stay apart, so that no lease waits for another pipeline's write.
 */
final class Renewals {
    private static final Duration PAUSE = Duration.ofSeconds(5);
    private static final Map<Object, Renewals> BY_WRITER = new HashMap<>();

    private final Set<Lease> leases = ConcurrentHashMap.newKeySet();
    private final CountDownLatch over = new CountDownLatch(1);

    private Renewals() {
        Thread thread = new Thread(this::keep, "leases");
        thread.setDaemon(true);
        thread.start();
    }

    static synchronized void add(PipelineStore store, Lease lease) {
        BY_WRITER
                .computeIfAbsent(store.writer(), first -> new Renewals())
                .leases
                .add(lease);
    }

    static synchronized void remove(PipelineStore store, Lease lease) {
        Renewals renewals = BY_WRITER.get(store.writer());
        if (renewals != null && renewals.leases.remove(lease) && renewals.leases.isEmpty()) {
            BY_WRITER.remove(store.writer());
            renewals.over.countDown();
        }
    }

    private void keep() {
        try {
            while (!over.await(PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                try {
                    Lease.renew(List.copyOf(leases));
                } catch (RuntimeException | VirtualMachineError e) {
                    // Every lease of the process depends on this thread.
                    LoggerFactory.getLogger(Renewals.class).warn("Leases were not renewed: {}", Failure.problemOf(e));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
