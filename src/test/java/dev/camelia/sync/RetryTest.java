package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.FeedRig;
import dev.camelia.testing.Sqlite;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** A {@link Rig} has no schedules, so whatever mends here does so by itself. */
class RetryTest extends FeedRig {
    @Test
    void aLocationThatFailedIsListedAgain() throws IOException {
        load(3);
        Files.move(shop.path("full"), shop.path("lost"));
        assertThat(rig.sync().error()).isNotEmpty();
        Files.move(shop.path("lost"), shop.path("full"));
        catalog.export(4);
        stepUntil(() -> live().size() == 4 && rig.held().isEmpty());
    }

    @Test
    void aDatabaseTakesOverFromAFeedAndItsFailedWatchLooksAgain() {
        try (Sqlite erp = Sqlite.fresh()) {
            shop.pipelines(
                    "shop: {source: {type: sql, url: '" + erp.url() + "', query: SELECT * FROM part, compare: 7d}}");
            rig.restart();
            erp.execute("CREATE TABLE part (id INT PRIMARY KEY)", "INSERT INTO part VALUES (0)");
            assertThat(rig.sync().error()).isEmpty();
            erp.execute("INSERT INTO part VALUES (1)", "ALTER TABLE part RENAME TO lost");
            rig.engine().watches().lookAtAll();
            erp.execute("ALTER TABLE lost RENAME TO part");
            stepUntil(() -> live().size() == 2 && rig.held().isEmpty());
        }
    }
}
