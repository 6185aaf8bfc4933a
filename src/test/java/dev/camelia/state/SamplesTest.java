package dev.camelia.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesTest {
    @Test
    void eachScaleAddsUpAndForgetsWhatHasLeftItsChart(@TempDir Path folder) {
        Instant start = Instant.parse("2026-03-01T10:00:00Z");
        Instant later = start.plus(Duration.ofMinutes(10));
        try (Database database = Database.open(folder)) {
            database.pipeline("shop").write(tables -> {
                tables.samples().add(new Samples.Sample(1, 2, Duration.ofSeconds(9)), start);
                tables.samples().add(new Samples.Sample(10, 20, Duration.ofSeconds(3)), later);
                assertThat(tables.samples().until(later, Samples.Scale.DAY))
                        .endsWith(new Samples.Sample(11, 22, Duration.ofSeconds(9)));
                assertThat(tables.samples()
                                .until(later, Samples.Scale.HOUR)
                                .get(Samples.POINTS - 11)
                                .sent())
                        .isEqualTo(1);
                assertThat(tables.samples().until(start, Samples.Scale.MINUTES)).containsOnly(Samples.Sample.NONE);
            });
        }
    }
}
