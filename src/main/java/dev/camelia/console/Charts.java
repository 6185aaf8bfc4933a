package dev.camelia.console;

import dev.camelia.model.Text;
import dev.camelia.state.Samples;
import dev.camelia.state.Samples.Sample;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Draws samples. */
record Charts(List<Sample> samples, Samples.Scale scale, Instant now) {
    static final int STEP = 10;
    static final int WIDTH = Samples.POINTS * STEP;
    static final int HEIGHT = 100;

    List<Chart> all() {
        return List.of(throughput(), delay(), savings());
    }

    static String nameOf(Samples.Scale scale) {
        return Formats.wording(scale.span());
    }

    private Chart throughput() {
        long[] records = values(sample -> sample.sent() + sample.saved());
        long top = topOf(records);
        return chart(
                "Throughput",
                Text.number(LongStream.of(records).sum()),
                "records handled",
                top == 0
                        ? ""
                        : Text.number(top) + " per "
                                + Formats.wording(scale.step()).replace(".0", ""),
                List.of(new Chart.Shape("bars first", bars(records, top))),
                step -> Text.count(records[step], "record"));
    }

    private Chart delay() {
        long[] millis = values(sample -> sample.delay().toMillis());
        long top = topOf(millis);
        return chart(
                "Delay until searchable",
                top == 0
                        ? "–"
                        : Formats.wording(
                                Duration.ofMillis(LongStream.of(millis).max().orElse(0))),
                top == 0 ? "" : "at most",
                top == 0 ? "" : Formats.wording(Duration.ofMillis(top)),
                List.of(new Chart.Shape("bars second", bars(millis, top))),
                step -> Formats.wording(Duration.ofMillis(millis[step])));
    }

    private Chart savings() {
        long[] sent = values(Sample::sent);
        long[] saved = values(Sample::saved);
        Arrays.parallelPrefix(sent, Long::sum);
        Arrays.parallelPrefix(saved, Long::sum);
        long top = Math.max(topOf(sent), topOf(saved));
        int last = sent.length - 1;
        return chart(
                "Operations sent and saved",
                Text.number(sent[last]),
                Text.number(saved[last]),
                top == 0 ? "" : Text.number(top),
                List.of(
                        area("first", sent, top),
                        area("third", saved, top),
                        new Chart.Shape("line first", line(sent, top)),
                        new Chart.Shape("line third", line(saved, top))),
                step -> Text.number(sent[step]) + " sent and " + Text.number(saved[step]) + " saved so far");
    }

    private Chart chart(
            String title,
            String figure,
            String caption,
            String top,
            List<Chart.Shape> shapes,
            IntFunction<String> tip) {
        Formats formats = new Formats(() -> now);
        return new Chart(
                title,
                figure,
                caption,
                top,
                nameOf(scale),
                top.isEmpty() ? List.of() : shapes,
                IntStream.range(0, samples.size())
                        .mapToObj(step ->
                                formats.relative(now.minus(scale.step().multipliedBy(samples.size() - 1L - step)))
                                        + ": " + tip.apply(step))
                        .toList());
    }

    private long[] values(ToLongFunction<Sample> value) {
        return samples.stream().mapToLong(value).toArray();
    }

    /** The least round number that holds the values. */
    private static long topOf(long[] values) {
        long most = LongStream.of(values).max().orElse(0);
        long unit = (long) Math.pow(10, Long.toString(most).length() - 1.0);
        return (most + unit - 1) / unit * unit;
    }

    private static long heightOf(long value, long top) {
        return value == 0 ? 0 : Math.max(2, value * HEIGHT / top);
    }

    private static String bars(long[] values, long top) {
        return IntStream.range(0, values.length)
                .filter(step -> values[step] > 0)
                .mapToObj(step -> "M" + (step * STEP + 1) + " " + HEIGHT + "v-" + heightOf(values[step], top) + "h"
                        + (STEP - 2) + "V" + HEIGHT + "z")
                .collect(Collectors.joining());
    }

    private static String line(long[] values, long top) {
        return IntStream.range(0, values.length)
                .mapToObj(step -> step * WIDTH / (values.length - 1) + " " + (HEIGHT - heightOf(values[step], top)))
                .collect(Collectors.joining("L", "M", ""));
    }

    private static Chart.Shape area(String colour, long[] values, long top) {
        return new Chart.Shape("area " + colour, line(values, top) + "V" + HEIGHT + "H0z");
    }
}
