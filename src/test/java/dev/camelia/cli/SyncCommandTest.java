package dev.camelia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SyncCommandTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    Shop shop;

    @BeforeEach
    void configure(@TempDir Path folder) {
        shop = new Shop(folder, algolia).pipelines("""
                bikes:
                  settle: 100ms
                  source: {type: feed, snapshots: full, id: sku}
                """);
        shop.write("full/bikes.csv", "sku,name,price\nA,Roadster,900\nB,Cruiser,450\n");
    }

    @Test
    void sendsOnlyWhatChanged() {
        assertThat(shop.sync().out()).contains("bikes: read 2, built 2, sent 2");
        assertThat(algolia.records("bikes").get("A").path("name").asText()).isEqualTo("Roadster");

        algolia.resetCounts();
        shop.sync();
        assertThat(algolia.operations()).isZero();

        shop.write("full/bikes.csv", "sku,name,price\nA,Roadster,850\nB,Cruiser,450\n");
        JsonNode report = shop.run("sync", "--json").exits(0).json().at("/pipelines/bikes");
        assertThat(report.path("sent").asInt()).isEqualTo(1);
        assertThat(algolia.operations()).isEqualTo(1);
        assertThat(algolia.records("bikes")).isEqualTo(shop.preview("bikes", "bikes"));
    }

    @Test
    void aDryRunShowsChangesByFieldAndChangesNothing() {
        shop.sync();
        shop.write("full/bikes.csv", "sku,name,price\nA,Roadster,850\nC,Tandem,1200\n");
        algolia.resetCounts();

        assertThat(shop.run("sync", "--dry-run").exits(0).out())
                .contains("costs 3 operations", "1 to add, 1 to change, 1 to delete", "A price: \"900\" -> \"850\"");
        assertThat(algolia.operations()).isZero();

        shop.sync();
        assertThat(algolia.records("bikes")).containsOnlyKeys("A", "C");
    }

    @Test
    void aPauseHoldsEveryWriteUntilResumed() {
        shop.run("pause").exits(0);
        assertThat(shop.run("sync").exits(1).err()).contains("paused");
        assertThat(shop.run("status").out()).contains("bikes: paused");
        assertThat(algolia.operations()).isZero();

        shop.run("resume").exits(0);
        shop.sync();
        assertThat(algolia.records("bikes")).hasSize(2);
    }

    @Test
    void explainsWhereARecordStands() {
        shop.sync();
        algolia.save("bikes", "{\"objectID\":\"B\",\"sku\":\"B\",\"name\":\"Cruiser\",\"price\":\"1\"}");

        assertThat(shop.run("explain", "bikes", "A").exits(0).out()).contains("up to date in Algolia");
        assertThat(shop.run("explain", "bikes", "B").out()).contains("differs in Algolia (price: \"1\" -> \"450\")");
        assertThat(shop.run("explain", "bikes", "Z").out()).contains("not indexed");
    }

    @Test
    void aMistakeGetsOneLineAndExitCodeTwo() {
        assertThat(shop.run("sync", "bkes").exits(2).err()).contains("bikes").doesNotContain("Exception");
        assertThat(shop.run("sync", "--dry").exits(2).err()).contains("--dry-run");
    }

    @Test
    void checkFindsTheSourceAndTheKeySound() {
        assertThat(shop.run("check").exits(0).out()).contains("the source fills bikes", "every right");
        assertThat(shop.path("state")).doesNotExist();
    }
}
