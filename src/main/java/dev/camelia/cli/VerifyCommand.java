package dev.camelia.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.routes.Mode;
import dev.camelia.upkeep.Verifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Compare each index with a fresh build: find missing, stale and surplus records.")
final class VerifyCommand extends RunningCommand {
    @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
    List<String> pipelines = new ArrayList<>();

    @Option(names = "--repair", description = "Mend what is found. Deleting many surplus records waits for approve.")
    boolean repair;

    @Option(names = "--cancel", description = "Stop the verify that waits or is under way.")
    boolean cancel;

    @Override
    protected int run() throws InterruptedException {
        if (cancel && repair) {
            throw new BadUsage("--cancel and --repair exclude each other", "--cancel alone stops a repair too.");
        }
        try (Site site = site()) {
            if (cancel) {
                for (String name : site.names(pipelines)) {
                    int runs = Verifier.cancel(site.store(name));
                    resultOf(name).put("cancelled", runs);
                    say(name + (runs == 0 ? ": no verify is under way." : ": the verify was cancelled."));
                }
                return Exit.DONE;
            }
            Map<String, Report> reports = follow(
                    site,
                    site.names(pipelines),
                    repair ? Mode.COMMAND : Mode.LOOKING,
                    site.noting(typed(), requests -> requests.verify(repair)));
            int exit = Exit.DONE;
            for (Map.Entry<String, Report> run : (repair ? settled(site, reports) : reports).entrySet()) {
                JsonNode details = run.getValue().details();
                exit = Exit.worse(exit, tell(site, Map.ofEntries(run), this::summary));
                details.path("indices")
                        .properties()
                        .forEach(index -> DifferenceList.show(
                                this, index.getKey(), index.getValue(), List.of("missing", "stale", "surplus")));
                if (!repair && details.path("differences").asLong() > 0) {
                    say("  Mend them with " + command("verify --repair") + ".");
                    exit = Exit.worse(exit, Exit.HELD);
                }
            }
            return exit;
        }
    }

    private String summary(Report report) {
        long differences = report.details().path("differences").asLong();
        return report.details().isEmpty()
                ? "not verified"
                : "compared " + Text.count(report.get(Report.Figure.READ), "record") + " in "
                        + Text.duration(report.duration()) + ", "
                        + (differences == 0
                                ? "and none differs"
                                : "and " + (repair ? "set out to mend " : "found ")
                                        + Text.count(differences, "difference"));
    }
}
