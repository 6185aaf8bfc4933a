package dev.camelia.sync;

import dev.camelia.algolia.Write;
import dev.camelia.model.Build;
import dev.camelia.model.Lane;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Ledger;
import dev.camelia.state.Slot;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.state.Withheld;
import dev.camelia.state.Withheld.Verdict;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How one unit's records differ from the ledger, and so what is to be sent, withheld or held. */
final class UnitDiff {
    /** What the database knows about the units and slots of a slice. */
    record Known(
            Map<Slot, Ledger.Row> ledger,
            Map<String, List<Ledger.Row>> ledgerByUnit,
            Map<Slot, Withheld.Row> withheld,
            Map<String, List<Withheld.Row>> withheldByUnit,
            Map<String, List<Hold>> holdsByUnit,
            Map<Slot, String> rivals) {

        static Known about(List<Shaped> units, Tables tables, Sharing sharing) {
            List<String> names =
                    units.stream().map(unit -> unit.marked().unit()).toList();
            Map<Slot, Ledger.Row> ledger = new HashMap<>();
            List<Ledger.Row> own = tables.ledger().ofUnits(names);
            own.forEach(row -> ledger.put(row.slot(), row));
            List<Slot> notOwn = units.stream()
                    .flatMap(unit -> unit.slots().stream())
                    .filter(slot -> !ledger.containsKey(slot))
                    .toList();
            Map<Slot, Ledger.Row> others = tables.ledger().at(notOwn);
            ledger.putAll(others);
            Map<Slot, Withheld.Row> withheld = tables.withheld().ofUnits(names);
            Map<String, List<Withheld.Row>> withheldByUnit =
                    withheld.values().stream().collect(Collectors.groupingBy(Withheld.Row::unit));
            withheld.putAll(tables.withheld().at(others.keySet()));
            return new Known(
                    ledger,
                    own.stream().collect(Collectors.groupingBy(Ledger.Row::unit)),
                    withheld,
                    withheldByUnit,
                    tables.holds().ofUnits(names).stream()
                            .map(Holds.Row::hold)
                            .collect(Collectors.groupingBy(Hold::scope)),
                    tables.neighbours(sharing.rivals()).owners(notOwn));
        }
    }

    final UnitQueue.Marked marked;
    final Optional<Instant> changesAt;
    final List<Step> steps = new ArrayList<>(1);
    /** Records that are in the index as they should be, but under another unit or none. */
    List<Ledger.Row> adopted = List.of();

    List<Withheld.Row> parked = List.of();
    List<Slot> unparked = List.of();
    List<Hold> holds = List.of();
    final List<Hold> formerHolds;
    /** Units that have an objectID which this one wants. They are built again, since it may just have moved. */
    List<String> owners = List.of();

    int unchanged;

    private final String unit;

    UnitDiff(Shaped shaped, Known known, Indices.View indices) {
        marked = shaped.marked();
        unit = marked.unit();
        changesAt = shaped.changesAt();
        formerHolds = known.holdsByUnit().getOrDefault(unit, List.of());
        Set<Slot> stillWithheld = new HashSet<>();
        if (shaped.held().isPresent()) {
            hold(Hold.of(Hold.Kind.RECORD, unit, "", shaped.held().get()));
        } else {
            for (Shaped.Item item : shaped.items()) {
                if (compare(item, known, stillWithheld)) {
                    item.target().shadow().ifPresent(shadow -> follow(shadow, item, known));
                }
            }
            Set<Slot> wanted = new HashSet<>(shaped.slots());
            shaped.heldIn().forEach(part -> hold(part, indices, known, wanted));
            for (Ledger.Row row : known.ledgerByUnit().getOrDefault(unit, List.of())) {
                Target target = indices.byId().get(row.slot().target());
                if (target != null && !wanted.contains(row.slot())) {
                    delete(target, row.slot(), indices.isShadow(target.id()), known, stillWithheld);
                }
            }
        }
        known.withheldByUnit().getOrDefault(unit, List.of()).stream()
                .map(Withheld.Row::slot)
                .filter(slot -> !stillWithheld.contains(slot))
                .forEach(slot -> unparked = with(unparked, slot));
    }

    /** Keeps whatever the unit has in one index, and in its temporary index. */
    private void hold(Build.HeldIn part, Indices.View indices, Known known, Set<Slot> wanted) {
        Target target = Objects.requireNonNull(indices.byName().get(part.index()));
        hold(new Hold(Hold.Kind.RECORD, unit, target.id(), part.objectId(), part.problem(), 1));
        long shadow = target.shadow().orElse(target).id();
        known.ledgerByUnit().getOrDefault(unit, List.of()).stream()
                .map(Ledger.Row::slot)
                .filter(slot -> slot.target() == target.id() || slot.target() == shadow)
                .forEach(wanted::add);
    }

    void hold(Hold hold) {
        holds = with(holds, hold);
    }

    /** Nearly all of these lists stay empty, and every object of a chunk on the wire costs the garbage collector. */
    private static <T> List<T> with(List<T> list, T item) {
        List<T> longer = list.isEmpty() ? new ArrayList<>() : list;
        longer.add(item);
        return longer;
    }

    /** The slots whose ledger or guard rows this unit will change. */
    List<Slot> touched() {
        List<Slot> slots = new ArrayList<>(unparked);
        steps.forEach(step -> slots.add(step.row.slot()));
        adopted.forEach(row -> slots.add(row.slot()));
        parked.forEach(row -> slots.add(row.slot()));
        return slots;
    }

    /** Returns whether the live index has this record, or is getting it. */
    private boolean compare(Shaped.Item item, Known known, Set<Slot> stillWithheld) {
        Slot slot = item.slot();
        Ledger.Row old = known.ledger().get(slot);
        Withheld.Row withheld = known.withheld().get(slot);
        Ledger.Row row = new Ledger.Row(slot, unit, item.hash(), item.traits());
        boolean own = old != null && old.unit().equals(unit);
        if (item.held().isPresent()) {
            hold(new Hold(
                    Hold.Kind.RECORD,
                    unit,
                    slot.target(),
                    slot.objectId(),
                    item.held().get(),
                    1));
        } else if (old != null && !own && !isFree(old, withheld)) {
            if (clash(item, Text.quote(old.unit()))) {
                owners = with(owners, old.unit());
            }
        } else if (known.rivals().containsKey(slot)) {
            clash(item, "the pipeline " + known.rivals().get(slot));
        } else if (old != null && item.hash().equals(old.hash())) {
            // A reindex sends it to the temporary index, so no operation is saved.
            unchanged += item.target().shadow().isPresent() && marked.lane() == Lane.BULK ? 0 : 1;
            if (!own) {
                adopted = with(adopted, row);
            }
            return true;
        } else {
            boolean guarded = own
                    ? !isWaived(UnitQueue.MAY_DROP_FIELDS)
                    : old != null && old.unit().equals(Ledger.UNOWNED);
            String loss = old != null && guarded ? lossOf(old.traits(), item.traits()) : "";
            stillWithheld.add(slot);
            if (loss.isEmpty() || isReleased(slot, loss, withheld)) {
                write(item.target(), item, row, old, withheld != null);
                return true;
            }
        }
        return false;
    }

    /** A temporary index gets what the live one may have, so the guard and clashes need deciding only once. */
    private void follow(Target shadow, Shaped.Item item, Known known) {
        Ledger.Row row =
                new Ledger.Row(new Slot(shadow.id(), item.slot().objectId()), unit, item.hash(), item.traits());
        Ledger.Row old = known.ledger().get(row.slot());
        if (old == null || !old.unit().equals(unit) || !item.hash().equals(old.hash())) {
            write(shadow, item, row, old, false);
        }
    }

    private void write(Target target, Shaped.Item item, Ledger.Row row, Ledger.@Nullable Row old, boolean withheld) {
        Step.Before before =
                old == null ? Step.Before.NOBODY : old.unit().equals(unit) ? Step.Before.OWN : Step.Before.OTHER;
        Write write = new Write(Write.Action.REPLACE, target.name(), row.slot().objectId(), item.body());
        steps.add(new Step(target, write, row, before, withheld, false));
    }

    private void delete(Target target, Slot slot, boolean shadow, Known known, Set<Slot> stillWithheld) {
        Withheld.Row withheld = known.withheld().get(slot);
        stillWithheld.add(slot);
        if (shadow || isWaived(UnitQueue.MAY_DELETE) || isReleased(slot, Withheld.DELETION, withheld)) {
            boolean approved =
                    isWaived(UnitQueue.MAY_DELETE) || (withheld != null && withheld.verdict() == Verdict.APPROVED);
            Ledger.Row gone = new Ledger.Row(slot, unit, null, new BitSet());
            steps.add(new Step(
                    target,
                    Write.deletion(target.name(), slot.objectId()),
                    gone,
                    Step.Before.OWN,
                    withheld != null,
                    approved));
        }
    }

    /** Whether the guard has let this loss through. If it has not seen it yet, it is parked for it. */
    private boolean isReleased(Slot slot, String loss, Withheld.@Nullable Row withheld) {
        if (withheld == null || !withheld.loss().equals(loss)) {
            parked = with(parked, new Withheld.Row(slot, unit, loss, marked.lane(), marked.due(), Verdict.WAITING));
            return false;
        }
        return withheld.verdict() == Verdict.RELEASED || withheld.verdict() == Verdict.APPROVED;
    }

    private static boolean isFree(Ledger.Row row, Withheld.@Nullable Row withheld) {
        return row.unit().equals(Ledger.UNOWNED)
                || (withheld != null && withheld.loss().equals(Withheld.DELETION));
    }

    /** Returns whether the clash is news. */
    private boolean clash(Shaped.Item item, String owner) {
        Slot slot = item.slot();
        Problem problem = new Problem(
                Text.quote(unit) + " wants the objectID " + Text.quote(slot.objectId()) + " in "
                        + item.target().name() + ", which " + owner + " has",
                "Make their ids differ.");
        Hold hold = new Hold(Hold.Kind.CLASH, unit, slot.target(), slot.objectId(), problem, 1);
        hold(hold);
        return !formerHolds.contains(hold);
    }

    private boolean isWaived(int waiver) {
        return (marked.waiver() & waiver) != 0;
    }

    private static String lossOf(BitSet before, BitSet after) {
        BitSet lost = (BitSet) before.clone();
        lost.andNot(after);
        return lost.isEmpty() ? "" : lost.stream().mapToObj(Integer::toString).collect(Collectors.joining(","));
    }
}
