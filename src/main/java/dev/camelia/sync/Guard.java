package dev.camelia.sync;

import dev.camelia.model.Lane;
import dev.camelia.model.Location;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.state.Tables;
import dev.camelia.state.Withheld;
import dev.camelia.state.Withheld.Group;
import dev.camelia.state.Withheld.Verdict;
import dev.camelia.state.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Judges deletions, and writes that lose a field or a price. They wait until all the units of their event have been
 * built, so that an accident is held as a whole and not after its first fifth has gone out.
 */
final class Guard {
    private static final Duration WINDOW = Duration.ofHours(1);
    /** Judging reads every withheld row, so with many of them it is done less often. */
    private static final int ROWS_A_MILLISECOND = 100;

    private final Pipeline pipeline;
    private final Workspace workspace;
    private final AtomicBoolean stale = new AtomicBoolean(true);
    private Instant notBefore = Instant.MIN;
    private volatile Instant looked = Instant.EPOCH;
    private boolean hasMarked;
    private volatile boolean hasClashes;

    Guard(Pipeline pipeline, Workspace workspace) {
        this.pipeline = pipeline;
        this.workspace = workspace;
    }

    void reconsider() {
        stale.set(true);
    }

    boolean isSettled() {
        return !stale.get();
    }

    /** Whether {@link #review} has anything to do. */
    boolean isDue(Instant now) {
        return !isSettled() || isLookDue(now);
    }

    // Another pipeline that gives up an objectID cannot tell this one.
    private boolean isLookDue(Instant now) {
        return hasClashes
                && !pipeline.sharing().rivals().isEmpty()
                && Duration.between(looked, now).abs().toSeconds() >= 10;
    }

    /** @param marking whether an event's units are still being marked */
    void review(Indices.View indices, BooleanSupplier marking) {
        if (isLookDue(workspace.now())) {
            looked = workspace.now();
            reconsider();
        }
        if (!stale.getAndSet(false)) {
            return;
        }
        boolean settled = false;
        try {
            settled = workspace.store().read(tables -> isCalledFor(tables, indices))
                    ? workspace.store().writeAndGet(tables -> judge(tables, indices, marking))
                    : workspace
                            .store()
                            .read(tables ->
                                    tables.queue().oldest(workspace.now()).isEmpty());
        } finally {
            if (!settled) {
                reconsider();
            }
            if (hasMarked) {
                hasMarked = false;
                workspace.signal().raise();
            }
        }
    }

    private boolean isCalledFor(Tables tables, Indices.View indices) {
        Instant now = workspace.now();
        hasClashes = !tables.holds().of(Hold.Kind.CLASH, 1).isEmpty();
        if (tables.queue().oldest(now).isPresent()) {
            return tables.withheld().any() && !now.isBefore(notBefore);
        }
        return tables.withheld().any()
                || hasClashes
                || !tables.holds().of(Hold.Kind.GUARD, 1).isEmpty()
                || indices.all().stream().anyMatch(target -> !tables.targets().sizeIsNoted(target.id()));
    }

    private boolean judge(Tables tables, Indices.View indices, BooleanSupplier marking) {
        Instant now = workspace.now();
        if (marking.getAsBoolean() || tables.facts().owesMarks()) {
            return false;
        }
        boolean idle = tables.queue().oldest(now).isEmpty();
        Map<Lane, Long> built = new EnumMap<>(Lane.class);
        for (Lane lane : Lane.values()) {
            built.put(
                    lane,
                    tables.queue()
                            .head(lane)
                            .filter(due -> !due.isAfter(now))
                            .map(Instant::toEpochMilli)
                            .orElse(Long.MAX_VALUE));
        }
        List<Group> groups = tables.withheld().groups(built);
        notBefore = now.plusMillis(groups.stream().mapToLong(Group::records).sum() / ROWS_A_MILLISECOND);
        boolean emptied = wouldEmpty(tables, indices, groups);
        List<Hold> holds = new ArrayList<>();
        boolean released = false;
        for (Target target : indices.all()) {
            List<Group> own = groups.stream()
                    .filter(group -> group.target() == target.id())
                    .toList();
            Instant since = Instant.ofEpochMilli(
                            own.stream().mapToLong(Group::oldestDue).min().orElse(now.toEpochMilli()))
                    .minus(WINDOW);
            long records = tables.targets().records(target.id());
            Judgement judgement = new Judgement(
                    pipeline.guard(),
                    target,
                    own,
                    records,
                    tables.targets().peakSince(target.id(), since).orElse(records),
                    emptied);
            judgement
                    .verdicts()
                    .forEach(verdict -> tables.withheld()
                            .judge(
                                    verdict.getKey(),
                                    built.getOrDefault(verdict.getKey().lane(), 0L),
                                    verdict.getValue(),
                                    now));
            released |= judgement.verdicts().stream().anyMatch(verdict -> verdict.getValue() == Verdict.RELEASED);
            holds.addAll(judgement.holds(loss -> tables.withheld().examples(target.id(), loss, 5)));
            if (idle
                    && own.stream().allMatch(group -> group.verdict() == Verdict.HELD)
                    && !tables.targets().sizeIsNoted(target.id())) {
                tables.targets().noteSize(target.id(), now, since);
            }
        }
        tables.holds().of(Hold.Kind.GUARD).stream()
                .map(Holds.Row::hold)
                .filter(old -> holds.stream().noneMatch(old::samePlaceAs))
                .forEach(tables.holds()::remove);
        holds.forEach(hold -> tables.holds().put(hold, now));
        tables.holds().markFreedClashes(now);
        hasMarked = released || (idle && tables.queue().oldest(now).isPresent());
        return idle;
    }

    /** A delta may delete a small feed's last record, but a live system or a whole pass that finds nothing is suspect. */
    private boolean wouldEmpty(Tables tables, Indices.View indices, List<Group> groups) {
        List<Group> deletions = groups.stream()
                .filter(group ->
                        group.loss().equals(Withheld.DELETION) && indices.byId().containsKey(group.target()))
                .filter(group -> group.verdict() == Verdict.WAITING || group.verdict() == Verdict.HELD)
                .toList();
        boolean live = pipeline.source().files().stream()
                        .flatMap(format -> format.locations().stream())
                        .allMatch(Location::isSide)
                && !pipeline.source().watches().isEmpty();
        return deletions.stream().mapToLong(Group::records).sum()
                        >= indices.all().stream()
                                .mapToLong(target -> tables.targets().records(target.id()))
                                .sum()
                && (live
                        || pipeline.source().files().isEmpty()
                        || deletions.stream().anyMatch(group -> group.lane() == Lane.BULK)
                        || hasNoDocumentLeft(tables));
    }

    /** A container that lists as empty is as suspect as a query that finds nothing. */
    private boolean hasNoDocumentLeft(Tables tables) {
        return pipeline.source().files().stream()
                .flatMap(format -> format.locations().stream())
                .anyMatch(location -> location.role() == Location.Role.DOCUMENTS
                        && tables.inputs().in(location.name()).stream()
                                .allMatch(mark -> mark.gone().isPresent()));
    }
}
