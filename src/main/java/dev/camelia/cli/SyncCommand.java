package dev.camelia.cli;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Mode;
import dev.camelia.sync.Pipeline;
import dev.camelia.sync.Requests;
import dev.camelia.upkeep.Notebook;
import dev.camelia.upkeep.Setup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sync",
        description = "Take in what is there, send the differences, and wait until they are searchable.")
final class SyncCommand extends RunningCommand {
    @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
    List<String> pipelines = new ArrayList<>();

    @Option(names = "--dry-run", description = "Show what would be added, changed and deleted. Change nothing.")
    boolean dryRun;

    @Override
    protected int run() throws IOException, InterruptedException {
        try (Site site = site()) {
            List<String> names = site.names(pipelines);
            return dryRun ? rehearse(site, names) : sync(site, names, typed());
        }
    }

    private int rehearse(Site site, List<String> names) throws IOException, InterruptedException {
        List<Pipeline> all = names.stream().map(site::pipeline).toList();
        site.rehearse();
        Map<AlgoliaSettings, Notebook> notebooks = new ConcurrentHashMap<>();
        Function<String, Set<String>> stampFields = index -> all.stream()
                .flatMap(pipeline -> site.setups(pipeline).stream())
                .map(Setup::index)
                .filter(spec -> spec.name().equals(index))
                .flatMap(spec -> spec.stampFields().stream())
                .collect(Collectors.toSet());
        Fleet fleet = site.fleet(
                Mode.COMMAND,
                settings -> notebooks.computeIfAbsent(
                        settings, s -> new Notebook(site.applications().apply(s), stampFields)));
        int exit = Exit.DONE;
        for (Pipeline pipeline : all) {
            site.requests(pipeline.name()).resume();
            Map<String, Report> report =
                    new Following(site, () -> fleet, timeout, this::warn).run(List.of(pipeline), Requests::sync);
            exit = Exit.worse(exit, tell(site, report, SyncCommand::cost));
            fleet.stop(pipeline.name());
            notebooks
                    .values()
                    .forEach(notebook -> notebook.differences().forEach((index, differences) -> {
                        resultOf(pipeline.name()).withObjectProperty("indices").set(index, differences.toJson());
                        DifferenceList.show(
                                this, index, differences.toJson(), List.of("to add", "to change", "to delete"));
                    }));
            notebooks.clear();
        }
        say("Dry run: nothing was changed.");
        return exit;
    }

    private static String cost(Report report) {
        long sent = report.get(Report.Figure.SENT);
        long deleted = report.get(Report.Figure.DELETED);
        return "would send " + Text.number(sent) + " and delete " + Text.number(deleted) + ", which costs "
                + Text.count(sent + deleted, "operation");
    }
}
