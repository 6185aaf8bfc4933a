package dev.camelia.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The common ground of the engine's tests: one feed pipeline named shop, stepped by hand. */
public abstract class FeedRig {
    protected final TestClock clock = new TestClock(Instant.now());

    @AutoClose
    protected final Algolia algolia = Algolia.start();

    protected Shop shop;
    protected Catalog catalog;
    protected Rig rig;

    @BeforeEach
    void openRig(@TempDir Path folder) {
        shop = new Shop(folder, algolia).pipelines(Catalog.PIPELINE);
        catalog = new Catalog(shop);
        rig = new Rig(shop, "shop", clock);
    }

    @AfterEach
    void closeRig() {
        rig.close();
    }

    /** Adds keys to the pipeline, and restarts it. */
    protected void configure(String keys) {
        shop.pipelines(Catalog.PIPELINE + keys.indent(2));
        rig.restart();
    }

    protected void load(int products) {
        catalog.export(products);
        assertThat(rig.sync().error()).isEmpty();
        algolia.resetCounts();
    }

    protected Map<String, ObjectNode> live() {
        return algolia.records("shop");
    }

    protected void assertEqualToTheSource() {
        assertThat(rig.held()).isEmpty();
        assertThat(live()).isEqualTo(catalog.products());
    }

    protected void stepUntil(BooleanSupplier condition) {
        for (int i = 0; !condition.getAsBoolean(); i++) {
            assertThat(i).as("steps taken; held: %s", rig.held()).isLessThan(1000);
            clock.advance(Duration.ofMillis(rig.step() ? 1 : 250));
        }
    }

    protected void steps(int count) {
        AtomicInteger taken = new AtomicInteger();
        stepUntil(() -> taken.getAndIncrement() == count);
    }
}
