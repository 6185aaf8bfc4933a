package dev.camelia.reindex;

import dev.camelia.algolia.RemoteIndex;
import dev.camelia.algolia.Task;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Lane;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.state.Hold;
import dev.camelia.state.Ledger;
import dev.camelia.state.Slot;
import dev.camelia.state.UnitQueue;
import dev.camelia.sync.Sharing;
import dev.camelia.sync.Target;
import dev.camelia.upkeep.Surplus;
import dev.camelia.upkeep.Takeover;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The steps before and after the swap. The loading itself is the sender's bulk lane: a pass marks every unit, and
 * each record goes to the temporary index and, if it differs, to the live one. Each step returns whether it is done,
 * and can be repeated.
 */
record Rebuild(Job job) {
    private static final int PAGE = 10_000;

    boolean clear() {
        for (Target live : job.swapped()) {
            String temporary = live.spec().temporaryName();
            if (job.isTaken(live, temporary)) {
                throw new Job.Abandonment(
                        temporary + " is an index that a pipeline fills, so it cannot be a temporary one",
                        "Rename it, or use --in-place.");
            }
        }
        job.plan().borrowed = List.copyOf(job.plan().swapped);
        job.plan().temporaries =
                job.swapped().stream().map(Rebuild::temporaryOf).toList();
        job.swapped().forEach(live -> job.plan().await(live, Job.temporary(live).delete()));
        return job.advance(Step.COPY);
    }

    private static Plan.Temporary temporaryOf(Target live) {
        return new Plan.Temporary(Job.application(live), live.spec().temporaryName());
    }

    boolean copy() {
        // A deletion of the temporary index that landed late would take loaded records with it.
        if (job.now() < job.plan().quietAt) {
            return false;
        }
        job.swapped().forEach(job::copySetup);
        return job.advance(Step.MARK);
    }

    boolean mark() {
        job.store()
                .write(tables -> job.swapped()
                        .forEach(live -> tables.swaps()
                                .openShadow(
                                        live.id(),
                                        Job.application(live),
                                        live.spec().temporaryName())));
        job.engine().indices().reopen();
        job.inPlace().forEach(this::distrust);
        return job.advance(Step.LOAD, tables -> tables.facts().owePass(UnitQueue.NO_WAIVER));
    }

    private void distrust(Target target) {
        for (List<Ledger.Row> page = rowsAfter(target, "");
                !page.isEmpty();
                page = rowsAfter(target, page.get(page.size() - 1).slot().objectId())) {
            List<Slot> slots = page.stream().map(Ledger.Row::slot).toList();
            job.store().write(tables -> tables.ledger().forgetHashes(slots));
        }
    }

    private List<Ledger.Row> rowsAfter(Target target, String objectId) {
        return job.store().read(tables -> tables.ledger().after(target.id(), objectId, PAGE));
    }

    boolean load() {
        if (job.store()
                .read(tables -> tables.facts().owesMarks()
                        || tables.queue().head(Lane.BULK).isPresent())) {
            return false;
        }
        job.plan().loadedBy = job.now();
        return job.advance(Step.CATCH_UP);
    }

    /** A unit that changed during the load left the bulk lane, and may not have been built yet. */
    boolean catchUp() {
        if (job.store()
                .read(tables -> tables.queue().oldest(Instant.ofEpochMilli(job.plan().loadedBy)))
                .isPresent()) {
            return false;
        }
        for (Target live : job.swapped()) {
            Target shadow = Job.shadow(live);
            job.store()
                    .read(tables -> tables.targets().task(shadow.id()))
                    .ifPresent(task -> job.plan().await(live, new Task(shadow.name(), task)));
        }
        return job.advance(job.swapped().isEmpty() ? Step.SWEEP : Step.KEEP);
    }

    boolean keep() {
        for (Target live : job.plan().keepPrevious ? job.swapped() : List.<Target>of()) {
            if (live.remote().settings().isPresent()) {
                job.plan().await(live, live.remote().copyTo(Job.previous(live).name()));
                job.plan()
                        .notes
                        .add("the previous records of " + live.name() + " are in "
                                + Job.previous(live).name());
            }
        }
        return job.advance(Step.FREEZE);
    }

    /** What a swap does by itself: records that nobody wrote go, under the guard. */
    boolean sweep() {
        Sharing sharing = job.engine().pipeline().sharing();
        Instant due = job.workspace().now();
        job.engine().asOneEvent(() -> {
            for (Target target : sharing.isPartial() ? List.<Target>of() : job.inPlace()) {
                target.remote().browse(IndexRecord.OBJECT_ID, page -> {
                    Set<Slot> slots = page.stream()
                            .map(record -> new Slot(
                                    target.id(),
                                    record.path(IndexRecord.OBJECT_ID).asText()))
                            .collect(Collectors.toCollection(HashSet::new));
                    job.store().read(tables -> tables.ledger().at(slots)).values().stream()
                            .filter(row -> !row.unit().equals(Ledger.UNOWNED))
                            .forEach(row -> slots.remove(row.slot()));
                    if (!slots.isEmpty()) {
                        job.engine()
                                .amend(tables -> Surplus.remove(
                                        tables,
                                        target,
                                        slots.stream().map(Slot::objectId).toList(),
                                        sharing,
                                        due));
                    }
                });
            }
            return true;
        });
        job.targets(job.plan().indices()).forEach(target -> new Takeover(job.engine(), target).noteForeign(0));
        dropDeparted();
        return job.advance(Step.TIDY, tables -> {
            tables.holds().clear(Hold.Kind.DRIFT, "");
            tables.swaps().retireShadows();
        });
    }

    private void dropDeparted() {
        Plan plan = job.plan();
        List<String> departed = plan.indices().stream()
                .filter(name -> job.targets(List.of(name)).isEmpty())
                .toList();
        departed.forEach(name -> plan.notes.add(name + " left the pipeline during the reindex, and stays as it was"));
        plan.swapped.removeAll(departed);
        plan.inPlace.removeAll(departed);
    }

    /** The sender is shut and idle. */
    boolean abandon() {
        job.advance(Step.TIDY, tables -> {
            tables.swaps().retireShadows();
            tables.holds().clear(Hold.Kind.SWAP, "");
        });
        job.engine().indices().reopen();
        return true;
    }

    /** Returns whether nothing is left. */
    boolean tidy() {
        while (job.store().writeAndGet(tables -> tables.swaps().purge(PAGE))) {
            if (job.engine().isStopping()) {
                return false;
            }
        }
        // A late write would bring the temporary index back, and a late move would put the next reindex's live.
        boolean abandoned = !job.plan().error.isEmpty();
        List<Plan.Temporary> stranded = new ArrayList<>(job.plan().temporaries);
        stranded.removeAll(job.targets(job.plan().borrowed).stream()
                .map(Rebuild::temporaryOf)
                .toList());
        if ((abandoned || !stranded.isEmpty()) ? !job.isQuiet() : job.now() < job.plan().quietAt) {
            return false;
        }
        for (Target live : job.targets(job.plan().borrowed)) {
            RemoteIndex temporary = Job.temporary(live);
            if (abandoned || temporary.settings().isPresent()) {
                temporary.await(temporary.delete());
            }
        }
        stranded.forEach(this::delete);
        return true;
    }

    /** The temporary index of one that has left the pipeline or its application. */
    private void delete(Plan.Temporary stranded) {
        Collection<Target> all = job.engine().indices().view().all();
        Optional<Target> neighbour = all.stream()
                .filter(live -> Job.application(live).equals(stranded.application()))
                .findFirst();
        if (neighbour.isEmpty()) {
            job.plan()
                    .notes
                    .add("the pipeline has no key for " + stranded.application() + " any more; delete "
                            + stranded.name() + " in Algolia's dashboard");
        } else if (!job.isTaken(neighbour.get(), stranded.name())
                && all.stream().noneMatch(live -> live.name().equals(stranded.name()))) {
            RemoteIndex temporary = neighbour.get().application().index(stranded.name());
            temporary.await(temporary.delete());
        }
    }

    /** The sender is paused and idle. The ledger is distrusted first, since a crash may follow the move at once. */
    boolean rollBack() {
        for (Target live : job.inPlace()) {
            distrust(live);
            if (Job.previous(live).settings().isPresent()) {
                job.plan().await(live, Job.previous(live).moveTo(live.name()));
            }
        }
        return job.advance(Step.LOAD, tables -> tables.facts().owePass(UnitQueue.NO_WAIVER));
    }
}
