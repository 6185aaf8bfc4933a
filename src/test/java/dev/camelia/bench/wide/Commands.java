package dev.camelia.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.bench.Bench;
import dev.camelia.bench.Contents;
import dev.camelia.bench.Program;
import dev.camelia.bench.wide.Workload.Timing;
import dev.camelia.model.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The other things that are done with a feed. */
final class Commands {
    private static final int RECORDS_A_PIPELINE = 500;

    private Commands() {}

    static Timing ingestion(Bench bench, int size) throws Exception {
        Input input = Input.of(bench, Format.NDJSON, size, Products::nested);
        input.configure(bench, input.snapshots(), "algolia: {api: ingestion, region: eu}");
        Timing timing = input.time(bench, "sync");
        assertThat(bench.algolia().requests("batch"))
                .as("batches through the Search API")
                .isZero();
        return timing;
    }

    static Timing verify(Bench bench, int size) throws Exception {
        Input input = Input.of(bench, Format.NDJSON, size, Products::nested);
        input.sync(bench);
        return new Timing(saying("compared " + Text.count(size, "record"), bench.camelia("verify")), input.bytes());
    }

    static Timing preview(Bench bench, int size) throws Exception {
        Input input = Input.of(bench, Format.NDJSON, size, Products::nested);
        input.configure(bench, input.snapshots(), "");
        Path out = bench.folder("preview");
        double seconds =
                bench.camelia("preview", Input.INDEX, "--out", out.toString()).seconds();
        assertThat(Contents.of(out.resolve(Input.INDEX + ".ndjson"))).isEqualTo(input.contents());
        return new Timing(seconds, input.bytes());
    }

    static Timing dryRun(Bench bench, int size) throws Exception {
        Input input = Input.of(bench, Format.NDJSON, size, Products::nested);
        input.configure(bench, input.snapshots(), "");
        double seconds = saying("would send " + Text.number(size) + " and", bench.camelia("sync", "--dry-run"));
        assertThat(bench.algolia().operations()).isZero();
        return new Timing(seconds, input.bytes());
    }

    static Timing init(Bench bench, int size) throws Exception {
        Input input = Input.of(bench, Format.CSV, size, Products::text);
        return new Timing(
                saying("The id is objectID.", bench.camelia("init", input.file().toString(), "--force")),
                input.bytes());
    }

    private static double saying(String words, Program program) throws Exception {
        double seconds = program.seconds();
        assertThat(program.output()).contains(words);
        return seconds;
    }

    /** One service, from its start until every index is full. The pipelines grow in number, and stay as large. */
    static Timing pipelines(Bench bench, int size) throws Exception {
        int count = Math.max(1, size / RECORDS_A_PIPELINE);
        Input input = Input.of(bench, Format.NDJSON, RECORDS_A_PIPELINE, Products::nested);
        List<String> names =
                IntStream.range(0, count).mapToObj(number -> "shop" + number).toList();
        bench.reset();
        bench.configure(names.stream()
                .map(name -> "%s: {source: {type: feed, %s}}\n".formatted(name, input.snapshots()))
                .collect(Collectors.joining()));
        long start = System.nanoTime();
        try (Program service = bench.camelia("run")) {
            service.until(
                    Duration.ofMillis(100), () -> bench.algolia().operations() >= (long) count * RECORDS_A_PIPELINE);
            double seconds = (System.nanoTime() - start) / 1e9;
            for (String name : names) {
                bench.check(name, input.contents());
            }
            return new Timing(seconds, count * input.bytes());
        }
    }
}
