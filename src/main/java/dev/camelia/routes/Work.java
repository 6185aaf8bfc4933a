package dev.camelia.routes;

import java.util.Optional;

/**
 * Something that a pipeline has to do again and again, as the start of a route sees it. One thread at a time calls
 * {@link #await} and then, unless the route was stopped meanwhile, {@link #next}.
 *
 * @param <T> the body of the exchange
 */
interface Work<T> {
    /** Returns when {@link #next} is worth calling, which may be minutes later. Only that uses the occasion up. */
    void await() throws InterruptedException;

    Optional<T> next() throws InterruptedException;

    /** The route threw, or never ran. */
    void failed(T item, Throwable thrown);

    /** Whether items may overlap. The work itself then bounds how many it gives out. */
    default boolean overlaps() {
        return false;
    }
}
