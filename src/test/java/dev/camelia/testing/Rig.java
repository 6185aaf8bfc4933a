package dev.camelia.testing;

import dev.camelia.algolia.Applications;
import dev.camelia.app.Assembly;
import dev.camelia.config.Configuration;
import dev.camelia.inbox.Inbox;
import dev.camelia.inbox.Reading;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.model.Report;
import dev.camelia.reindex.Reindexer;
import dev.camelia.remote.Folders;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.sync.Batch;
import dev.camelia.sync.Chunk;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Lease;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Requests;
import dev.camelia.sync.Sender;
import dev.camelia.sync.Status;
import dev.camelia.upkeep.Groundwork;
import dev.camelia.upkeep.Verifier;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/**
 * One pipeline of a {@link Shop}, stepped by hand on a clock that stands still, with no Camel and no threads. It
 * makes the calls that the routes make, so a test can stop, crash or interleave between any two of them.
 */
public final class Rig implements AutoCloseable {
    private static final int MOST_STEPS = 2000;

    private final Shop shop;
    private final String name;
    private final TestClock clock;
    private Applications applications;
    private Database database;
    private Engine engine;
    private Groundwork groundwork;
    private Verifier verifier;
    private Reindexer reindexer;

    public Rig(Shop shop, String name, TestClock clock) {
        this.shop = shop.clock(clock);
        this.name = name;
        this.clock = clock;
        start();
    }

    private void start() {
        Configuration config = shop.installation().read(shop.configFile());
        Pipeline pipeline = Assembly.pipeline(config, name, config.algoliaOf(name), clock);
        applications = new Applications();
        database = Database.open(config.state());
        Lease lease = Lease.take(database.pipeline(name), clock, pipeline.definition())
                .orElseThrow();
        engine = new Engine(pipeline, lease, clock, applications, new Folders());
        groundwork = new Groundwork(engine);
        verifier = new Verifier(engine, groundwork, true);
        reindexer = new Reindexer(engine, groundwork);
    }

    /** Drops all that is in memory, whatever is under way, and starts again with the configuration as it is now. */
    public void restart() {
        close();
        start();
    }

    public Engine engine() {
        return engine;
    }

    public PipelineStore store() {
        return database.pipeline(name);
    }

    public Requests requests() {
        return new Requests(store(), clock);
    }

    public Status status() {
        return Status.of(store(), clock, 1000);
    }

    /** The cause and remedy of everything that is held or failing. */
    public List<String> held() {
        return status().holds().stream()
                .map(row -> row.hold().problem().toString())
                .toList();
    }

    /** Shows what is held, and approves it. */
    public void approve() {
        requests().shown(status());
        requests().approve();
    }

    /** Asks for a sync and steps until it has ended, moving the clock as far as that takes. */
    public Report sync() {
        return finish(requests().sync());
    }

    public Report finish(long run) {
        for (int i = 0; i < MOST_STEPS; i++) {
            boolean worked = step();
            Runs.Run now = store().read(tables -> tables.runs().find(run)).orElseThrow();
            if (now.state().ended()) {
                return now.report();
            }
            clock.advance(Duration.ofMillis(worked ? 1 : 250));
        }
        throw new AssertionError("the run does not end: " + status());
    }

    /** Does each thing once, and returns whether anything was built. */
    public boolean step() {
        engine.tick();
        takeIn();
        prepare();
        boolean worked = stepReindex();
        for (Lane lane : Lane.values()) {
            Optional<Chunk> chunk = build(lane);
            chunk.ifPresent(this::send);
            worked |= chunk.isPresent();
        }
        groundwork.step();
        verifier.next().ifPresent(verifier::verify);
        engine.tick();
        return worked;
    }

    /** Finds the indices and gets them ready, which must be done before anything can be built. */
    public void prepare() {
        try {
            store().inspect(tables -> engine.indices().current(tables.mirror()));
        } catch (Failure e) {
            // The bulk lane meets the same failure, and reports it.
            return;
        }
        groundwork.step();
    }

    public boolean stepReindex() {
        return unchecked(reindexer::step);
    }

    /** Asks for a plain reindex, and returns its run. */
    public long reindex() {
        return requests().reindex(Json.object());
    }

    /** Does a round of intake if one is asked for or a file is settling. */
    public void takeIn() {
        engine.round().ifPresent(round -> {
            engine.inbox().ifPresent(inbox -> unchecked(() -> takeFiles(inbox)));
            engine.finish(round);
        });
    }

    /** Lists the locations as the service does on its schedule, and takes in what is new. */
    public void poll() {
        engine.inbox().ifPresent(inbox -> {
            inbox.listAll();
            unchecked(() -> takeFiles(inbox));
        });
    }

    private static Object takeFiles(Inbox inbox) throws InterruptedException {
        inbox.open();
        Optional<Exception> failure = Optional.empty();
        try {
            for (Optional<Reading> next = inbox.next(); next.isPresent(); next = inbox.next()) {
                try (Reading file = next.get()) {
                    take(file, inbox);
                }
            }
        } catch (IOException | RuntimeException e) {
            failure = Optional.of(e);
        }
        inbox.shut(failure, true);
        return inbox;
    }

    private static void take(Reading file, Inbox inbox) {
        try {
            if (inbox.wasConsumed(file.key())) {
                file.skipDuplicate();
            } else {
                file.parts().forEach(file::read);
                file.commit();
            }
        } catch (RuntimeException e) {
            file.fail(e);
        }
    }

    /** A chunk that is built and compared, and has not left. */
    public Optional<Chunk> build(Lane lane) {
        Sender sender = engine.sender();
        return unchecked(() -> engine.chunk(lane)).filter(chunk -> {
            try {
                while (chunk.isFilling()) {
                    sender.diff(sender.shape(sender.build(chunk)));
                }
                return true;
            } catch (Failure e) {
                sender.abandon(chunk, e);
                return false;
            }
        });
    }

    /** Sends a chunk, and does not store what came of it. */
    public void dispatch(Chunk chunk) {
        for (Batch batch : engine.sender().depart(chunk)) {
            unchecked(() -> {
                engine.sender().dispatch(batch);
                return batch;
            });
        }
    }

    public void send(Chunk chunk) {
        dispatch(chunk);
        engine.sender().confirm(chunk);
    }

    private static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        engine.close();
        engine.pipeline().source().close();
        database.close();
        applications.close();
    }
}
