package dev.camelia.console.monitor;

import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What deserves an alert. */
public final class Causes {
    /** These come by the thousand, so each kind is one cause. */
    private static final Set<Hold.Kind> MANY =
            Set.of(Hold.Kind.RECORD, Hold.Kind.CLASH, Hold.Kind.ROW, Hold.Kind.INPUT);

    /**
     * @param key stays the same for as long as the trouble lasts, however its wording changes
     * @param serial grows when more of the same kind is held
     * @param muted acknowledged, or too young to tell of
     */
    record Cause(String key, String text, long serial, boolean muted) {}

    private Causes() {}

    public static String titleOf(Hold.Kind kind) {
        return switch (kind) {
            case RECORD -> "record held";
            case CLASH -> "duplicate objectID";
            case ROW -> "unreadable row";
            case INPUT -> "unreadable file";
            case GAP -> "missing input";
            case REMOVAL -> "removals await approval";
            case GUARD -> "changes await approval";
            case SWAP -> "swap awaits approval";
            case SETTINGS -> "settings refused";
            case TAKEOVER -> "takeover waiting";
            case DRIFT -> "index differs";
            case SILENCE -> "input overdue";
            case EVENT -> "events held";
            case FAILING -> "failing";
        };
    }

    /** @param failedBefore a failure that began later may still mend by itself */
    static List<Cause> of(Holds holds, Instant failedBefore) {
        List<Cause> causes = new ArrayList<>();
        holds.totals().stream()
                .collect(Collectors.groupingBy(
                        Holds.Total::kind, TreeMap::new, Collectors.summingLong(Holds.Total::holds)))
                .forEach((kind, count) -> {
                    if (MANY.contains(kind)) {
                        causes.add(holds.newestUndecided(kind)
                                .map(row -> new Cause(
                                        kind.name(),
                                        textOf(row)
                                                + (count > 1 ? " (" + Text.number(count) + " like this are held)" : ""),
                                        row.serial(),
                                        false))
                                .orElse(new Cause(kind.name(), "", 0, true)));
                    } else {
                        holds.of(kind)
                                .forEach(row -> causes.add(new Cause(
                                        kind + "/" + row.hold().scope() + "/"
                                                + row.hold().subject(),
                                        textOf(row),
                                        0,
                                        row.decision() != Holds.Decision.NONE
                                                || (kind == Hold.Kind.FAILING
                                                        && row.since().isAfter(failedBefore)))));
                    }
                });
        return causes;
    }

    private static String textOf(Holds.Row row) {
        return titleOf(row.hold().kind()) + ": "
                + Text.shorten(row.hold().problem().toString(), 600);
    }
}
