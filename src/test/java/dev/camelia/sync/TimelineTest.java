package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Lane;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    @Test
    void aLeaseTakenBeforeTheClockWasSetBackHoldsNobodyUp(@TempDir Path folder) {
        TestClock clock = new TestClock(Instant.now());
        try (Database database = Database.open(folder)) {
            PipelineStore store = database.pipeline("bikes");
            store.write(
                    tables -> tables.lease().take("elsewhere", clock.instant().plusSeconds(20)));
            assertThat(Lease.take(store, clock, "")).isEmpty();
            clock.advance(Duration.ofHours(-2));
            assertThat(Lease.take(store, clock, "")).isPresent().get().satisfies(Lease::close);
        }
    }

    @Test
    void aChangeMarkedBeforeTheClockWasSetBackIsSent(@TempDir Path folder) {
        Instant start = Instant.now();
        TestClock clock = new TestClock(start);
        Shop shop = new Shop(folder, algolia).pipelines("bikes: {source: {type: feed, snapshots: bikes.json}}");
        shop.write("bikes.json", "[{\"objectID\": \"a\", \"price\": 1}]");
        try (Rig rig = new Rig(shop, "bikes", clock)) {
            rig.sync();
            clock.advance(Duration.ofHours(2));
            shop.write("bikes.json", "[{\"objectID\": \"a\", \"price\": 20}]");
            rig.poll();
            assertThat(rig.engine().clockWentBack()).isFalse();
            clock.set(start.plusSeconds(60));
            assertThat(rig.engine().clockWentBack()).isTrue();
            rig.restart();
            rig.sync();
            assertThat(algolia.records("bikes").get("a").path("price").asInt()).isEqualTo(20);
            assertThat(rig.engine().clockWentBack()).isFalse();
        }
    }

    @Test
    void aTaskThatIsPendingWhenTheClockGoesBackIsStillFollowed(@TempDir Path folder) {
        TestClock clock = new TestClock(Instant.now());
        Shop shop = new Shop(folder, algolia).pipelines("bikes: {source: {type: feed, snapshots: bikes.json}}");
        shop.write("bikes.json", "[{\"objectID\": \"a\", \"price\": 1}]");
        try (Rig rig = new Rig(shop, "bikes", clock)) {
            rig.sync();
            shop.write("bikes.json", "[{\"objectID\": \"a\", \"price\": 22}]");
            rig.poll();
            rig.send(rig.build(Lane.CHANGES).orElseThrow());
            clock.advance(Duration.ofHours(-2));
            rig.engine().tick();
            assertThat(rig.engine().workspace().troubles().told()).isEmpty();
        }
    }
}
