package dev.camelia.routes;

import dev.camelia.model.Failure;
import dev.camelia.model.Location;
import dev.camelia.model.Signal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * When a local folder is to be listed: once an interval, but only every two seconds for as long as the system tells of
 * its changes and there are none. That listing finds what no event shows, such as a link that points elsewhere.
 */
final class FolderTurns implements Work<String> {
    static final Duration UNPROMPTED = Duration.ofSeconds(2);

    /** The folder may have been made or replaced since. */
    private static final Duration REREGISTERING = Duration.ofSeconds(30);

    private final Location location;
    private final Duration interval;
    private final FolderEvents events;
    private final Signal changes = new Signal();
    private boolean watched;
    private long seen = -1;
    private long listed = System.nanoTime();
    private long registered = System.nanoTime() - REREGISTERING.toNanos();

    FolderTurns(Location location, Duration interval, FolderEvents events) {
        this.location = location;
        this.interval = interval;
        this.events = events;
    }

    @Override
    public Optional<String> await() throws InterruptedException {
        if (System.nanoTime() - registered >= REREGISTERING.toNanos()) {
            watched = events.tell(Path.of(location.address()), changes);
            registered = System.nanoTime();
        }
        if (watched) {
            changes.await(seen, UNPROMPTED);
        }
        TimeUnit.NANOSECONDS.sleep(listed + interval.toNanos() - System.nanoTime());
        seen = changes.count();
        listed = System.nanoTime();
        return Optional.of(location.name());
    }

    @Override
    public boolean comesAgain() {
        return true;
    }

    @Override
    public void failed(String item, Throwable thrown) {
        LoggerFactory.getLogger(FolderTurns.class).warn("{}: {}", location.address(), Failure.problemOf(thrown));
    }
}
