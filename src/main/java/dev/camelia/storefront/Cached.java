package dev.camelia.storefront;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out again now and then. Only the first caller ever waits for another, and a failure keeps the last value. */
final class Cached<T> {
    private static final long RETRY_NANOS = Duration.ofSeconds(1).toNanos();

    private final Lock lock = new ReentrantLock();
    private final Supplier<T> source;
    private final Function<T, Duration> lifetime;
    private volatile @Nullable T value;
    private @Nullable RuntimeException failure;
    private long expires = System.nanoTime();

    Cached(Supplier<T> source, Function<T, Duration> lifetime) {
        this.source = source;
        this.lifetime = lifetime;
    }

    T get() {
        T last = value;
        if (last == null) {
            lock.lock();
        } else if (!lock.tryLock()) {
            return last;
        }
        try {
            if (System.nanoTime() - expires >= 0) {
                renew();
            }
            T current = value;
            if (current == null) {
                throw requireNonNull(failure);
            }
            return current;
        } finally {
            lock.unlock();
        }
    }

    private void renew() {
        try {
            T fresh = source.get();
            value = fresh;
            expires = System.nanoTime() + lifetime.apply(fresh).toNanos();
        } catch (RuntimeException e) {
            failure = e;
            expires = System.nanoTime() + RETRY_NANOS;
        }
    }
}
