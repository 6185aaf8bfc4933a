package dev.camelia.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultTest {
    private final Samples ours = new Samples(List.of(2.2, 1.9, 2.0));
    private final Samples theirs = new Samples(List.of(7.0, 9.0));

    @Test
    void judgesByMediansInTheDirectionOfTheTarget() {
        assertThat(Benchmark.table(List.of(
                        Result.faster("Load", ours, "Client", theirs, 5),
                        Result.atMost("Load", ours, "Client", theirs, 0.25))))
                .isEqualTo("""
                        | Work | Camelia   | Baseline | Its figure | Ratio         | Target        | Verdict |
                        | ---- | --------- | -------- | ---------- | ------------- | ------------- | ------- |
                        | Load | 2 s (15%) | Client   | 8 s (25%)  | 4x as fast    | at least 5x   | MISSED  |
                        | Load | 2 s (15%) | Client   | 8 s (25%)  | 0.25x as much | at most 0.25x | met     |
                        """);
    }

    @Test
    void aPercentileIsAValueThatWasMeasured() {
        assertThat(new Samples(IntStream.rangeClosed(1, 20)
                                .asDoubleStream()
                                .boxed()
                                .toList())
                        .percentile(95))
                .isEqualTo(19);
    }

    @Test
    void theCheckAfterARunNoticesOneStaleRecord(@TempDir Path folder) throws IOException {
        Contents expected = Catalog.write(folder.resolve("catalog.ndjson"), 3, number -> 0);
        try (Algolia algolia = Algolia.start()) {
            algolia.save("shop", Catalog.record(2, 0), Catalog.record(0, 0), Catalog.record(1, 1));
            assertThat(Contents.of(algolia, "shop")).isNotEqualTo(expected);

            algolia.save("shop", Catalog.record(1, 0));
            assertThat(Contents.of(algolia, "shop")).isEqualTo(expected);
        }
    }
}
