package dev.camelia.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Text;
import dev.camelia.routes.Fleet;
import dev.camelia.routes.Mode;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.SizeSample;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "batching",
        description = "Look at the size of records and batches.",
        subcommands = BatchingCommands.Optimize.class)
final class BatchingCommands {
    @Command(
            name = "optimize",
            description = "Sample real records, and tell their sizes and the batch size that suits.")
    static final class Optimize extends Subcommand {
        @Parameters(paramLabel = "<pipeline>", description = "Only these (default: all).")
        List<String> pipelines = new ArrayList<>();

        @Option(
                names = "--sample-size",
                paramLabel = "<n>",
                description = "How many products to build (default: 1000).")
        int units = 1000;

        @Override
        protected int run() throws IOException, InterruptedException {
            try (Site site = site()) {
                List<String> names = site.names(pipelines);
                site.rehearse();
                Fleet fleet = site.fleet(Mode.LOOKING, site.applications());
                for (String name : names) {
                    Pipeline pipeline = site.pipelineWithoutAlgolia(name);
                    Intake.run(fleet, pipeline);
                    show(
                            name,
                            SizeSample.of(pipeline, site.store(name), site.clock(), units),
                            pipeline.maxRecordBytes());
                }
                return Exit.DONE;
            }
        }

        private void show(String name, SizeSample sample, int limit) {
            ObjectNode json = resultOf(name).put("records", sample.bytes().getCount());
            if (sample.bytes().getCount() == 0) {
                say(name + ": there are no records to sample.");
                return;
            }
            long mean = Math.round(sample.bytes().getAverage());
            say(name + ": " + Text.count(sample.bytes().getCount(), "record") + " sampled, of "
                    + Text.number(sample.bytes().getMin()) + " to "
                    + Text.count(sample.bytes().getMax(), "byte") + ", " + Text.number(mean)
                    + " on average; the limit is " + Text.number(limit));
            sample.nearLimit().forEach(record -> say("  near or over the limit: " + record));
            say("  algolia.batch-bytes: " + sample.suitableBatchBytes() + " suits them.");
            json.put("min", sample.bytes().getMin())
                    .put("max", sample.bytes().getMax())
                    .put("mean", mean)
                    .put("batchBytes", sample.suitableBatchBytes());
            sample.nearLimit().forEach(json.putArray("nearLimit")::add);
        }
    }
}
