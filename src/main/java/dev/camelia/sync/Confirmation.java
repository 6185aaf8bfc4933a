package dev.camelia.sync;

import dev.camelia.model.Lane;
import dev.camelia.model.Problem;
import dev.camelia.model.Report.Figure;
import dev.camelia.model.Tally;
import dev.camelia.model.Text;
import dev.camelia.state.Flights;
import dev.camelia.state.Hold;
import dev.camelia.state.Ledger;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Withheld;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Everything that follows from a chunk's outcomes, to be stored in one transaction. */
final class Confirmation {
    private final Chunk chunk;
    private final List<Ledger.Row> added = new ArrayList<>();
    private final List<Ledger.Row> replaced = new ArrayList<>();
    private final List<Slot> removed = new ArrayList<>();
    private final List<Flights.Sent> unsure = new ArrayList<>();
    private final List<Flights.Sent> doubted = new ArrayList<>();
    private final List<Slot> unparked = new ArrayList<>();
    private final List<Withheld.Row> parked = new ArrayList<>();
    private final List<Hold> lifted = new ArrayList<>();
    private final List<Hold> held = new ArrayList<>();
    private final Set<String> owners = new HashSet<>();
    private final List<UnitQueue.Done> done = new ArrayList<>();
    private final Map<Long, Long> approvedDeletions = new HashMap<>();
    private long sent;
    private long unchanged;

    Confirmation(Chunk chunk) {
        this.chunk = chunk;
        for (UnitDiff diff : chunk.diffs) {
            boolean settled = true;
            for (Step step : diff.steps) {
                note(step, diff);
                settled &= step.isSettled();
            }
            if (settled) {
                finish(diff);
            }
        }
    }

    private void note(Step step, UnitDiff diff) {
        Slot slot = step.row.slot();
        if (step.mayLandLate) {
            doubted.add(step.sent());
        }
        if (step.outcome == Step.Outcome.UNSURE) {
            unsure.add(step.sent());
        } else if (step.outcome == Step.Outcome.REFUSED) {
            Problem problem = new Problem(
                    "Algolia refused record " + Text.quote(slot.objectId()) + " for " + step.target.name() + ": "
                            + step.refusal,
                    "Correct the record or the mapping, or run camelia retry once the cause is gone.");
            diff.hold(new Hold(Hold.Kind.RECORD, diff.marked.unit(), slot.target(), slot.objectId(), problem, 1));
        } else if (step.outcome == Step.Outcome.ACCEPTED && step.isDeletion()) {
            removed.add(slot);
            if (step.approved) {
                approvedDeletions.merge(slot.target(), 1L, Long::sum);
            }
        } else if (step.outcome == Step.Outcome.ACCEPTED) {
            (step.before == Step.Before.NOBODY ? added : replaced).add(step.row);
            sent++;
        }
        if (step.withheld
                && (step.outcome == Step.Outcome.ACCEPTED || (step.isSettled() && step.before == Step.Before.OWN))) {
            unparked.add(slot);
        }
    }

    private void finish(UnitDiff diff) {
        for (Ledger.Row row : diff.adopted) {
            replaced.add(row);
            unparked.add(row.slot());
        }
        unparked.addAll(diff.unparked);
        parked.addAll(diff.parked);
        owners.addAll(diff.owners);
        for (Hold former : diff.formerHolds) {
            if (diff.holds.stream().noneMatch(former::samePlaceAs)) {
                lifted.add(former);
            }
        }
        for (Hold hold : diff.holds) {
            if (!diff.formerHolds.contains(hold)) {
                held.add(hold);
            }
        }
        unchanged += diff.unchanged;
        done.add(new UnitQueue.Done(diff.marked, diff.changesAt));
    }

    /** Two pipelines that found one objectID free have both written it. Whichever confirms last gives way. */
    private void giveWay(Tables tables, Set<String> rivals, Instant now) {
        List<Ledger.Row> written =
                Stream.concat(added.stream(), replaced.stream()).toList();
        Set<Slot> ceded = tables.neighbours(rivals)
                .cede(
                        Stream.concat(written.stream().map(Ledger.Row::slot), removed.stream())
                                .toList(),
                        now);
        List<Ledger.Row> lost =
                written.stream().filter(row -> ceded.contains(row.slot())).toList();
        tables.ledger().remove(lost.stream().map(Ledger.Row::slot).toList());
        lost.forEach(row -> owners.add(row.unit()));
    }

    void store(Tables tables, Pipeline pipeline, Instant now) {
        tables.ledger().add(added, now);
        tables.ledger().replace(replaced, now);
        tables.ledger().remove(removed);
        tables.ledger().distrust(unsure, now);
        if (!pipeline.sharing().rivals().isEmpty()) {
            giveWay(tables, pipeline.sharing().rivals(), now);
        }
        tables.withheld().remove(unparked);
        tables.withheld().put(parked);
        lifted.forEach(tables.holds()::remove);
        held.forEach(hold -> tables.holds().put(hold, now));
        approvedDeletions.forEach(tables.targets()::excuse);
        chunk.tasks.forEach((target, task) -> tables.targets().accepted(target.id(), task, chunk.marked()));
        tables.queue().finish(done, chunk.begun);
        tables.queue().mark(owners, Lane.CHANGES, now, UnitQueue.NO_WAIVER);
        chunk.flight.ifPresent(tables.flights()::remove);
        if (!doubted.isEmpty()) {
            tables.flights()
                    .doubt(
                            tables.flights().add(doubted),
                            now.plus(pipeline.algolia().quietTime()));
        }
    }

    void count(Tally tally) {
        tally.add(Figure.BUILT, done.size());
        tally.add(Figure.SENT, sent);
        tally.add(Figure.DELETED, removed.size());
        tally.add(Figure.UNCHANGED, unchanged);
        tally.add(Figure.REQUESTS, chunk.requests);
        tally.add(Figure.RETRIES, chunk.failure.isPresent() ? 1 : 0);
    }

    List<UnitQueue.Marked> finished() {
        return done.stream().map(UnitQueue.Done::marked).toList();
    }
}
