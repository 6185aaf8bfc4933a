package dev.camelia.routes;

import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Something that a pipeline has to do again and again, as the start of a route sees it.
 *
 * @param <T> the body of the exchange
 */
interface Work<T> {
    /** Blocks for a second or two at most. */
    Optional<T> await() throws InterruptedException;

    /** The route threw, or never ran. */
    void failed(T item, Throwable thrown);

    /** Whether items may overlap. The work itself then bounds how many it gives out. */
    default boolean overlaps() {
        return false;
    }

    /** Whether an item can be dropped, since it is given out again by itself. */
    default boolean comesAgain() {
        return false;
    }

    interface Awaiting<T> {
        Optional<T> await() throws InterruptedException;
    }

    static <T> Work<T> of(Awaiting<T> awaiting, boolean overlaps, BiConsumer<T, Throwable> onFailure) {
        return new Work<>() {
            @Override
            public Optional<T> await() throws InterruptedException {
                return awaiting.await();
            }

            @Override
            public void failed(T item, Throwable thrown) {
                onFailure.accept(item, thrown);
            }

            @Override
            public boolean overlaps() {
                return overlaps;
            }
        };
    }
}
