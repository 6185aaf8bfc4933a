package dev.camelia.routes;

import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import dev.camelia.model.Signal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/**
 * When a local folder is to be listed: once an interval, but not for as long as the system tells of its changes and
 * there are none. A glance every two seconds then finds what no event shows, such as a link that points elsewhere.
 */
final class FolderTurns implements Work<String> {

    /** The folder may have been made or replaced since. */
    private static final Duration REREGISTERING = Duration.ofSeconds(30);

    private final Location location;
    private final Duration interval;
    private final FolderEvents events;
    private final BooleanSupplier glance;
    private final Signal changes = new Signal();
    private boolean watched;
    private long seen = -1;
    private long listed = System.nanoTime();
    private long registered = System.nanoTime() - REREGISTERING.toNanos();

    /** @param glance whether a listing may find anything; called from another thread */
    FolderTurns(Location location, Duration interval, FolderEvents events, BooleanSupplier glance) {
        this.glance = glance;
        this.location = location;
        this.interval = interval;
        this.events = events;
    }

    @Override
    public void await() throws InterruptedException {
        do {
            if (System.nanoTime() - registered >= REREGISTERING.toNanos()) {
                watched = events.tell(Path.of(location.address()), changes);
                registered = System.nanoTime();
            }
        } while (watched && !events.await(changes, seen, glance, REREGISTERING));
        TimeUnit.NANOSECONDS.sleep(listed + interval.toNanos() - System.nanoTime());
    }

    @Override
    public Optional<String> next() {
        seen = changes.count();
        listed = System.nanoTime();
        return Optional.of(location.name());
    }

    @Override
    public void failed(String item, Throwable thrown) {
        LoggerFactory.getLogger(FolderTurns.class).warn("{}: {}", location.address(), Failure.problemOf(thrown));
    }
}
