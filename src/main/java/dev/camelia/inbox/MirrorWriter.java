package dev.camelia.inbox;

import dev.camelia.config.GuardSettings;
import dev.camelia.inbox.Statement.Touched;
import dev.camelia.model.Entry;
import dev.camelia.model.Failure;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Lane;
import dev.camelia.state.Containers;
import dev.camelia.state.Database;
import dev.camelia.state.Entries;
import dev.camelia.state.Facts;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.LostBody;
import dev.camelia.state.PipelineStore;
import dev.camelia.state.QueueMarks;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Workspace;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Changes the mirror by whole generations. One is staged unseen in short transactions, made current by one small
 * commit, and then spread: its units are marked and the old versions deleted. After a crash {@link #recover} takes
 * back the first step or finishes the last.
 */
final class MirrorWriter {
    private static final int PAGE = 2000;
    /** Fewer changes than this are always marked one by one. */
    private static final int MANY = 10_000;

    private record Changed(Entries.Page old, Entries.Page added) {}

    private final Workspace workspace;
    private final PipelineStore store;
    private final FileFormat format;
    private final ContainerGuard guard;

    /** Whether the state may have files that nothing uses. */
    private boolean unswept = true;

    MirrorWriter(Workspace workspace, FileFormat format, GuardSettings guard) {
        this.workspace = workspace;
        this.format = format;
        this.guard = new ContainerGuard(guard);
        store = workspace.store();
    }

    /** Stages an input, and returns the changes that make it current, for {@link #commit}. */
    Consumer<Tables> stage(Statement statement, String location) {
        return stage(statement, location, UnitQueue.NO_WAIVER);
    }

    /** @param waiver for the units that this input changes, and for no others */
    Consumer<Tables> stage(Statement statement, String location, int waiver) {
        long generation = begin();
        Merge merge = new Merge(workspace, format, statement, generation);
        long changed;
        try {
            changed = merge.run();
            // The commit would wait behind a large spool that the system has begun to write out.
            statement.spool.close();
        } catch (IOException e) {
            throw noRoom(workspace, e);
        }
        Map<String, Hold> held = new HashMap<>();
        for (Touched container : statement.touched) {
            Optional<Hold> hold = guard.judge(statement, container);
            hold.ifPresent(removal -> held.put(removal.scope(), removal));
            if (hold.isEmpty() && container.lacking > 0) {
                retireRemovals(container.container.id(), generation, generation);
                changed += container.lacking;
            }
        }
        long differences = changed;
        boolean first = merge.mirrorWasEmpty();
        // Entries are counted with the staged ones, so a third of them is half of what there was.
        boolean most = first
                ? changed > 0
                : changed > MANY && store.read(tables -> tables.entries().count(3 * differences)) < 3 * differences;
        return tables -> {
            makeCurrent(tables, generation, waiver);
            if (most && waiver == UnitQueue.NO_WAIVER) {
                owePassInstead(tables);
            }
            for (Touched container : statement.touched) {
                long id = container.container.id();
                String name = container.container.name();
                tables.containers().touched(id, location);
                if (container.isWhole()) {
                    tables.containers().replaced(id, statement.asOf, statement.input);
                    tables.removals().forgetBefore(id, generation);
                    tables.holds()
                            .set(
                                    Hold.Kind.REMOVAL,
                                    name,
                                    Stream.ofNullable(held.get(name)).toList(),
                                    workspace.now());
                }
            }
            ContainerGuard.holdRows(tables.holds(), statement, location + "/" + statement.input, workspace.now());
        };
    }

    void commit(Consumer<Tables> changes) {
        store.write(changes);
        recover();
    }

    /** Carries out the removals that an operator has approved. */
    void approve(Hold removal) {
        long generation = begin();
        for (Containers.Container container :
                store.read(tables -> tables.containers().all())) {
            if (container.name().equals(removal.scope())) {
                retireRemovals(
                        container.id(), store.read(tables -> tables.removals().latest(container.id())), generation);
            }
        }
        commit(tables -> {
            makeCurrent(tables, generation, UnitQueue.MAY_DELETE | UnitQueue.MAY_DROP_FIELDS);
            tables.holds().remove(removal);
        });
    }

    /** Leaves no generation half done. */
    void recover() {
        if (store.read(tables -> tables.facts().has(Facts.MARKS_OWED))) {
            spread();
        } else if (store.read(tables -> tables.facts().has(Facts.STAGED_AFTER))) {
            takeBack();
        }
        unswept = unswept && !store.sweepBodyFolder();
    }

    /** Each input does a share of this work that follows its own size, so that a small one never waits long. */
    private void shrinkFiles(long steps) {
        for (long left = steps;
                left > 0 && store.read(tables -> tables.bodyFiles().anyWasteful());
                left--) {
            try {
                store.writeBulk(tables -> tables.bodyFiles().shrink());
            } catch (LostBody e) {
                // The build that needs it reports it. The file stays until its entries have been replaced.
                return;
            }
            unswept = true;
        }
    }

    private long begin() {
        recover();
        store.writeUnsynced(tables ->
                tables.facts().set(Facts.STAGED_AFTER, tables.entries().lastId()));
        return store.read(tables -> tables.facts().number(Facts.GENERATION)) + 1;
    }

    private static void makeCurrent(Tables tables, long generation, int waiver) {
        tables.facts().set(Facts.GENERATION, generation);
        tables.facts().set(Facts.MARKS_OWED, waiver);
    }

    private void retireRemovals(long container, long listedIn, long generation) {
        for (long after = 0; after >= 0; ) {
            long from = after;
            after = store.writeBulkAndGet(tables -> {
                List<Long> ids = tables.removals().page(container, listedIn, from, PAGE);
                tables.entries().retire(ids, generation);
                return ids.size() < PAGE ? -1 : ids.get(PAGE - 1);
            });
        }
    }

    private void spread() {
        long pages = 1;
        while (spreadPage()) {
            pages++;
        }
        shrinkFiles(2 * pages);
    }

    /** Returns whether there is more. */
    private boolean spreadPage() {
        int waiver = (int) (long) store.read(tables -> tables.facts().number(Facts.MARKS_OWED));
        boolean passIsOwed = waiver < 0;
        QueueMarks marks = new QueueMarks(workspace, Lane.CHANGES, Math.max(0, waiver));
        Changed changed;
        try {
            changed = store.read(tables -> passIsOwed
                    ? new Changed(tables.entries().retiredIds(PAGE), Entries.Page.NONE)
                    : mark(tables, marks));
        } catch (LostBody e) {
            // Which units an old version concerned cannot be told, and its successor is what mends the loss.
            store.write(MirrorWriter::owePassInstead);
            return true;
        }
        boolean last = changed.old().isLast() && changed.added().isLast();
        List<Long> added = changed.added().ids();
        marks.flushUnsynced(tables -> {
            tables.entries().delete(changed.old().ids());
            if (last) {
                finish(tables);
            } else if (!added.isEmpty()) {
                tables.facts().set(Facts.STAGED_AFTER, added.get(added.size() - 1));
            }
        });
        return !last;
    }

    private Changed mark(Tables tables, QueueMarks marks) {
        Entries.Page old = tables.entries().retired(PAGE);
        Entries.Page added = tables.entries().addedAfter(tables.facts().number(Facts.STAGED_AFTER), PAGE);
        List<Entry> changed =
                Stream.concat(old.entries().stream(), added.entries().stream()).toList();
        if (!changed.isEmpty()) {
            format.affected(changed, tables.mirror(), marks);
        }
        return new Changed(old, added);
    }

    private static void owePassInstead(Tables tables) {
        tables.facts().owePass(UnitQueue.NO_WAIVER);
        tables.facts().set(Facts.MARKS_OWED, -1);
    }

    private static void finish(Tables tables) {
        tables.facts().clear(Facts.MARKS_OWED);
        tables.facts().clear(Facts.STAGED_AFTER);
        // Deltas may have brought back, or removed, everything that was waiting.
        for (Holds.Row row : tables.holds().of(Hold.Kind.REMOVAL)) {
            if (tables.containers().all().stream()
                    .noneMatch(container -> container.name().equals(row.hold().scope())
                            && tables.removals().latest(container.id()) > 0)) {
                tables.holds().remove(row.hold());
            }
        }
    }

    private void takeBack() {
        for (boolean more = true; more; ) {
            more = store.writeBulkAndGet(tables -> {
                List<Long> staged = tables.entries().idsAfter(tables.facts().number(Facts.STAGED_AFTER), PAGE);
                tables.entries().delete(staged);
                if (tables.entries().revive(PAGE) || !staged.isEmpty()) {
                    return true;
                }
                tables.removals().forgetAfter(tables.facts().number(Facts.GENERATION));
                tables.facts().clear(Facts.STAGED_AFTER);
                return false;
            });
        }
        shrinkFiles(1);
    }

    static Failure noRoom(Workspace workspace, IOException reason) {
        return Database.noRoom(workspace.store().scratch(), reason);
    }
}
