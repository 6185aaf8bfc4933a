package dev.camelia.sync;

import dev.camelia.model.Troubles;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Withheld;
import dev.camelia.state.Workspace;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/** How far what was taken in has come on its way to the index, and what keeps it from getting there. */
final class Standing {
    private final Workspace workspace;
    private final Indices indices;
    private final Sender sender;
    private final Guard guard;
    private final Publishing publishing;
    private final Doubts doubts;
    private volatile Optional<NavigableMap<String, Troubles.Trouble>> storedTroubles = Optional.empty();

    Standing(Workspace workspace, Sending sending) {
        this.workspace = workspace;
        indices = sending.indices();
        sender = sending.sender();
        guard = sending.guard();
        publishing = sending.publishing();
        doubts = sending.doubts();
    }

    /** Whether all of it is searchable, or waits for a person. */
    boolean isAtRest() {
        // The sender and the tasks are asked in their turn to be sure, and first to spare the queries.
        return sender.gates.stream().anyMatch(Gate::isHeld)
                || (sender.hasNothingUnderWay()
                        && publishing.isDone()
                        && isSent()
                        && sender.hasNothingUnderWay()
                        && isLive()
                        && sender.gates.stream().noneMatch(gate -> gate.isBusy(indices.view())));
    }

    boolean isIndexed() {
        return indices.isCurrent(workspace.store().read(tables -> tables.facts().number(Facts.GENERATION)));
    }

    // Each test looks further downstream than the one before, so that work cannot slip past between them.
    boolean isSent() {
        return isIndexed()
                && workspace
                        .store()
                        .read(tables -> !tables.facts().owesMarks()
                                && tables.queue().oldest(workspace.now()).isEmpty());
    }

    /** Whether the units that were due by a moment have been built, judged and sent, whatever has been marked since. */
    boolean isSentUpTo(Instant moment) {
        return isIndexed()
                && sender.gates.stream().noneMatch(gate -> gate.isBusy(indices.view()))
                && workspace
                        .store()
                        .read(tables -> !tables.facts().owesMarks()
                                && tables.queue().oldest(moment).isEmpty()
                                && tables.withheld().groups(Map.of()).stream()
                                        .noneMatch(group -> group.verdict() == Withheld.Verdict.WAITING
                                                && group.oldestDue() <= moment.toEpochMilli())
                                && doubts.areHarmless(tables));
    }

    /** For each target that has one, the last task that was accepted and has not been seen published. */
    Map<Long, Long> lastTasks() {
        Map<Long, Long> tasks = new HashMap<>();
        workspace
                .store()
                .inspect(tables -> indices.view()
                        .all()
                        .forEach(target ->
                                tables.targets().task(target.id()).ifPresent(task -> tasks.put(target.id(), task))));
        return tasks;
    }

    private boolean isLive() {
        return (guard.isSettled() || indices.view().all().isEmpty())
                && publishing.isDone()
                && workspace.store().read(doubts::areHarmless);
    }

    /** Why waiting would not help. */
    Optional<String> obstacle() {
        NavigableMap<String, Troubles.Trouble> troubles = workspace.troubles().all();
        if (workspace.store().read(tables -> tables.facts().has(Facts.PAUSED))) {
            return Optional.of(workspace.store().name() + " is paused, so nothing was sent. Run camelia resume.");
        }
        boolean refused = Stream.of(Sender.ALGOLIA, Publishing.PART, Gate.PART)
                .map(troubles::get)
                .anyMatch(t -> t != null && t.lasting());
        boolean unreadable = troubles.values().stream().anyMatch(Troubles.Trouble::lasting)
                && (troubles.containsKey(Pass.PART)
                        || troubles.containsKey(Sender.BUILDING)
                        || workspace
                                .store()
                                .read(tables -> tables.facts().has(Facts.CATCHING_UP)
                                        || tables.facts().has(Facts.MARKS_OWED)));
        return refused || unreadable ? Optional.of(workspace.troubles().told()) : Optional.empty();
    }

    boolean hasNewTroubles() {
        return !storedTroubles.equals(Optional.of(workspace.troubles().all()));
    }

    /** Keeps what is failing among the holds, where other processes see it. */
    void storeTroubles() {
        NavigableMap<String, Troubles.Trouble> troubles = workspace.troubles().all();
        if (!storedTroubles.equals(Optional.of(troubles))) {
            workspace.store().write(tables -> {
                tables.holds().of(Hold.Kind.FAILING).stream()
                        .map(Holds.Row::hold)
                        .filter(hold -> !troubles.containsKey(hold.scope()))
                        .forEach(tables.holds()::remove);
                troubles.forEach((part, trouble) ->
                        tables.holds().put(Hold.of(Hold.Kind.FAILING, part, "", trouble.problem()), workspace.now()));
            });
            storedTroubles = Optional.of(troubles);
        }
    }
}
