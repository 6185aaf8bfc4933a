package dev.camelia.algolia;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompressionTest {
    @Test
    void batchesAreCompressedOnceTheLinkIsTheLimit(@TempDir Path folder) {
        try (Algolia algolia = Algolia.start()) {
            algolia.latency(Duration.ofMillis(350));
            Shop shop = new Shop(folder, algolia)
                    .pipelines(Catalog.PIPELINE + "  algolia: {concurrency: 1, batch-bytes: 100000}");
            Catalog catalog = new Catalog(shop).export(600);
            catalog.products().values().forEach(product -> product.put("text", "again and again ".repeat(64)));
            catalog.export();

            shop.sync();

            assertThat(algolia.records("shop")).isEqualTo(catalog.products());
            assertThat(algolia.counters().path("bytes").asLong()).isBetween(100_000L, 550_000L);
        }
    }
}
