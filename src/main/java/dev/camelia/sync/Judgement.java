package dev.camelia.sync;

import dev.camelia.config.GuardSettings;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Withheld;
import dev.camelia.state.Withheld.Group;
import dev.camelia.state.Withheld.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The guard's verdicts for one index. What is new is judged by itself, so that other writes go on beside a hold. */
final class Judgement {
    private static final String REMEDY =
            "If that is an accident, correct the source and the hold lifts itself. If it is right, run camelia approve.";

    private final GuardSettings settings;
    private final Target target;
    private final long records;
    private final long peak;
    private final boolean emptied;
    private final Map<Group, Verdict> verdicts = new LinkedHashMap<>();
    private final List<Group> held = new ArrayList<>();
    private long released;

    /**
     * @param peak the most records that the index had within the window
     * @param emptied whether the deletions would leave the pipeline with no record at all
     */
    Judgement(GuardSettings settings, Target target, List<Group> groups, long records, long peak, boolean emptied) {
        this.settings = settings;
        this.target = target;
        this.records = records;
        this.peak = peak;
        this.emptied = emptied;
        released = deletionsIn(groups.stream()
                .filter(group -> group.verdict() == Verdict.RELEASED)
                .toList());
        List<Group> fresh = groups.stream()
                .filter(group -> group.verdict() == Verdict.WAITING && group.complete())
                .toList();
        List<Group> older =
                groups.stream().filter(group -> group.verdict() == Verdict.HELD).toList();
        decide(fresh, Stream.concat(fresh.stream(), older.stream()).toList());

        decide(older, Stream.concat(held.stream(), older.stream()).toList());
    }

    private void decide(List<Group> groups, List<Group> allLosses) {
        long deletions = deletionsIn(groups) + deletionsIn(held);
        boolean tooManyDeletions = emptied
                || shrinks(deletions)
                || settings.changesTooMuch(deletions, Math.max(peak, records - deletions));
        Map<Integer, Long> losses = lossesIn(allLosses);
        for (Group group : groups) {
            boolean hold = isDeletion(group)
                    ? tooManyDeletions
                    : traitsIn(group)
                            .anyMatch(trait -> settings.changesTooMuch(losses.getOrDefault(trait, 0L), records));
            if (hold) {
                held.add(group);
            } else if (isDeletion(group)) {
                released += group.records();
            }
            if (!hold || group.verdict() != Verdict.HELD) {
                verdicts.put(group, hold ? Verdict.HELD : Verdict.RELEASED);
            }
        }
    }

    private boolean shrinks(long deletions) {
        return settings.shrinksTooMuch(peak - (records - released - deletions), peak);
    }

    /** Those on older rows come first, or they would also catch the fresh ones that become held. */
    List<Map.Entry<Group, Verdict>> verdicts() {
        return verdicts.entrySet().stream()
                .sorted(Comparator.comparing(verdict -> verdict.getKey().verdict() != Verdict.HELD))
                .toList();
    }

    /** @param examples some objectIDs that are held for a loss */
    List<Hold> holds(Function<String, List<String>> examples) {
        List<Hold> holds = new ArrayList<>();
        long deletions = deletionsIn(held);
        if (deletions > 0) {
            String cause = Text.count(deletions, "record") + " would be deleted from " + target.name() + " ("
                    + Text.some(examples.apply(Withheld.DELETION), deletions) + "), leaving "
                    + Text.number(records - released - deletions)
                    + " where there were " + Text.number(Math.max(peak, deletions))
                    + (emptied || shrinks(deletions) ? "" : "; most objectIDs have changed");
            holds.add(new Hold(
                    Hold.Kind.GUARD, target.name(), target.id(), "deletions", new Problem(cause, REMEDY), deletions));
        }
        List<Group> losing = held.stream().filter(group -> !isDeletion(group)).toList();
        if (!losing.isEmpty()) {
            long count = losing.stream().mapToLong(Group::records).sum();
            List<String> losses = lossesIn(losing).entrySet().stream()
                    .filter(loss -> settings.changesTooMuch(loss.getValue(), records))
                    .map(loss -> target.traits().loss(loss.getKey()))
                    .toList();
            String cause = Text.number(count) + " of the " + Text.count(records, "record") + " in " + target.name()
                    + " (" + Text.some(examples.apply(losing.get(0).loss()), count) + ") would "
                    + Text.some(losses, losses.size());
            holds.add(
                    new Hold(Hold.Kind.GUARD, target.name(), target.id(), "fields", new Problem(cause, REMEDY), count));
        }
        return holds;
    }

    private static boolean isDeletion(Group group) {
        return group.loss().equals(Withheld.DELETION);
    }

    private static long deletionsIn(List<Group> groups) {
        return groups.stream()
                .filter(Judgement::isDeletion)
                .mapToLong(Group::records)
                .sum();
    }

    private static Stream<Integer> traitsIn(Group group) {
        return isDeletion(group)
                ? Stream.empty()
                : Pattern.compile(",").splitAsStream(group.loss()).map(Integer::valueOf);
    }

    private static Map<Integer, Long> lossesIn(List<Group> groups) {
        Map<Integer, Long> losses = new TreeMap<>();
        groups.forEach(group -> traitsIn(group).forEach(trait -> losses.merge(trait, group.records(), Long::sum)));
        return losses;
    }
}
