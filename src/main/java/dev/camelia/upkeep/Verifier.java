package dev.camelia.upkeep;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.Runs;
import dev.camelia.state.Tables;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Gate;
import dev.camelia.sync.Requests;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out the verify runs that have been asked for. */
public final class Verifier {
    private static final Logger LOG = LoggerFactory.getLogger(Verifier.class);
    private static final Duration PROGRESS = Duration.ofMillis(500);

    private static final String CANCELLED = "the verify was cancelled";

    /** The fact that holds the last run that any process has turned to. */
    private static final String MET = "verify-met";

    private final Engine engine;
    private final Workspace workspace;
    private final Gate groundwork;
    private final boolean sending;
    private Instant reported = Instant.MIN;
    private long met;
    private long cancelled;

    /** @param sending whether this process also sends for the pipeline */
    public Verifier(Engine engine, Gate groundwork, boolean sending) {
        this.groundwork = groundwork;
        this.engine = engine;
        this.sending = sending;
        workspace = engine.workspace();
        // Whoever stopped a repair does not expect the next sync to go on deleting.
        Predicate<Runs.Run> cutOff = run -> run.state() == Runs.State.RUNNING || run.id() == met;
        met = workspace.store().read(tables -> tables.facts().number(MET));
        end(workspace.store(), cutOff, "the verify was cut off, and is not resumed. Verify again.");
    }

    /** Ends the runs that wait or are under way, in whichever process, and returns how many they were. */
    public static int cancel(PipelineStore store) {
        return end(store, run -> true, CANCELLED);
    }

    private static int end(PipelineStore store, Predicate<Runs.Run> chosen, String why) {
        Function<Tables, List<Runs.Run>> open = tables ->
                tables.runs().open(Requests.VERIFY).stream().filter(chosen).toList();
        return store.read(open).isEmpty()
                ? 0
                : store.writeAndGet(tables -> {
                    List<Runs.Run> runs = open.apply(tables);
                    runs.forEach(run -> tables.runs().update(run.id(), Runs.State.FAILED, Report.EMPTY.failed(why)));
                    return runs.size();
                });
    }

    /** The oldest run that is waiting. */
    public Optional<Runs.Run> next() {
        return workspace.store().read(tables -> tables.runs().open(Requests.VERIFY)).stream()
                .filter(run -> sending || !run.request().path(Requests.REPAIR).asBoolean())
                .findFirst();
    }

    /** Whether the mirror is whole, and a repair would not race the first contact with an index. */
    private boolean isReady(Runs.Run run) {
        return (sending ? engine.isTakenInFor(run) : engine.isTakenIn())
                && !engine.isStopping()
                && (workspace.troubles().lasting().isPresent()
                        || workspace
                                .store()
                                .read(tables -> !tables.facts().has(Facts.CATCHING_UP)
                                        && (!sending
                                                || tables.facts().has(Facts.PAUSED)
                                                || groundwork.isHeld()
                                                || (engine.isIndexed()
                                                        && !groundwork.isBusy(
                                                                engine.indices().view())))));
    }

    /** Does nothing while the pipeline is not ready, and the run stays next. */
    public void verify(Runs.Run run) {
        if (met != run.id()) {
            workspace.store().write(tables -> tables.facts().set(MET, run.id()));
            met = run.id();
        }
        if (!isReady(run)) {
            return;
        }
        Instant begun = workspace.now();
        boolean repair = run.request().path(Requests.REPAIR).asBoolean();
        Report report;
        try {
            Optional<Problem> trouble = workspace.troubles().lasting();
            if (trouble.isPresent()) {
                throw new Failure(trouble.get(), null);
            }
            boolean flowing =
                    sending && !workspace.store().read(tables -> tables.facts().has(Facts.PAUSED));
            Verification verification =
                    new Verification(engine, flowing, repair, progress -> progress(run, progress, begun));
            reported = Instant.MIN;
            progress(run, verification, begun);
            Map<String, Differences> found = verification.run();
            report = conclude(run, found, repair, reportOf(verification, begun, ""));
        } catch (RuntimeException e) {
            report = Report.EMPTY.failed(Failure.problemOf(e).toString());
            LOG.warn("{}: verify failed: {}", workspace.store().name(), report.error());
        }
        update(run, report.error().isEmpty() ? Runs.State.DONE : Runs.State.FAILED, report);
    }

    /** Returns false, and changes nothing, if the run has been ended from outside. */
    private boolean update(Runs.Run run, Runs.State state, Report report) {
        return workspace.store().writeAndGet(tables -> {
            boolean open = tables.runs()
                    .find(run.id())
                    .filter(now -> !now.state().ended())
                    .isPresent();
            if (open) {
                tables.runs().update(run.id(), state, report);
            }
            return open;
        });
    }

    private Report conclude(Runs.Run run, Map<String, Differences> found, boolean repair, Report report) {
        long total = found.values().stream().mapToLong(Differences::total).sum();
        ObjectNode details = Json.object().put("differences", total);
        ObjectNode indices = details.putObject("indices");
        found.forEach((index, differences) -> indices.set(index, differences.toJson()));
        if (repair) {
            engine.indices().view().all().forEach(target -> new Takeover(engine, target).noteForeign(0));
        }
        // Nobody is there to read the result of a scheduled run, so it is held.
        boolean unattended = run.request().path(Requests.SCHEDULED).asBoolean();
        if (unattended || repair || total == 0) {
            Problem problem = new Problem(
                    "verify found " + Text.count(total, "missing, stale or surplus record"),
                    "See them with camelia verify, and mend them with --repair.");
            List<Hold> holds =
                    repair || total == 0 ? List.of() : List.of(new Hold(Hold.Kind.DRIFT, "", 0, "", problem, total));
            workspace.store().write(tables -> tables.holds().set(Hold.Kind.DRIFT, "", holds, workspace.now()));
        }
        LOG.info("{}: verify found {}", workspace.store().name(), Text.count(total, "difference"));
        return report.with(details);
    }

    private synchronized void progress(Runs.Run run, Verification verification, Instant begun) {
        if (reported.plus(PROGRESS).isBefore(workspace.now())) {
            reported = workspace.now();
            if (!update(run, Runs.State.RUNNING, reportOf(verification, begun, "verifying"))) {
                cancelled = run.id();
            }
        }
        if (cancelled == run.id()) {
            throw new Failure(CANCELLED, "");
        }
    }

    private Report reportOf(Verification verification, Instant begun, String phase) {
        return Report.of(
                Map.of(Report.Figure.READ, verification.seen(), Report.Figure.BUILT, verification.built()),
                Duration.between(begun, workspace.now()),
                phase,
                verification.checkedOnlyPresence()
                        ? List.of(
                                "only the presence of records was checked, since a transformation may change any field;"
                                        + " name those that it changes under transformed, and the others are compared")
                        : List.of());
    }
}
