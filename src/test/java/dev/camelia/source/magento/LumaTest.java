package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.MariaDb;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Magento's own sample shop, through the commands. The expected records were worked out from it with plain SQL. */
class LumaTest {
    private static final List<String> BASES = List.of("magento2_default_", "magento2_additional_store_view_");
    private static final String PRODUCTS = "magento2_default_products";

    @TempDir
    Path folder;

    @AutoClose
    Algolia algolia = Algolia.start();

    @AutoClose
    MariaDb luma;

    private Shop shop;

    @BeforeEach
    void load() {
        luma = MariaDb.loaded(RealData.path("magento/luma-2.4.0.sql.gz"));
        // The dump has rule prices for the three days around this one.
        Clock clock =
                Clock.offset(Clock.systemUTC(), Duration.between(Instant.now(), Instant.parse("2021-01-14T12:00:00Z")));
        shop = new Shop(folder, algolia).clock(clock).pipelines(SmallMagento.pipeline(luma, ""));
    }

    @Test
    void givesEveryExpectedRecord() throws IOException {
        shop.sync();

        for (int store = 1; store <= 2; store++) {
            String base = BASES.get(store - 1);
            Map<String, ObjectNode> products = algolia.records(base + "products");
            List<String> expected =
                    Files.readAllLines(RealData.path("magento/expected-products-store" + store + ".ndjson"));
            assertThat(products).hasSize(187).hasSameSizeAs(expected);
            for (String line : expected) {
                JsonNode wanted = Json.parse(line);
                ObjectNode record =
                        products.get(wanted.path("objectID").asText()).deepCopy();
                assertThat(record.get("ordered_qty").isNull()).isTrue();
                assertThat(record.path("image_url").asText()).contains(".example/media/catalog/product/");
                record.remove(List.of("image_url", "thumbnail_url", "ordered_qty", "algoliaLastUpdateAtCET"));
                assertThat(sorted(record)).isEqualTo(sorted(wanted));
                assertThat(record.at("/sku/0")).isEqualTo(wanted.at("/sku/0"));
            }
            Map<String, ObjectNode> categories = algolia.records(base + "categories");
            assertThat(categories.values().stream()
                            .sorted(Comparator.comparingInt(
                                    category -> category.path("objectID").asInt()))
                            .map(category -> category.path("objectID").asText() + ":" + category.path("product_count"))
                            .collect(Collectors.joining(" ")))
                    .isEqualTo(
                            "3:34 4:14 5:11 6:9 9:6 10:6 14:11 15:13 16:12 17:12 18:12 19:12 23:12 24:12 25:12 26:14 27:13 28:12");
            OnSmallMagento.has(
                    categories.get("27"), "{'name': 'Pants', 'path': 'Women / Bottoms / Pants', 'level': 4}");
            assertThat(algolia.records(base + "pages")).containsOnlyKeys("2", "3", "4", "5", "6");
            assertThat(algolia.records(base + "suggestions")).isEmpty();
            ObjectNode facets = Json.object();
            facets.set("categories.level0", counts(products.values(), "/categories/level0"));
            facets.set("color", counts(products.values(), "/color"));
            OnSmallMagento.has(facets, """
                    {'categories.level0': {'Women': 75, 'Men': 72, 'Gear': 34, 'Training': 6},
                     'color': {'Blue': 80, 'Black': 63, 'Red': 55, 'Green': 54, 'Purple': 42, 'Orange': 40, 'Gray': 32,
                               'Yellow': 28, 'White': 20, 'Brown': 4, 'Lavender': 1}}""");
            assertThat(algolia.indexSettings(base + "products").path("replicas"))
                    .isEmpty();
        }
        assertThat(algolia.records("magento2_default_categories")
                        .get("27")
                        .path("url")
                        .asText())
                .isEqualTo("https://luma.example/women/bottoms-women/pants-women.html");
        assertThat(algolia.records(PRODUCTS).get("1").path("image_url").asText())
                .endsWith("/m/b/mb01-blue-0.jpg");
        assertThat(shop.run("sync", "--json").exits(0).json().findValue("built").asInt())
                .isZero();
        shop.run("verify").exits(0);
    }

    @Test
    void followsTheShopsSettingsToEmptyCategoriesAndReplicas() {
        shop.sync();
        assertThat(algolia.indexSettings(PRODUCTS).path("attributesForFaceting"))
                .hasSize(5);

        config("indexing_manager/algolia_indexing/enable_indexing", 0);
        config("categories/categories/index_empty_categories", 1);
        config("instant/instant/is_instant_enabled", 1);
        shop.sync();
        for (String base : BASES) {
            assertThat(algolia.records(base + "categories")).hasSize(26);
            assertThat(algolia.indexSettings(base + "products").path("replicas"))
                    .hasSize(3);
        }

        config("advanced/advanced/customer_groups_enable", 1);
        shop.sync();
        for (String base : BASES) {
            assertThat(algolia.indexSettings(base + "products").path("replicas"))
                    .hasSize(9);
        }
        assertThat(algolia.indexSettings(PRODUCTS + "_price_group_2_asc")
                        .at("/ranking/0")
                        .asText())
                .isEqualTo("asc(price.USD.group_2)");
        algolia.resetCounts();
        shop.run("reindex", "--only", "products").exits(0);
        assertThat(algolia.operations()).isEqualTo(2 * 187);
        assertThat(algolia.records(PRODUCTS + "_price_group_2_asc")).hasSize(187);
    }

    private static ObjectNode counts(Collection<ObjectNode> records, String field) {
        ObjectNode counts = Json.object();
        records.stream()
                .map(record -> record.at(field))
                .flatMap(value -> value.isTextual() ? Stream.of(value) : value.valueStream())
                .forEach(value ->
                        counts.put(value.asText(), counts.path(value.asText()).asInt() + 1));
        return counts;
    }

    private void config(String path, int value) {
        luma.execute(
                "INSERT INTO m2_core_config_data (path, value) VALUES ('algoliasearch_" + path + "', " + value + ")");
    }

    private static JsonNode sorted(JsonNode node) {
        if (node.isArray()) {
            return Json.array()
                    .addAll(node.valueStream()
                            .sorted(Comparator.comparing(JsonNode::toString))
                            .toList());
        }
        ObjectNode object = Json.object();
        node.forEachEntry((field, value) -> object.set(field, sorted(value)));
        return node.isObject() ? object : node;
    }
}
