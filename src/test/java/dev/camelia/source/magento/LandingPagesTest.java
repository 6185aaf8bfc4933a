package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.app.Service;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.model.Json;
import dev.camelia.storefront.Front;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The storefront takes its stores, prices and landing pages from Magento's tables. */
class LandingPagesTest {
    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    final SmallMagento magento = new SmallMagento();

    @Test
    void servesTheExtensionsPages() {
        magento.sql("""
                CREATE TABLE algoliasearch_landing_page (landing_page_id INT, store_id INT, url_key TEXT, is_active SMALLINT,
                  title TEXT, content TEXT, query TEXT, configuration TEXT, date_from DATETIME, date_to DATETIME);
                INSERT INTO algoliasearch_landing_page VALUES
                  (7, 0, 'sale/tents.html', 1, 'Tents', '<p>Dry &amp; warm</p>', 'tent',
                    '{"categories.level0": "Outdoor /// Tents", "price.USD.default": {"<=": [60]}}', '2020-01-01', NULL),
                  (8, 2, 'french', 1, 'Tentes', NULL, NULL, NULL, NULL, NULL),
                  (9, 0, 'off', 0, 'Off', NULL, NULL, NULL, NULL, NULL),
                  (10, 0, 'over', 1, 'Over', NULL, NULL, NULL, NULL, '2020-01-01'),
                  (11, 0, 'broken', 1, 'Broken', NULL, NULL, '{', NULL, NULL)""");
        Shop shop = new Shop(folder, algolia)
                .pipelines(SmallMagento.pipeline(magento.db, "") + "  storefront: {search-key: "
                        + LocalAlgolia.SEARCH_KEY + "}\n");
        shop.sync();
        try (Service service = shop.serve()) {
            Front front = Front.of(service, "shop");
            JsonNode config = front.config("store=default&landing=sale/tents.html");

            assertThat(config.path("priceKey").asText()).isEqualTo("price.USD.default");
            assertThat(config.path("landingPages").findValuesAsText("key")).containsExactly("sale/tents.html");
            assertThat(front.config("store=fr").path("landingPages").findValuesAsText("key"))
                    .containsExactly("french", "sale/tents.html");
            OnSmallMagento.has(
                    config.path("landingPage"),
                    "{'query': 'tent', 'ruleContext': 'magento-landingpage-7', 'banner': {'text': 'Dry & warm'}}");
            assertThat(front.get("pages/sale/tents.html").body()).contains("src=\"../../search.js\"");
            JsonNode found = algolia.sendAs(
                            config.path("apiKey").asText(),
                            "POST",
                            "/1/indexes/" + SmallMagento.PRODUCTS + "/query",
                            Json.object().set("filters", config.get("filters")).toString())
                    .body();
            assertThat(found.path("hits").findValuesAsText("objectID"))
                    .as("%s", found)
                    .containsExactly("10");
        }
    }
}
