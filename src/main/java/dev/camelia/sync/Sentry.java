package dev.camelia.sync;

import dev.camelia.state.Database;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Keeps watch for all the resting pipelines of a process: one thread and one query a second, however many they are. */
public final class Sentry implements AutoCloseable {
    private final Database database;
    private final Clock clock;
    private final Supplier<Stream<Engine>> engines;
    private final ScheduledExecutorService timer;

    public Sentry(Database database, Clock clock, Supplier<Stream<Engine>> engines) {
        this.database = database;
        this.clock = clock;
        this.engines = engines;
        CustomizableThreadFactory threads = new CustomizableThreadFactory("sentry-");
        threads.setDaemon(true);
        timer = Executors.newSingleThreadScheduledExecutor(threads);
        long period = Engine.IDLE.toMillis();
        Future<?> unused = timer.scheduleWithFixedDelay(this::look, period, period, TimeUnit.MILLISECONDS);
    }

    private void look() {
        List<Engine> resting = engines.get().filter(Engine::isResting).toList();
        if (!resting.isEmpty()) {
            Predicate<String> called = called();
            resting.stream()
                    .filter(engine -> called.test(engine.pipeline().name()) || engine.housekeeping.isDue())
                    .forEach(engine -> engine.workspace().signal().raise());
        }
    }

    private Predicate<String> called() {
        try {
            return database.pipelinesWithWork(clock.instant())::contains;
        } catch (RuntimeException | VirtualMachineError e) {
            // Each pipeline's own look meets the same failure, and reports it.
            return name -> true;
        }
    }

    @Override
    public void close() {
        timer.shutdown();
    }
}
