package dev.camelia.sync;

import dev.camelia.algolia.Refusal;
import dev.camelia.model.Lane;
import dev.camelia.state.Targets;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Follows accepted batches until they are searchable. An index's tasks finish in order, so one question covers many. */
final class Publishing {
    static final String PART = "waiting for tasks";

    /** Algolia slows writes down beyond this many pending ones. */
    private static final int MAX_PENDING = 100;

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(20);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);

    /** When the oldest change in a task was marked. */
    private record Origin(Instant marked, Lane lane) {}

    private final class Pending {
        final Target target;
        final TreeMap<Long, Origin> tasks = new TreeMap<>();
        Instant since = workspace.now();
        Instant asked = Instant.EPOCH;

        Pending(Target target) {
            this.target = target;
        }
    }

    private final Workspace workspace;
    private final Backoff backoff;
    private final Map<Long, Pending> pending = new HashMap<>();
    private final Map<Long, Long> lastPublished = new HashMap<>();
    private final Set<Long> resumed = new HashSet<>();

    Publishing(Workspace workspace) {
        this.workspace = workspace;
        backoff = new Backoff(workspace.clock());
    }

    synchronized void expect(Target target, long task, Instant marked, Lane lane) {
        Pending waiting = pending.computeIfAbsent(target.id(), id -> new Pending(target));
        waiting.tasks.putIfAbsent(task, new Origin(marked, lane));
        waiting.since = workspace.now();
    }

    synchronized boolean isBehind(Lane lane) {
        int most = lane == Lane.BULK ? MAX_PENDING * 2 / 3 : MAX_PENDING;
        return pending.values().stream().anyMatch(waiting -> waiting.tasks.size() >= most);
    }

    synchronized boolean isDone() {
        return pending.isEmpty();
    }

    /** @param tasks by target */
    synchronized boolean hasPublished(Map<Long, Long> tasks) {
        return tasks.entrySet().stream()
                .allMatch(task -> lastPublished.getOrDefault(task.getKey(), Long.MIN_VALUE) >= task.getValue());
    }

    /** Asks about each index whose turn it is. The longer a task takes, the less often. */
    void review(Indices.View indices) {
        resume(indices);
        if (!backoff.isReady()) {
            return;
        }
        try {
            for (Map.Entry<Target, List<Long>> questions : questions()) {
                Target target = questions.getKey();
                questions.getValue().stream()
                        .filter(task -> target.application().published(target.name(), task))
                        .findFirst()
                        .ifPresent(task -> published(target, task));
            }
            backoff.reset();
            workspace.troubles().clear(PART);
        } catch (Refusal refusal) {
            backoff.fail();
            workspace.troubles().report(PART, refusal, refusal.lasting());
        }
    }

    /** Takes up the tasks that an earlier process left unconfirmed. */
    private void resume(Indices.View indices) {
        if (!resumed.containsAll(indices.byId().keySet())) {
            for (Targets.Row row :
                    workspace.store().read(tables -> tables.targets().all())) {
                Target target = indices.byId().get(row.id());
                if (target != null && resumed.add(row.id())) {
                    row.task()
                            .ifPresent(task -> expect(
                                    target,
                                    task,
                                    workspace
                                            .store()
                                            .read(tables -> tables.targets().unpublishedSince(row.id()))
                                            .orElseGet(workspace::now),
                                    Lane.BULK));
                }
            }
        }
    }

    private synchronized List<Map.Entry<Target, List<Long>>> questions() {
        Instant now = workspace.now();
        List<Map.Entry<Target, List<Long>>> questions = new ArrayList<>();
        for (Pending waiting : pending.values()) {
            Duration quarter = Duration.between(waiting.since, now).dividedBy(4);
            if (!now.isAfter(waiting.asked)
                    || !waiting.asked
                            .plus(Collections.min(List.of(quarter, LONGEST_PAUSE)))
                            .isAfter(now)) {
                waiting.asked = now;
                List<Long> tasks = List.copyOf(waiting.tasks.keySet());
                // Under steady writing the newest task is never the one that is done.
                questions.add(Map.entry(
                        waiting.target,
                        tasks.size() < MAX_PENDING / 4
                                ? List.of(waiting.tasks.lastKey())
                                : List.of(tasks.get(tasks.size() / 2))));
            }
        }
        return questions;
    }

    private void published(Target target, long task) {
        Instant rest = oldestAfter(target, task);
        workspace.store().writeUnsynced(tables -> tables.targets().published(target.id(), task, rest));
        synchronized (this) {
            lastPublished.put(target.id(), task);
            pending.computeIfPresent(target.id(), (id, waiting) -> {
                Map<Long, Origin> done = waiting.tasks.headMap(task, true);
                done.values().stream()
                        .filter(origin -> origin.lane() == Lane.CHANGES)
                        .forEach(origin ->
                                workspace.tally().searchableAfter(Duration.between(origin.marked(), workspace.now())));
                done.clear();
                return waiting.tasks.isEmpty() ? null : waiting;
            });
        }
        workspace.signal().raise();
    }

    private synchronized Instant oldestAfter(Target target, long task) {
        return Stream.ofNullable(pending.get(target.id()))
                .flatMap(waiting -> waiting.tasks.tailMap(task, false).values().stream())
                .map(Origin::marked)
                .min(Comparator.naturalOrder())
                .orElseGet(workspace::now);
    }

    /** How soon {@link #review} is worth calling again. */
    synchronized Optional<Duration> pause() {
        return pending.isEmpty() ? Optional.empty() : Optional.of(SHORTEST_PAUSE);
    }
}
