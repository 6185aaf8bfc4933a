package dev.camelia.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.reindex.Options;
import dev.camelia.routes.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "reindex", description = "Rebuild whole indices, by a swap that shoppers never see.")
final class ReindexCommand extends RunningCommand {
    @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
    List<String> pipelines = new ArrayList<>();

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "<what>",
            description = "An index, a kind such as products, a locale or a store.")
    List<String> only = new ArrayList<>();

    @ArgGroup
    Way way = new Way();

    static final class Way {
        @Option(names = "--in-place", description = "Write every record again, without a temporary index.")
        boolean inPlace;

        @Option(names = "--keep-previous", description = "Keep the old index as <index>_previous.")
        boolean keepPrevious;

        @Option(names = "--rollback", description = "Put the kept index back, and pause the pipeline.")
        boolean rollback;

        @Option(names = "--cancel", description = "Stop the reindex that is under way, and delete its temporary index.")
        boolean cancel;
    }

    @Override
    protected int run() throws InterruptedException {
        Options.Action action =
                way.cancel ? Options.Action.CANCEL : way.rollback ? Options.Action.ROLLBACK : Options.Action.START;
        JsonNode options = new Options(action, only, way.inPlace, way.keepPrevious).toJson();
        try (Site site = site()) {
            List<String> names = site.names(pipelines);
            Map<String, Report> reports =
                    follow(site, names, Mode.COMMAND, site.noting(typed(), requests -> requests.reindex(options)));
            if (action != Options.Action.START) {
                return tell(
                        site,
                        reports,
                        report -> !report.error().isEmpty()
                                ? way.cancel ? "not cancelled" : "not rolled back"
                                : way.cancel ? "the reindex was cancelled" : "rolled back");
            }
            return tell(site, settled(site, reports), ReindexCommand::summary);
        }
    }

    static String summary(Report report) {
        if (!report.details().path("finished").asBoolean()) {
            return "the reindex did not finish";
        }
        List<String> indices = report.details()
                .path("indices")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        return "reindexed " + Text.some(indices, indices.size()) + " with "
                + Text.count(report.get(Report.Figure.SENT), "record") + " in " + Text.duration(report.duration());
    }
}
