package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import dev.camelia.sync.Status;
import java.util.List;
import java.util.Locale;

/** Prints what a pipeline holds, each with its cause and remedy. */
final class HeldList {
    static final int SHOWN_OF_A_KIND = 5;

    private HeldList() {}

    static void show(Subcommand command, Site site, Status status, boolean withFailures) {
        ArrayNode json = command.resultOf(status.pipeline()).putArray("holds");
        for (Hold.Kind kind : Hold.Kind.values()) {
            if (kind == Hold.Kind.FAILING && !withFailures) {
                continue;
            }
            List<Holds.Row> rows = status.holds().stream()
                    .filter(row -> row.hold().kind() == kind)
                    .toList();
            for (Holds.Row row : rows) {
                Problem problem = row.hold().problem();
                boolean known = row.decision() == Holds.Decision.ACKNOWLEDGED;
                command.say("  " + (kind == Hold.Kind.FAILING ? "failing" : known ? "held (known)" : "held") + ": "
                        + problem);
                json.addObject()
                        .put("kind", kind.name().toLowerCase(Locale.ROOT))
                        .put("cause", problem.cause())
                        .put("remedy", problem.remedy())
                        .put("records", row.hold().records())
                        .put("since", row.since().toString())
                        .put("acknowledged", known);
            }
            long more = status.totals().stream()
                            .filter(total -> total.kind() == kind)
                            .mapToLong(Holds.Total::holds)
                            .sum()
                    - rows.size();
            if (more > 0) {
                command.say("  and " + Text.number(more) + " more like these; see " + command.command("status --all"));
            }
        }
        site.requests(status.pipeline()).shown(status);
    }
}
