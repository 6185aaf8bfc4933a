package dev.camelia.sync;

import dev.camelia.model.Json;
import dev.camelia.model.Report;
import dev.camelia.model.Report.Figure;
import dev.camelia.model.Text;
import dev.camelia.state.Runs;
import dev.camelia.state.Runs.State;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the record of runs. One lasts from the first sign of work, or from a request, until the pipeline is at rest or the request is met. */
final class RunLog {
    private static final Logger LOG = LoggerFactory.getLogger(RunLog.class);
    private static final Duration PROGRESS = Duration.ofMillis(500);
    private static final Duration RECOUNT = Duration.ofSeconds(5);
    private static final Duration KEPT = Duration.ofDays(30);

    private final Workspace workspace;
    private final List<Long> open = new ArrayList<>();
    private Optional<Instant> started = Optional.empty();
    private Instant reported = Instant.MIN;
    private Instant counted = Instant.MIN;
    private long total;
    private boolean askedFor;
    private volatile long latestOther;

    RunLog(Workspace workspace) {
        this.workspace = workspace;
        // The work of a run that was cut off goes on in the next one, and whoever follows it is still waiting.
        workspace.store().read(tables -> tables.runs().in(State.RUNNING)).stream()
                .filter(RunLog::isOurs)
                .forEach(this::follow);
    }

    private void follow(Runs.Run run) {
        open.add(run.id());
        askedFor |= run.kind().equals(Requests.SYNC);
    }

    private static boolean isOurs(Runs.Run run) {
        return run.kind().equals(Requests.SYNC) || run.kind().equals(Requests.CHANGES);
    }

    /**
     * Returns whether a sync has been asked for since the last call.
     *
     * @param others told of each new run of another kind, which begins with a round too
     */
    boolean takeRequests(Runnable others) {
        List<Runs.Run> all = workspace.store().read(tables -> tables.runs().in(State.REQUESTED));
        List<Runs.Run> requested = all.stream().filter(RunLog::isOurs).toList();
        long latest = all.stream()
                .filter(run -> !isOurs(run))
                .mapToLong(Runs.Run::id)
                .max()
                .orElse(0);
        if (latest > latestOther) {
            others.run();
            latestOther = latest;
        }
        if (!requested.isEmpty()) {
            workspace
                    .store()
                    .write(tables ->
                            requested.forEach(run -> tables.runs().update(run.id(), State.RUNNING, Report.EMPTY)));
            requested.forEach(this::follow);
        }
        return !requested.isEmpty();
    }

    /** Whether the round that a run of another kind begins with has been asked for. */
    boolean hasNoticed(long run) {
        return run <= latestOther;
    }

    /** Whether a sync is among the runs that are under way. */
    boolean isAskedFor() {
        return askedFor;
    }

    boolean isActive() {
        boolean active = !open.isEmpty() || !workspace.tally().isEmpty();
        if (active && started.isEmpty()) {
            started = Optional.of(workspace.now());
            reported = workspace.now();
        }
        return active;
    }

    void progress(String trouble) {
        Instant now = workspace.now();
        if (Duration.between(reported, now).abs().compareTo(PROGRESS) < 0) {
            return;
        }
        reported = now;
        long built = workspace.tally().report(Duration.ZERO, 0, 0, "").get(Figure.BUILT);
        // Counting a long queue is slow, so between counts the figure is worked out.
        if (total - built < 100_000 || counted.plus(RECOUNT).isBefore(now)) {
            total = built + workspace.store().read(tables -> tables.queue().backlog(now));
            counted = now;
        }
        store(State.RUNNING, workspace.tally().report(elapsed(), total - built, 0, trouble));
    }

    void finish(String error) {
        long held = workspace.store().read(Status::held);
        long waiting = workspace.store().read(tables -> tables.queue().backlog(workspace.now()));
        Report report = workspace.tally().finish(elapsed(), waiting, held, error);
        store(error.isEmpty() ? State.DONE : State.FAILED, report);
        LOG.info(
                "{}: {}{}",
                workspace.store().name(),
                report.summary(),
                report.inputs().isEmpty()
                        ? ""
                        : " (" + Text.some(report.inputs(), report.inputs().size()) + ")");
        report.notes().forEach(note -> LOG.info("{}: {}", workspace.store().name(), note));
        open.clear();
        started = Optional.empty();
        total = 0;
        askedFor = false;
    }

    private void store(State state, Report report) {
        List<Long> ids = new ArrayList<>(open);
        Consumer<Tables> change = tables -> {
            if (ids.isEmpty()) {
                ids.add(tables.runs().add(Requests.CHANGES, state, Json.object(), started.orElseGet(workspace::now)));
            }
            ids.forEach(id -> tables.runs().update(id, state, report));
            if (state.ended() && ids.get(0) % 100 == 0) {
                tables.runs().forgetBefore(workspace.now().minus(KEPT));
            }
        };
        if (state.ended()) {
            workspace.store().write(change);
        } else {
            workspace.store().writeUnsynced(change);
        }
        open.clear();
        open.addAll(ids);
    }

    private Duration elapsed() {
        return started.map(start -> Duration.between(start, workspace.now())).orElse(Duration.ZERO);
    }
}
