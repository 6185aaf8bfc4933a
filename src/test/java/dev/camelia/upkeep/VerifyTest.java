package dev.camelia.upkeep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Service;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerifyTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    Shop shop;
    Catalog catalog;

    @BeforeEach
    void configure(@TempDir Path folder) {
        shop = new Shop(folder, algolia).pipelines(Catalog.PIPELINE);
        catalog = new Catalog(shop);
    }

    private void saveByHand(Collection<ObjectNode> records) {
        algolia.save("shop", records.stream().map(ObjectNode::toString).toArray(String[]::new));
        algolia.resetCounts();
    }

    @Test
    void findsEachKindOfDifferenceAndChangesNothingUnlessAsked() {
        catalog.export(2500);
        shop.sync();
        assertThat(shop.run("verify").exits(0).out()).contains("compared 2,500 records", "none differs");
        algolia.call("DELETE", "/1/indexes/shop/P-1", "");
        saveByHand(List.of(Catalog.product("P-2", 7), Catalog.product("stray", 1)));
        catalog.change("P-3", 30);

        assertThat(shop.run("verify").exits(3).out())
                .contains("1 missing, 2 stale, 1 surplus", "P-2 price: 7 -> 10", "surplus: stray");
        assertThat(algolia.operations()).isZero();

        shop.run("verify", "--repair").exits(0);
        assertThat(algolia.operations()).isEqualTo(4);
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @ParameterizedTest
    @ValueSource(strings = {"search", "ingestion"})
    void aTakeoverSendsOnlyWhatDiffersAndLeavesOthersRecords(String api) {
        shop.pipelines(Catalog.PIPELINE + "  algolia: {api: " + api + ", region: eu}");
        saveByHand(catalog.export(100).products().values());
        saveByHand(List.of(Catalog.product("P-2", 7), Catalog.product("theirs", 1)));

        assertThat(shop.run("sync", "--dry-run").exits(0).out()).contains("P-2 price: 7 -> 10", "costs 1 operation");
        assertThat(shop.sync().out()).contains("sent 1,", "1 record that the source lacks");
        assertThat(algolia.records("shop")).containsKey("theirs");
        assertThat(shop.run("status").exits(0).out()).contains("100 records, and 1 that the source lacks");

        shop.run("verify", "--repair").exits(0);
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @Test
    void throughTheIngestionApiItComparesWhatTheTransformationLeavesAlone() {
        String ingesting = Catalog.PIPELINE + "  algolia: {api: ingestion, region: eu}\n";
        shop.pipelines(ingesting);
        catalog.export(5);
        shop.sync();
        saveByHand(List.of(Catalog.product("P-1", 10).put("name", "LOUD").put("margin", 3), Catalog.product("P-2", 7)));
        assertThat(shop.run("verify").exits(0).out()).contains("only the presence");

        shop.pipelines(ingesting + "  transformed: [name, margin]");
        assertThat(shop.run("verify").exits(3).out())
                .contains("1 stale", "P-2 price: 7 -> 10")
                .doesNotContain("presence");
        shop.pipelines(ingesting + "  transformed: []");
        shop.run("verify", "--repair").exits(0);
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @Test
    void aRepairLetsDeletionsPassWhileItBrowsesAndCanBeCancelled() {
        catalog.export(5);
        shop.sync();
        saveByHand(List.of(Catalog.product("stray", 1)));
        algolia.inject(Fault.stall(Duration.ofSeconds(12)).on("/browse").times(1));
        try (Service service = shop.serve()) {
            CompletableFuture<Shop.Outcome> repair =
                    CompletableFuture.supplyAsync(() -> shop.run("verify", "--repair"));
            await().until(() -> algolia.requestLines().stream().anyMatch(line -> line.contains("/browse")));
            catalog.delete("P-1");
            await().until(() -> !algolia.records("shop").containsKey("P-1"));
            assertThat(shop.run("verify", "--cancel").exits(0).out()).contains("was cancelled");
            assertThat(repair.join().exits(1).all()).contains("was cancelled");
            assertThat(shop.run("verify").exits(3).out()).contains("surplus: stray");
        }
    }

    @Test
    void aTakeoverThatWouldRemoveAFacetIsHeld() {
        saveByHand(catalog.export(100).products().values().stream()
                .map(product -> product.deepCopy().put("brand", "Acme").put("unused", 1))
                .toList());
        algolia.call(
                "PUT",
                "/1/indexes/shop/settings",
                "{\"attributesForFaceting\":[\"afterDistinct(searchable(brand))\"]}");

        assertThat(shop.run("sync").exits(3).out())
                .contains("lose the field \"brand\"")
                .doesNotContain("unused");
        assertThat(algolia.operations("updateObject")).isZero();

        shop.run("approve", "shop").exits(0);
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @Test
    void aTakeoverWaitsWhileInputIsMissing() throws IOException {
        saveByHand(List.of(Catalog.product("P-1", 30)));
        catalog.export(3).change("P-1", 20).change("P-1", 25).change("P-1", 30);
        Path lost = Files.move(shop.path("changes/2.json"), shop.path("2.json"));

        assertThat(shop.run("sync").exits(3).out()).contains("may be newer than ours");
        assertThat(algolia.operations()).isZero();

        Files.move(lost, shop.path("changes/2.json"));
        shop.sync();
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }

    @Test
    void aRepairThatWouldDeleteMostOfTheIndexIsHeldAsAWhole() {
        catalog.export(3000);
        shop.sync();
        saveByHand(IntStream.range(0, 2500)
                .mapToObj(i -> Catalog.product("F-" + i, 1))
                .toList());

        assertThat(shop.run("verify", "--repair").exits(3).out()).contains("2,500 records would be deleted");
        assertThat(algolia.operations()).isZero();
    }

    @Test
    void aScheduledVerifyHoldsWhatItFinds() {
        shop.pipelines(Catalog.PIPELINE + "  verify-schedule: 200ms");
        catalog.export(5);
        shop.sync();
        saveByHand(List.of(Catalog.product("P-2", 7)));

        try (Service service = shop.serve()) {
            await().untilAsserted(
                            () -> assertThat(shop.run("status").exits(3).out()).contains("verify found 1"));
            assertThat(shop.run("reindex").exits(0).out()).contains("reindexed shop with 5 records");
            assertThat(service.bean(CamelContext.class).getRoute("shop.swap")).isNotNull();
        }
        assertThat(algolia.records("shop")).isEqualTo(catalog.products());
    }
}
