package dev.camelia.sync;

import dev.camelia.model.Lane;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * Lets only as many chunks compute at once as there are cores. More would starve whichever thread holds the state's
 * write lock, and every chunk waits for that.
 */
final class Cores {
    static final int COUNT = Runtime.getRuntime().availableProcessors();

    private static final Semaphore FREE = new Semaphore(COUNT);

    private Cores() {}

    /** Changes are few and urgent, so they do not queue. */
    static <T> T use(Lane lane, Supplier<T> work) {
        if (lane == Lane.CHANGES) {
            return work.get();
        }
        FREE.acquireUninterruptibly();
        try {
            return work.get();
        } finally {
            FREE.release();
        }
    }
}
