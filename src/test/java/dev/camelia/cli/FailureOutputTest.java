package dev.camelia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureOutputTest {
    /** A process of its own, since the log and the command's own words meet only on a real standard error. */
    @Test
    void aFailedSyncGivesItsCauseOnce(@TempDir Path folder) throws Exception {
        try (Algolia algolia = Algolia.start()) {
            Shop shop = new Shop(folder, algolia)
                    .pipelines("parts: {source: {type: sql, url: 'jdbc:sqlite:none.db', query: SELECT * FROM parts}}");
            Process sync = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            "dev.camelia.app.Main",
                            "sync",
                            "--timeout",
                            "3s",
                            "--config",
                            shop.configFile().toString())
                    .redirectErrorStream(true)
                    .start();

            assertThat(sync.inputReader().lines().collect(Collectors.joining("\n")))
                    .containsOnlyOnce("none.db does not exist")
                    .containsOnlyOnce("parts failed")
                    .doesNotContain("cannot be used");
            assertThat(sync.waitFor()).isEqualTo(1);
        }
    }
}
