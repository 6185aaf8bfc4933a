package dev.camelia.reindex;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Answer;
import dev.camelia.algolia.RemoteIndex;
import dev.camelia.algolia.Task;
import dev.camelia.algolia.Write;
import dev.camelia.config.GuardSettings;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.state.Flights;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Ledger;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.sync.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps that put loaded temporary indices live. From {@link #freeze} to {@link #switchLedgers} nothing is sent. */
record Swap(Job job) {
    private static final int PAGE = 500;
    private static final int MOST_MISCOUNTS = 5;
    private static final Duration RECOUNT = Duration.ofSeconds(2);

    /** Whether a pass, or a deletion or loss that the guard has yet to judge, is on its way, which the swap must not overtake. */
    boolean isGuarded() {
        return job.store()
                .read(tables -> tables.facts().owesMarks()
                        || tables.queue().head(Lane.BULK).isPresent()
                        || tables.withheld().any());
    }

    /** The configuration may have changed since the reindex began, and another pipeline may only now have started. */
    void requireSoleWriter() {
        for (Target live : job.swapped()) {
            if (job.isShared(live)) {
                throw new Job.Abandonment(
                        live.name() + " has gained another writer, whose changes a swap would lose",
                        "Reindex again, which is then done in place.");
            }
        }
    }

    /** Holds the swap if it would take many records away, and returns whether it may go ahead. */
    boolean passesGuard() {
        GuardSettings guard = job.engine().pipeline().guard();
        List<Holds.Row> earlier = job.store().read(tables -> tables.holds().of(Hold.Kind.SWAP));
        List<Hold> holds = new ArrayList<>();
        boolean passes = true;
        for (Target live : job.swapped()) {
            long before = live.remote().count();
            long after = job.store()
                    .read(tables -> tables.targets().records(Job.shadow(live).id())
                            + heldIn(live, tables).size());
            long lost = before - after;
            Optional<Hold> approved = earlier.stream()
                    .filter(row -> row.decision() == Holds.Decision.APPROVED
                            && row.hold().subject().equals(live.name()))
                    .map(Holds.Row::hold)
                    .filter(hold -> lost <= hold.records() + guard.records())
                    .findFirst();
            if (approved.isPresent()) {
                holds.add(approved.get());
            } else if (guard.shrinksTooMuch(lost, before) || (after == 0 && before > 0)) {
                passes = false;
                Problem problem = new Problem(
                        "the rebuilt " + live.name() + " has " + Text.count(after, "record") + ", and the live one "
                                + Text.number(before),
                        "If that is right, run camelia approve. If not, correct the source or run camelia reindex --cancel.");
                holds.add(new Hold(Hold.Kind.SWAP, "", 0, live.name(), problem, lost));
            }
        }
        job.store()
                .write(tables -> tables.holds()
                        .set(Hold.Kind.SWAP, "", holds, job.workspace().now()));
        return passes;
    }

    /** The sender is shut and idle, and all that it sent is published. */
    boolean freeze() throws InterruptedException {
        for (Target live : job.swapped()) {
            List<Ledger.Row> held = job.store().read(tables -> heldIn(live, tables));
            for (int from = 0; from < held.size(); from += PAGE) {
                carryOver(live, held.subList(from, Math.min(held.size(), from + PAGE)));
            }
            job.copySetup(live);
        }
        return job.advance(Step.COUNT);
    }

    /** The live records of held units that the temporary index lacks. One that we never wrote is known by its id. */
    private static List<Ledger.Row> heldIn(Target live, Tables tables) {
        long shadow = Job.shadow(live).id();
        List<Hold> holds = tables.holds().of(Hold.Kind.RECORD).stream()
                .map(Holds.Row::hold)
                .toList();
        Map<Slot, Ledger.Row> rows = new LinkedHashMap<>();
        for (Hold hold : holds) {
            if (hold.target() == 0 || hold.target() == live.id()) {
                Slot slot = new Slot(live.id(), hold.subject().isEmpty() ? hold.scope() : hold.subject());
                rows.put(slot, new Ledger.Row(slot, hold.scope(), null, new java.util.BitSet()));
            }
        }
        tables.ledger().ofUnits(holds.stream().map(Hold::scope).distinct().toList()).stream()
                .filter(row -> row.slot().target() == live.id())
                .forEach(row -> rows.put(row.slot(), row));
        tables
                .ledger()
                .at(rows.keySet().stream()
                        .map(slot -> new Slot(shadow, slot.objectId()))
                        .toList())
                .values()
                .stream()
                .filter(row -> row.hash() != null)
                .forEach(row -> rows.remove(new Slot(live.id(), row.slot().objectId())));
        return List.copyOf(rows.values());
    }

    /** A held record keeps its live version. It stays distrusted, so its unit's next build writes or deletes it. */
    private void carryOver(Target live, List<Ledger.Row> rows) throws InterruptedException {
        Target shadow = Job.shadow(live);
        Map<String, ObjectNode> records = live.application()
                .read(
                        live.name(),
                        rows.stream().map(row -> row.slot().objectId()).toList());
        List<Flights.Sent> carried = rows.stream()
                .filter(row -> records.containsKey(row.slot().objectId()))
                .map(row ->
                        new Flights.Sent(new Slot(shadow.id(), row.slot().objectId()), row.unit(), Optional.empty()))
                .toList();
        job.store()
                .write(tables ->
                        tables.ledger().distrust(carried, job.workspace().now()));
        List<Write> writes = records.entrySet().stream()
                .map(record ->
                        new Write(Write.Action.REPLACE, shadow.name(), record.getKey(), Json.bytes(record.getValue())))
                .toList();
        for (List<Write> batch :
                Write.inBatches(writes, live.application().settings().bytesABatch())) {
            Answer answer = shadow.outlet().write(batch, Lane.CHANGES);
            if (answer instanceof Answer.Refused refused) {
                throw new Job.Abandonment(
                        "a held record cannot be copied from " + live.name() + ": " + refused.message(),
                        "Correct what is held, and reindex again.");
            } else if (answer instanceof Answer.Accepted accepted && !accepted.mayLandLate()) {
                accepted.tasks().forEach((index, task) -> job.plan().await(live, new Task(index, task)));
            } else {
                job.plan().quietAt =
                        job.now() + live.application().settings().quietTime().toMillis();
                throw new Failure("held records could not be copied to " + shadow.name(), "It is tried again.");
            }
        }
    }

    boolean count() {
        Plan plan = job.plan();
        for (Target live : job.swapped()) {
            long expected = job.store()
                    .read(tables -> tables.targets().records(Job.shadow(live).id()));
            long found = Job.temporary(live).count();
            if (found != expected) {
                if (++plan.miscounts >= MOST_MISCOUNTS) {
                    throw new Job.Abandonment(
                            live.spec().temporaryName() + " has " + Text.count(found, "record") + " and should have "
                                    + Text.number(expected),
                            "See whether something else writes to it or a transformation drops records; --in-place needs no count.");
                }
                // A processed push is not known to be searchable yet, so the count is given time.
                plan.quietAt = job.now() + (RECOUNT.toMillis() << plan.miscounts);
                return job.advance(Step.FREEZE);
            }
            plan.expected.put(live.name(), expected);
        }
        return job.advance(Step.MOVE);
    }

    /** A move is repeated only while the temporary index is still whole: one that was recreated must never go live. */
    boolean move() {
        for (Target live : job.swapped()) {
            RemoteIndex temporary = Job.temporary(live);
            if (temporary.count() == expectedOf(live) && temporary.settings().isPresent()) {
                job.plan().await(live, temporary.moveTo(live.name()));
            }
        }
        return job.advance(Step.SWITCH);
    }

    private long expectedOf(Target live) {
        return job.plan().expected.getOrDefault(live.name(), -1L);
    }

    boolean switchLedgers() {
        Plan plan = job.plan();
        List<Target> swapped =
                job.swapped().stream().filter(live -> live.shadow().isPresent()).toList();
        // The task of a move is asked for under a name that the move removes, so the index itself must show it.
        List<Target> unmoved = swapped.stream()
                .filter(live -> expectedOf(live) > 0 && Job.temporary(live).count() == expectedOf(live))
                .toList();
        if (!unmoved.isEmpty() && plan.error.isEmpty()) {
            return false;
        }
        if (!unmoved.isEmpty() && unmoved.size() == swapped.size()) {
            return job.advance(Step.ABANDON);
        }
        boolean sound = true;
        for (Target live : swapped) {
            long found = live.remote().count();
            if (found != expectedOf(live) || unmoved.contains(live)) {
                // Nothing is known of this index now, so all of it is written again.
                plan.notes.add("the swap left " + live.name() + " with " + Text.count(found, "record") + " where "
                        + Text.number(expectedOf(live)) + " were loaded, so it was rebuilt in place");
                plan.inPlace.add(live.name());
                sound = false;
            }
        }
        if (!sound) {
            plan.swapped.clear();
        }
        job.advance(sound ? Step.SWEEP : Step.MARK, tables -> {
            swapped.forEach(live ->
                    tables.swaps().promote(live.id(), Job.shadow(live).id(), Job.application(live), live.name()));
            tables.holds().clear(Hold.Kind.SWAP, "");
        });
        job.engine().indices().reopen();
        return true;
    }
}
