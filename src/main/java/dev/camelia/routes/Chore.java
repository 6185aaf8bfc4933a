package dev.camelia.routes;

import dev.camelia.model.Failure;
import dev.camelia.sync.Engine;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/**
 * Work that is seldom there. While there is none it costs no query: the engine says when to look.
 *
 * @param <T> what is to be done next
 */
final class Chore<T> implements Work<T> {
    private static final long SHORTEST_PAUSE_MILLIS = 2;
    private static final long LONGEST_PAUSE_MILLIS = 100;
    private static final Duration IDLE = Duration.ofMinutes(5);
    private static final Duration WHILE_STOPPING = Duration.ofSeconds(1);

    private final Engine engine;
    private final Supplier<Optional<T>> next;
    private long seen = -1;
    private boolean busy;
    private long pause = SHORTEST_PAUSE_MILLIS;
    private Optional<T> last = Optional.empty();

    Chore(Engine engine, Supplier<Optional<T>> next) {
        this.engine = engine;
        this.next = next;
    }

    @Override
    public void await() throws InterruptedException {
        engine.news().await(seen, engine.isStopping() ? WHILE_STOPPING : busy ? Duration.ofMillis(pause) : IDLE);
    }

    @Override
    public Optional<T> next() {
        long count = engine.news().count();
        if (engine.isStopping() || (count == seen && !busy)) {
            seen = count;
            return Optional.empty();
        }
        seen = count;
        busy = true;
        Optional<T> item = next.get();
        busy = item.isPresent();
        // The same step again is one that waits for something.
        pause = item.equals(last) ? Math.min(LONGEST_PAUSE_MILLIS, pause + 2) : SHORTEST_PAUSE_MILLIS;
        last = item;
        return item;
    }

    @Override
    public void failed(T item, Throwable thrown) {
        LoggerFactory.getLogger(Chore.class).warn("{}: {}", engine.pipeline().name(), Failure.problemOf(thrown));
    }
}
