package dev.camelia.console;

import dev.camelia.model.Report;
import dev.camelia.model.Report.Figure;
import dev.camelia.reindex.Plan;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.state.Runs;
import dev.camelia.state.Tables;
import dev.camelia.sync.Requests;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** How far a reindex has come. */
public record ReindexView(Instant started, List<Stage> steps, long loaded, long expected) {
    public record Stage(String name, Tone tone) {}

    static ReindexView of(Plan plan, Tables tables) {
        Step present = plan.step();
        // A cancellation and a rollback are one step each.
        Set<Step> steps = present.compareTo(Step.TIDY) > 0 ? EnumSet.of(present) : EnumSet.range(Step.CLEAR, Step.TIDY);
        Report report = tables.runs().open(Requests.REINDEX).stream()
                .map(Runs.Run::report)
                .findFirst()
                .orElse(Report.EMPTY);
        return new ReindexView(
                plan.started(),
                steps.stream()
                        .map(step -> new Stage(
                                step.toString(),
                                step == present ? Tone.BUSY : step.compareTo(present) < 0 ? Tone.GOOD : Tone.IDLE))
                        .toList(),
                report.get(Figure.SENT),
                report.get(Figure.SENT) + report.get(Figure.WAITING));
    }
}
