package dev.camelia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpkeepCommandsTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    Shop shop;
    Catalog catalog;

    @BeforeEach
    void load(@TempDir Path folder) {
        shop = new Shop(folder, algolia).pipelines(Catalog.PIPELINE);
        catalog = new Catalog(shop).export(30);
        shop.sync();
        algolia.resetCounts();
    }

    @Test
    void clearingTheQueueAsksFirstAndLosesNothing() {
        shop.run("pause").exits(0);
        catalog.change("P-1", 20);
        shop.run("sync").exits(1);
        assertThat(shop.run("queue", "list").exits(0).out()).contains("1 unit waiting", "P-1");

        assertThat(shop.answer("n").run("queue", "clear").exits(2).err()).contains("drop the 1 waiting unit");
        shop.answer("y").run("queue", "clear").exits(0);
        assertThat(shop.run("queue", "list").out()).contains("0 units waiting");

        shop.run("resume").exits(0);
        shop.run("queue", "process").exits(0);
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
        assertThat(algolia.operations()).isEqualTo(1);
    }

    @Test
    void aRenamedPipelineKeepsItsState() {
        shop.pipelines(Catalog.PIPELINE.replace("shop:", "store:") + "  index: shop");

        shop.run("pipeline", "rename", "shop", "store").exits(0);

        assertThat(shop.sync().out()).contains("store: read 0");
        assertThat(algolia.operations()).isZero();
    }

    @Test
    void anOrphanedIndexIsListedAndTouchedOnlyOnRequest() {
        algolia.save("shop", "{\"objectID\":\"theirs\"}");
        shop.pipelines(Catalog.PIPELINE + "  index: renamed");
        shop.sync();
        assertThat(shop.run("status").exits(0).out()).contains("orphaned: shop");
        assertThat(algolia.records("shop")).hasSize(31);

        shop.run("pipeline", "remove", "shop", "--delete-records", "--yes").exits(0);

        assertThat(algolia.records("shop")).containsOnlyKeys("theirs");
        assertThat(algolia.records("renamed")).hasSize(30);
        assertThat(shop.run("status").out()).doesNotContain("orphaned");
    }

    @Test
    void theSampleNamesRecordsNearTheLimit() {
        catalog.change(Catalog.product("P-4", 1).put("text", "x".repeat(90_000)));

        assertThat(shop.run("batching", "optimize").exits(0).out())
                .contains("30 records sampled", "shop/P-4 (90,", "batch-bytes");
    }

    @Test
    void approvingAHeldReindexSeesItThrough() {
        algolia.save(
                "shop",
                IntStream.range(0, 100)
                        .mapToObj(i -> Catalog.product("F-" + i, 1).toString())
                        .toArray(String[]::new));
        assertThat(shop.run("reindex").exits(3).out()).contains("did not finish", "the live one 130");

        assertThat(shop.run("approve", "shop").exits(0).out()).contains("reindexed shop with 30 records");
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @Test
    void aSyncGivesUpAfterItsTimeoutAndLosesNothing() {
        algolia.inject(Fault.refuse(503));
        catalog.change("P-1", 20);
        assertThat(shop.run("sync", "--timeout", "1s").exits(1).err()).contains("no progress", "503");

        algolia.clearFaults();
        shop.sync();
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @Test
    void removingAPipelineSparesTheRecordsThatAnotherHasTakenOver() {
        shop.pipelines(Catalog.PIPELINE.replace("shop:", "store:") + "  index: shop");
        catalog.delete("P-1");
        shop.sync();

        assertThat(shop.run("pipeline", "remove", "shop", "--delete-records", "--yes")
                        .exits(0)
                        .out())
                .contains("except 29 records that another pipeline has");

        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @Test
    void aReindexGivesUpOnTasksThatAreNeverPublished() {
        algolia.holdPublishing();
        assertThat(shop.run("reindex", "--timeout", "1s").exits(1).err())
                .contains("no progress", "waiting for Algolia");

        algolia.resumePublishing();
        assertThat(shop.sync().out()).contains("reindexed shop with 30 records");
    }

    @Test
    void aReindexThatCannotBeginNamesTheCause() {
        shop.pipelines(Catalog.PIPELINE + "  settings: {hitsPerPage: 7}");
        algolia.inject(Fault.refuse(503).onEveryCall());

        assertThat(shop.run("reindex", "--timeout", "3s").exits(1).err()).contains("no progress", "503");
    }

    @Test
    void anOrphanThatTheFileNamesAgainIsNotEmptied() {
        shop.pipelines(Catalog.PIPELINE + "  index: renamed").sync();
        shop.pipelines(Catalog.PIPELINE);

        assertThat(shop.run("pipeline", "remove", "shop", "--delete-records", "--yes")
                        .exits(2)
                        .err())
                .contains("fill shop again");

        assertThat(algolia.records("shop")).hasSize(30);
    }

    @Test
    void statusTellsOfARollback() {
        shop.run("reindex", "--keep-previous").exits(0);
        shop.run("reindex", "--rollback").exits(0);

        assertThat(shop.run("status").out()).contains("paused", "rolled back");
    }

    @Test
    void aReindexCanBeTheFirstCommandAndFindsNothingToCancelAfterwards(@TempDir Path other) {
        Shop fresh = new Shop(other, algolia).pipelines(Catalog.PIPELINE + "  index: fresh");
        new Catalog(fresh).export(5);

        assertThat(fresh.run("reindex", "--timeout", "20s").exits(0).out()).contains("reindexed fresh with 5 records");
        assertThat(fresh.run("reindex", "--cancel", "--timeout", "20s").exits(1).err())
                .contains("no reindex is under way");
    }

    @Test
    void aRepairWithoutAnyInputDeletesNothing(@TempDir Path other) {
        algolia.save("small", "{\"objectID\":\"theirs\"}");
        Shop fresh = new Shop(other, algolia).pipelines(Catalog.PIPELINE + "  index: small");
        fresh.write("full/.keep", "");
        fresh.write("changes/.keep", "");

        assertThat(fresh.run("verify", "--repair").exits(3).out()).contains("would be deleted from small");
        fresh.run("reindex", "--in-place", "--timeout", "20s").exits(3);
        assertThat(algolia.records("small")).hasSize(1);
    }
}
