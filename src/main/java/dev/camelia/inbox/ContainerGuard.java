package dev.camelia.inbox;

import dev.camelia.config.GuardSettings;
import dev.camelia.inbox.Statement.Touched;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.state.Hold;
import dev.camelia.state.Holds;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Decides whether what a full file lacks may go, and words what it holds. */
record ContainerGuard(GuardSettings settings) {
    Optional<Hold> judge(Statement statement, Touched container) {
        if (container.lacking == 0) {
            return Optional.empty();
        }
        String name = container.container.name();
        String lack = statement.input + " of " + statement.asOf.truncatedTo(ChronoUnit.SECONDS) + " keeps "
                + Text.number(container.had - container.lacking) + " of the " + Text.number(container.had)
                + " entries of " + name
                + " and would remove " + Text.number(container.lacking) + " ("
                + Text.some(container.lackingExamples, container.lacking) + ")";
        Problem problem;
        if (container.unreadableRows > 0) {
            problem = new Problem(
                    lack + ", but they may be among its rows that cannot be read",
                    "Drop a corrected file, or remove them with camelia approve.");
        } else if (container.lacking == container.had || settings.shrinksTooMuch(container.lacking, container.had)) {
            problem = new Problem(
                    lack, "If the file is incomplete, drop a complete one. If it is right, run camelia approve.");
        } else {
            return Optional.empty();
        }
        return Optional.of(new Hold(Hold.Kind.REMOVAL, name, 0, "", problem, container.lacking));
    }

    /** Replaces what an earlier version of the input, or the container's earlier content, left held. */
    static void holdRows(Holds holds, Statement statement, String origin, Instant now) {
        Set<String> replaced = statement.touched.stream()
                .filter(Touched::isWhole)
                .map(t -> t.container.name())
                .collect(Collectors.toSet());
        holds.of(Hold.Kind.ROW).stream()
                .map(Holds.Row::hold)
                .filter(hold ->
                        replaced.contains(hold.scope()) || hold.subject().startsWith(origin + "#"))
                .forEach(holds::remove);
        for (Touched container : statement.touched) {
            String scope = container.container.name();
            int named = container.unreadable.size();
            for (int i = 0; i < named; i++) {
                holds.put(
                        Hold.of(
                                Hold.Kind.ROW,
                                scope,
                                String.format(Locale.ROOT, "%s#%03d", origin, i),
                                container.unreadable.get(i)),
                        now);
            }
            long more = container.unreadableRows - named;
            if (more > 0) {
                Problem rest = new Problem(
                        statement.input + " has " + Text.count(more, "more row") + " that cannot be read",
                        "Correct the file.");
                holds.put(new Hold(Hold.Kind.ROW, scope, 0, origin + "#more", rest, more), now);
            }
        }
    }
}
