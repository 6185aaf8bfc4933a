package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How many units are built at once follows the last ones, which may have been far smaller than the next. */
@Tag("capped")
class SkewedSizesTest {
    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @Test
    void aSnapshotThatChangesThousandsOfLongRowsFitsTheHeap() throws IOException {
        Shop shop = new Shop(folder, algolia)
                .pipelines("shop: {settle: 1ms, drop: manual, source: {type: feed, snapshots: feed.ndjson}}");
        String manual = "Read this first. ".repeat(4200);
        for (int price = 1; price <= 2; price++) {
            try (BufferedWriter feed = Files.newBufferedWriter(shop.path("feed.ndjson"))) {
                for (int number = 0; number < 2100; number++) {
                    feed.write(
                            "{\"objectID\":\"%d\",\"price\":%d,\"manual\":\"%s\"}\n".formatted(number, price, manual));
                }
            }
            shop.run("sync", "--timeout", "2m").exits(0);
        }
        assertThat(algolia.records("shop").values())
                .hasSize(2100)
                .allMatch(record -> record.path("price").asInt() == 2);
    }

    @Test
    void aRunOfLongRowsAfterManyShortOnesFitsTheHeap() throws IOException {
        Shop shop = new Shop(folder, algolia)
                .pipelines("shop: {settle: 1ms, drop: manual, source: {type: feed, snapshots: feed.ndjson}}");
        String manual = "Read this first. ".repeat(90_000);
        try (BufferedWriter feed = Files.newBufferedWriter(shop.path("feed.ndjson"))) {
            for (int number = 0; number < 3200; number++) {
                feed.write(
                        "{\"objectID\":\"%04d\",\"manual\":\"%s\"}\n".formatted(number, number < 3000 ? "" : manual));
            }
        }
        shop.run("sync", "--timeout", "2m").exits(0);
        assertThat(algolia.records("shop")).hasSize(3200).isEqualTo(shop.preview("shop", "shop"));
    }
}
