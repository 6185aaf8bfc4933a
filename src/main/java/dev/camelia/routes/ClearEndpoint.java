package dev.camelia.routes;

import dev.camelia.model.BadUsage;
import dev.camelia.model.FileFormat;
import dev.camelia.source.kontent.Clear;
import dev.camelia.source.kontent.KontentFormat;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Requests;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RestController;

/**
 * IndexSync's clear function. A producer writes its blobs again only after a success, so an error must mean that
 * nothing was cleared and nothing will be.
 */
@RestController
public final class ClearEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(ClearEndpoint.class);
    /** Under the 230 s after which Azure ends the function that is calling. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final Duration PAUSE = Duration.ofMillis(25);

    /** In order of how far a clear came. */
    private enum Result {
        REFUSED(503, "was not cleared"),
        STORED(202, "is cleared, though search does not show it yet"),
        SEARCHABLE(200, "is cleared");

        final int status;
        final String words;

        Result(int status, String words) {
            this.status = status;
            this.words = words;
        }
    }

    private final Roster roster;
    private final Fleet fleet;
    private final Database database;
    private final Clock clock;

    public ClearEndpoint(Roster roster, Fleet fleet, Database database, Clock clock) {
        this.roster = roster;
        this.fleet = fleet;
        this.database = database;
        this.clock = clock;
    }

    @RequestMapping(
            path = "/api/kcd-clear-index",
            method = {RequestMethod.GET, RequestMethod.POST})
    public ResponseEntity<byte[]> clear(HttpServletRequest request) throws InterruptedException {
        if (request.getMethod().equals("HEAD")) {
            return ResponseEntity.status(405).header("Allow", "GET, POST").build();
        }
        Call call = new Call(request);
        try {
            boolean test = call.parameter("isTest").equals("enabled");
            List<Pipeline> meant = roster.pipelines().stream()
                    .filter(pipeline ->
                            pipeline.source().files().map(FileFormat::own).orElse(null) instanceof KontentFormat kontent
                                    && kontent.settings().test() == test
                                    && call.knows(kontent.settings().clearKey()))
                    .toList();
            if (meant.isEmpty()) {
                return Call.answer(
                        401,
                        "Give the clear-key of a " + (test ? "test" : "live")
                                + " pipeline as the code parameter or the x-functions-key header.");
            } else if (meant.size() > 1) {
                return Call.answer(
                        409,
                        "Nothing was cleared, since more than one " + (test ? "test" : "live")
                                + " pipeline has this clear-key. Mark the test pipeline with test: true, or give each its own key.");
            }
            return clear(meant.get(0).name(), new Clear(call.parameter("section"), call.parameter("id")));
        } catch (BadUsage e) {
            return Call.answer(400, e.problem().toString());
        }
    }

    private ResponseEntity<byte[]> clear(String pipeline, Clear clear) throws InterruptedException {
        PipelineStore store = database.pipeline(pipeline);
        // The deadline is only for an order that a crash leaves behind.
        long order = store.writeAndGet(
                tables -> tables.errands().order(clear.toJson(), clock.instant().plus(PATIENCE.multipliedBy(2))));
        Runs.Run run;
        boolean undone;
        try {
            long id = new Requests(store, clock).sync();
            fleet.wake(pipeline);
            run = follow(store, id);
        } finally {
            undone = store.writeAndGet(tables -> tables.errands().withdraw(order));
        }
        Result result = undone ? Result.REFUSED : run.state() == Runs.State.DONE ? Result.SEARCHABLE : Result.STORED;
        String message = (clear + " " + result.words + ". " + run.report().error()).strip();
        LOG.info("{}: {}", pipeline, message);
        return Call.answer(result.status, message);
    }

    private static Runs.Run follow(PipelineStore store, long id) throws InterruptedException {
        long started = System.nanoTime();
        while (true) {
            Runs.Run run = store.read(tables -> tables.runs().find(id)).orElseThrow();
            if (run.state().ended() || System.nanoTime() - started > PATIENCE.toNanos()) {
                return run;
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }
}
