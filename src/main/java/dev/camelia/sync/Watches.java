package dev.camelia.sync;

import dev.camelia.model.Lane;
import dev.camelia.model.Marks;
import dev.camelia.model.Source;
import dev.camelia.model.Watch;
import dev.camelia.state.QueueMarks;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Workspace;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/** Looks at a live system for changes, one quick and one slow watch at a time, and keeps their cursors. */
public final class Watches {
    private final Source source;
    private final Workspace workspace;
    private final Indices indices;
    private final ReentrantLock looking = new ReentrantLock(true);
    private final ReentrantLock lookingSlowly = new ReentrantLock(true);
    private final Set<String> marking = ConcurrentHashMap.newKeySet();

    private final Map<String, Backoff> failed = new ConcurrentHashMap<>();

    Watches(Source source, Workspace workspace, Indices indices) {
        this.source = source;
        this.workspace = workspace;
        this.indices = indices;
    }

    public void lookAtAll() {
        source.watches().forEach(this::look);
    }

    /** A comparison's next turn may be hours away, so one that failed does not wait for it. */
    boolean isRetryDue() {
        return failed.values().stream().anyMatch(Backoff::isReady);
    }

    void retry() {
        source.watches().stream()
                .filter(watch -> Stream.ofNullable(failed.get(watch.name())).anyMatch(Backoff::isReady))
                .forEach(this::look);
    }

    public void look(String name) {
        source.watches().stream()
                .filter(watch -> watch.name().equals(name) && watch.isDue())
                .forEach(this::look);
    }

    private void look(Watch watch) {
        String fact = "cursor:" + watch.name();
        String part = "watch " + watch.name();
        ReentrantLock turn = watch.isSlow() ? lookingSlowly : looking;
        turn.lock();
        try {
            Optional<String> before =
                    workspace.store().read(tables -> tables.facts().get(fact));
            QueueMarks queue = new QueueMarks(workspace, Lane.CHANGES, UnitQueue.NO_WAIVER);
            String after = watch.look(before, noting(watch.name(), queue), workspace.tally()::note);
            if (marking.contains(watch.name()) || !before.equals(Optional.of(after))) {
                indices.doubt();
                queue.flush(tables -> tables.facts().set(fact, after));
            }
            failed.remove(watch.name());
            workspace.troubles().clear(part);
        } catch (RuntimeException e) {
            failed.computeIfAbsent(watch.name(), first -> new Backoff(workspace.clock()))
                    .fail();
            workspace.troubles().report(part, e, true);
        } finally {
            marking.remove(watch.name());
            turn.unlock();
            workspace.signal().raise();
        }
    }

    private Marks noting(String watch, Marks queue) {
        return new Marks() {
            @Override
            public void unit(String key) {
                marking.add(watch);
                queue.unit(key);
            }

            @Override
            public void everything() {
                marking.add(watch);
                queue.everything();
            }

            @Override
            public void remapped() {
                marking.add(watch);
                queue.remapped();
            }
        };
    }

    /** Whether some of an event's marks may be in the queue and others not yet. */
    boolean isMarking() {
        return !marking.isEmpty();
    }
}
