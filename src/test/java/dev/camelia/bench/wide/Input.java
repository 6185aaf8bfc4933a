package dev.camelia.bench.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Contents;
import dev.camelia.bench.wide.Workload.Timing;
import dev.camelia.model.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.IntFunction;

/** A feed on disk, and the records that it must give. */
record Input(Path file, Contents contents, long bytes) {
    static final String INDEX = "products";

    static Input of(Bench bench, Format format, int rows, IntFunction<ObjectNode> row) throws Exception {
        return of(bench, format, rows, row, rows, row);
    }

    static Input of(
            Bench bench,
            Format format,
            int rows,
            IntFunction<ObjectNode> row,
            int records,
            IntFunction<ObjectNode> record)
            throws Exception {
        Path file = bench.folder("input").resolve("catalog." + format.extension);
        long read = format.write(file, rows, row);
        Contents contents = Contents.NONE;
        long built = 0;
        for (int number = 0; number < records; number++) {
            byte[] json = Json.bytes(record.apply(number));
            contents = contents.with(new String(json, UTF_8));
            built += json.length + 1;
        }
        return new Input(file, contents, Math.max(read, built));
    }

    /** The key of a source that reads it as a snapshot. */
    String snapshots() {
        return "snapshots: \"" + file.getParent() + "\"";
    }

    Timing sync(Bench bench) throws Exception {
        return sync(bench, snapshots(), "");
    }

    /** Times a first sync, with these keys in the source and in the pipeline. */
    Timing sync(Bench bench, String sourceKeys, String pipelineKeys) throws Exception {
        configure(bench, sourceKeys, pipelineKeys);
        return time(bench, "sync");
    }

    /** Empties the indices and the state too. */
    void configure(Bench bench, String sourceKeys, String pipelineKeys) throws IOException {
        bench.reset();
        bench.configure("%s: {source: {type: feed, %s}, %s}".formatted(INDEX, sourceKeys, pipelineKeys));
    }

    /** Times a command after which the index must hold the records. */
    Timing time(Bench bench, String... command) throws Exception {
        double seconds = bench.camelia(command).seconds();
        bench.check(INDEX, contents);
        return new Timing(seconds, bytes);
    }
}
