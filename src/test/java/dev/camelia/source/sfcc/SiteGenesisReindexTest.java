package dev.camelia.source.sfcc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.app.Service;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The reindex command beside a running service, on Salesforce's demo shop. */
class SiteGenesisReindexTest {
    private static final String PRODUCTS = "shop__products__en_US";
    private static final String INDEX = "/1/indexes/" + PRODUCTS;

    @AutoClose
    final Algolia algolia = Algolia.start();

    final Map<String, Integer> prices = new HashMap<>();
    int archives;

    @Test
    void losesNothingMadeByHandAndNoPriceThatArrivesMeanwhile(@TempDir Path folder) throws IOException {
        Shop shop = new Shop(folder, algolia).pipelines("""
                shop:
                  index-prefix: shop
                  schedule: 100ms
                  source: {type: sfcc, site: SiteGenesis, locales: en_US, full: full, deltas: outbox}
                """);
        shop.write("full/demo.zip", Files.readAllBytes(RealData.path("sfcc/sitegenesis-demo.zip")));
        shop.sync();
        Deque<String> variants = new ArrayDeque<>(algolia.records(PRODUCTS).keySet().stream()
                .filter(id -> id.matches("\\d{12}"))
                .toList());
        editByHand();
        algolia.save(PRODUCTS, "{\"objectID\":\"stray\"}");
        // Every step then lasts long enough for archives to arrive during it.
        algolia.publishDelay(Duration.ofMillis(300));

        try (Service service = shop.serve()) {
            CompletableFuture<Shop.Outcome> reindex = CompletableFuture.supplyAsync(() -> shop.run("reindex"));
            Awaitility.await()
                    .pollInterval(Duration.ofMillis(100))
                    .atMost(Duration.ofMinutes(2))
                    .until(() -> {
                        reprice(shop, variants);
                        return algolia.requestLines().stream().anyMatch(line -> line.contains("/operation"))
                                && shop.run("status").out().lines().noneMatch(line -> line.contains("reindex since"));
                    });
            assertThat(reindex.join().exits(0).out()).contains("reindexed", PRODUCTS);
            shop.sync();
        }

        Map<String, ? extends JsonNode> live = algolia.records(PRODUCTS);
        assertThat(live).hasSize(185).doesNotContainKey("stray").isEqualTo(algolia.records("by_hand"));
        assertThat(prices)
                .hasSizeGreaterThan(3)
                .allSatisfy((id, price) ->
                        assertThat(live.get(id).at("/price/USD").asInt()).as(id).isEqualTo(price));
        assertThat(algolia.indexSettings(PRODUCTS).path("hitsPerPage").asInt()).isEqualTo(7);
        assertThat(algolia.indexSettings("by_hand").at("/ranking/0").asText()).isEqualTo("desc(name)");
        assertThat(idsOf("rules")).containsExactly("sale");
        assertThat(idsOf("synonyms")).containsExactly("pants");
        assertThat(algolia.indices()).noneMatch(name -> name.contains("tmp"));
        shop.run("verify").exits(0);
    }

    private void editByHand() {
        algolia.call("PUT", INDEX + "/settings", """
                {"hitsPerPage": 7, "replicas": ["by_hand"]}""");
        algolia.call("PUT", "/1/indexes/by_hand/settings", """
                {"ranking": ["desc(name)"]}""");
        algolia.call("PUT", INDEX + "/synonyms/pants", """
                {"objectID": "pants", "type": "synonym", "synonyms": ["pants", "trousers"]}""");
        algolia.call("PUT", INDEX + "/rules/sale", """
                {"objectID": "sale", "consequence": {"params": {"query": "suit"}}}""");
    }

    /** The variants take turns, so that a later archive seldom covers up the loss of an earlier one. */
    private void reprice(Shop shop, Deque<String> variants) {
        String id = variants.remove();
        variants.add(id);
        int price = 1 + archives % 7;
        prices.put(id, price);
        shop.write(
                "outbox/%06d.zip".formatted(++archives),
                Xml.zip(Xml.bookWith(
                        "usd-sale-prices",
                        "<currency>USD</currency><online-flag>true</online-flag><parent>usd-list-prices</parent>",
                        Xml.price(id, price))));
    }

    private Iterable<String> idsOf(String kind) {
        return algolia.call("POST", INDEX + "/" + kind + "/search", "{}").findValuesAsText("objectID");
    }
}
