package dev.camelia.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Json;
import dev.camelia.state.Errands.Hint;
import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On PostgreSQL; the webhook's tests cover SQLite. */
class ErrandsTest {
    @Test
    void aFileHasOneHintWhichIsKeptIfItComesAgainWhileItIsFollowed(@TempDir Path folder) {
        try (Algolia algolia = Algolia.start();
                Postgres postgres = Postgres.fresh();
                Rig rig = new Rig(
                        new Shop(folder, algolia)
                                .configure(
                                        "state: \"" + postgres.ownerUrl() + "\"",
                                        "p: {source: {type: kontent, blobs: in}}"),
                        "p",
                        new TestClock(Instant.now()))) {
            Hint newer = new Hint("blobs", "a.json", "v2", Instant.ofEpochMilli(2));
            rig.store().write(tables -> {
                Errands errands = tables.errands();
                errands.add(List.of(newer));
                long serial = errands.lastSerial();
                errands.add(List.of(new Hint("blobs", "a.json", "v1", Instant.ofEpochMilli(1))));
                errands.forget(List.of(newer), serial);
                assertThat(errands.hints(10)).containsExactly(newer);
                errands.forget(List.of(newer), errands.lastSerial());
                assertThat(errands.anyHint()).isFalse();

                long order = errands.order(Json.object(), Instant.EPOCH);
                assertThat(errands.orders()).extracting(Errands.Order::id).containsExactly(order);
                assertThat(List.of(errands.withdraw(order), errands.withdraw(order)))
                        .containsExactly(true, false);
            });
        }
    }
}
