package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.routes.Mode;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.FreshBuild;
import dev.camelia.upkeep.Preview;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "preview", description = "Write a fresh build as <index>.ndjson. Changes nothing and needs no Algolia.")
final class PreviewCommand extends Subcommand {
    @Parameters(paramLabel = "<pipeline>", description = "Its name, as status shows it.")
    String name = "";

    @Option(names = "--out", required = true, paramLabel = "<dir>", description = "Where the files go.")
    Path out = Path.of("");

    @Option(
            names = "--as-of",
            paramLabel = "<instant>",
            description = "Build for this moment, such as 2027-03-01T09:00:00Z.")
    Optional<OffsetDateTime> asOf = Optional.empty();

    @Override
    protected int run() throws IOException, InterruptedException {
        try (Site site = site()) {
            Pipeline pipeline = site.pipelineWithoutAlgolia(name);
            site.rehearse();
            Intake.run(site.fleet(Mode.LOOKING, site.applications()), pipeline);
            PipelineStore store = site.store(name);
            Clock clock = asOf.map(moment -> Clock.fixed(moment.toInstant(), ZoneOffset.UTC))
                    .orElse(site.clock());
            Preview.Result preview = Preview.write(new FreshBuild(pipeline, store, clock), store.scratch(), out);
            preview.records().forEach((index, records) -> {
                say(Preview.fileOf(out, index) + ": " + Text.count(records, "record"));
                resultOf(name).withObjectProperty("indices").put(index, records);
            });
            if (preview.records().isEmpty()) {
                say(name + " has no input yet, so there is nothing to write.");
            }
            List<Problem> inputs = Intake.held(store);
            ArrayNode holds =
                    resultOf(name).put("held", preview.held() + inputs.size()).putArray("holds");
            Stream.concat(inputs.stream().limit(20), preview.problems().stream())
                    .forEach(problem -> {
                        say("  held: " + problem);
                        holds.addObject().put("cause", problem.cause()).put("remedy", problem.remedy());
                    });
            long more = preview.held() + inputs.size() - holds.size();
            if (more > 0) {
                say("  and " + Text.number(more) + " more");
            }
            return holds.isEmpty() ? Exit.DONE : Exit.HELD;
        }
    }
}
