package dev.camelia.upkeep;

import static java.util.Objects.requireNonNull;

import dev.camelia.algolia.Application;
import dev.camelia.algolia.Refusal;
import dev.camelia.algolia.RemoteIndex.Entries;
import dev.camelia.algolia.Task;
import dev.camelia.config.IndexingSettings;
import dev.camelia.model.Failure;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Problem;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Workspace;
import dev.camelia.sync.Backoff;
import dev.camelia.sync.Engine;
import dev.camelia.sync.Gate;
import dev.camelia.sync.Indices;
import dev.camelia.sync.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gets a pipeline's indices ready for its records: takes them over, then sends settings, synonyms and rules. Replicas
 * follow beside the records. It is all done again when the source declares something else, and for every sync.
 */
public final class Groundwork implements Gate {

    private static final Duration PROBE = Duration.ofMinutes(1);

    /** @param number of the round of intake that it followed */
    private record Job(List<IndexSpec> indices, long number) {}

    private final Engine engine;
    private final Workspace workspace;
    private final Backoff backoff;
    private final Map<Task, Application> pending = new ConcurrentHashMap<>();
    private volatile List<IndexSpec> admitted = List.of();
    private volatile Job done = new Job(List.of(), 0);
    private volatile boolean concluding;
    private volatile boolean held;

    /** When to try again what Algolia refused for the key or the plan, which can be mended without our knowing. */
    private volatile Optional<Instant> probe = Optional.empty();

    public Groundwork(Engine engine) {
        this.engine = engine;
        workspace = engine.workspace();
        backoff = new Backoff(workspace.clock());
        engine.attach(this);
    }

    @Override
    public boolean admits(Indices.View indices) {
        return indices.specs().equals(admitted);
    }

    @Override
    public boolean isBusy(Indices.View indices) {
        return isOwed(indices) || !pending.isEmpty() || concluding;
    }

    @Override
    public boolean isHeld() {
        return held && done.number() == engine.roundsDone();
    }

    private boolean isOwed(Indices.View indices) {
        return !indices.specs().isEmpty() && !done.equals(new Job(indices.specs(), engine.roundsDone()));
    }

    /** Whether {@link #step} has anything to do. */
    public boolean hasWork() {
        return engine.roundsDone() > 0
                && !engine.isStopping()
                && (held || probe.isPresent() || isBusy(engine.indices().view()));
    }

    public void step() {
        boolean probing = probe.filter(workspace.now()::isAfter).isPresent();
        if (!hasWork()
                || !(probing
                        || held
                        || isOwed(engine.indices().view())
                        || !pending.isEmpty()
                        || (concluding && engine.isBuilt()))
                || !backoff.isReady()
                || workspace.store().read(tables -> tables.facts().has(Facts.PAUSED))) {
            return;
        }
        try {
            Indices.View view = engine.indices().view();
            if (isOwed(view)
                    || probing
                    || (held
                            && workspace
                                    .store()
                                    .read(tables ->
                                            tables.holds().of(Hold.Kind.GAP, 1).isEmpty()))) {
                lay(view, new Job(view.specs(), engine.roundsDone()));
            }
            pending.entrySet()
                    .removeIf(task -> task.getValue()
                            .published(task.getKey().index(), task.getKey().id()));
            if (concluding && engine.isBuilt()) {
                view.all().stream()
                        .map(target -> new Takeover(engine, target))
                        .filter(Takeover::isOpen)
                        .forEach(Takeover::conclude);
                concluding = false;
            }
            backoff.reset();
            workspace.troubles().clear(PART);
        } catch (RuntimeException e) {
            backoff.fail();
            workspace.troubles().report(PART, e, e instanceof Refusal refusal && refusal.lasting());
        }
        if (!isBusy(engine.indices().view())) {
            workspace.signal().raise();
        }
    }

    private void lay(Indices.View view, Job job) {
        List<Hold> waiting = new ArrayList<>();
        for (Target target : view.all()) {
            Takeover takeover = new Takeover(engine, target);
            if (takeover.isOwed()) {
                takeover.run()
                        .ifPresent(problem -> waiting.add(Hold.of(Hold.Kind.TAKEOVER, "", target.name(), problem)));
            }
            if (takeover.isOpen()) {
                concluding = true;
            }
        }
        hold(Hold.Kind.TAKEOVER, waiting);
        if (waiting.isEmpty()) {
            setUp(view);
        }
        probe = probe.filter(workspace.now()::isBefore);
        held = !waiting.isEmpty();
        done = job;
        workspace.signal().raise();
    }

    private void setUp(Indices.View view) {
        IndexingSettings config = engine.pipeline().indexing();
        List<Hold> refused = new CopyOnWriteArrayList<>();
        Setup.idleEntries(config, view.specs())
                .forEach(problem -> refused.add(Hold.of(Hold.Kind.SETTINGS, "", problem.cause(), problem)));
        List<Setup> setups = Setup.of(config, view.specs());
        IdentityHashMap<Setup, List<String>> notes = new IdentityHashMap<>();
        setups.forEach(setup -> notes.put(setup, new ArrayList<>()));
        Consumer<Setup> tune =
                setup -> tune(setup, view.named(setup.index().name()), requireNonNull(notes.get(setup)), refused);
        try {
            SideBySide.forEach(
                    setups.stream().filter(setup -> setup.like().isEmpty()).toList(), tune);
            // An index that starts like another comes after it.
            setups.stream().filter(setup -> setup.like().isPresent()).forEach(tune);
        } finally {
            setups.forEach(setup -> requireNonNull(notes.get(setup)).forEach(workspace.tally()::note));
        }
        admitted = view.specs();
        workspace.signal().raise();
        for (Setup setup : setups) {
            Target target = view.named(setup.index().name());
            Replicas replicas = new Replicas(
                    setup, target.application(), workspace.store(), changesTo(target, workspace.tally()::note));
            attempt(
                    target,
                    Replicas.TOPIC,
                    () -> replicas.sync().forEach(task -> pending.put(task, target.application())),
                    refused);
        }
        hold(Hold.Kind.SETTINGS, refused);
    }

    private void tune(Setup setup, Target target, List<String> notes, List<Hold> refused) {
        Tuning tuning = new Tuning(setup, target, workspace.store(), changesTo(target, notes::add));
        try {
            attempt(target, "starting point", tuning::startLikeItsModel, refused);
            attempt(target, "settings", tuning::applySettings, refused);
            Stream.of(Entries.values())
                    .forEach(kind -> attempt(target, kind.word(), () -> tuning.apply(kind), refused));
        } finally {
            tuning.tasks().forEach(task -> pending.put(task, target.application()));
        }
    }

    private static Changes changesTo(Target target, Consumer<String> notes) {
        return new Changes(target.outlet().isDryRun(), notes);
    }

    /** What Algolia will not take is held, and the records go on without it. */
    private void attempt(Target target, String what, Runnable work, List<Hold> refused) {
        try {
            work.run();
        } catch (Failure e) {
            if (e instanceof Refusal refusal ? !refusal.lasting() : e.getCause() != null) {
                throw e;
            }
            if (e instanceof Refusal refusal && refusal.status() >= 401 && refusal.status() <= 403) {
                probe = Optional.of(workspace.now().plus(PROBE));
            }
            Problem problem = new Problem(
                    "the " + what + " of " + target.name() + " cannot be applied: "
                            + e.problem().cause(),
                    e.problem().remedy());
            refused.add(Hold.of(Hold.Kind.SETTINGS, "", subjectOf(target.name(), what), problem));
        }
    }

    static String subjectOf(String index, String what) {
        return index + " " + what;
    }

    private void hold(Hold.Kind kind, List<Hold> holds) {
        if (!holds.isEmpty()
                || !workspace.store().read(tables -> tables.holds().of(kind, 1)).isEmpty()) {
            workspace.store().write(tables -> tables.holds().set(kind, "", holds, workspace.now()));
        }
    }
}
