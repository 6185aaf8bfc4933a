package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.app.Service;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.MariaDb;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands and the service, as a user runs them. */
class MagentoCommandsTest {
    @TempDir
    Path folder;

    @AutoClose
    Algolia algolia = Algolia.start();

    @AutoClose
    SmallMagento magento = new SmallMagento();

    private Shop shop;

    @BeforeEach
    void configure() {
        shop = new Shop(folder, algolia).pipelines(SmallMagento.pipeline(magento.db, ""));
    }

    @Test
    void initWritesAPipelineThatWorksAndKeepsThePasswordOut() throws IOException {
        Files.delete(shop.configFile());
        String url = magento.db.url() + "?user=" + MariaDb.USER + "&password=" + MariaDb.PASSWORD;

        assertThat(shop.run("init", url).exits(0).all())
                .contains("5 products and 2 store views", "DB_PASSWORD")
                .doesNotContain(MariaDb.PASSWORD);

        assertThat(Files.readString(shop.configFile()))
                .contains("type: magento")
                .doesNotContain(MariaDb.PASSWORD);
        assertThat(shop.env("DB_PASSWORD", MariaDb.PASSWORD).preview("magento", SmallMagento.PRODUCTS))
                .hasSize(3);
    }

    @Test
    void checkWarnsWhileTheExtensionStillIndexes() {
        magento.list("made_by_php");
        magento.config("currency/options/allow", "USD,CHF");
        magento.config("stores", 1, "~indexing_manager/algolia_indexing/enable_indexing", 0);
        magento.sql("UPDATE indexer_state SET status = 'invalid' WHERE indexer_id = 'catalog_product_price'");
        assertThat(shop.run("check").all())
                .contains(
                        "still indexes fr,",
                        "made_by_php",
                        "CHF",
                        "catalog_product_price is invalid",
                        "no changelog tables");

        magento.config("~indexing_manager/algolia_indexing/enable_indexing", 0);
        assertThat(shop.run("check").all()).doesNotContain("still indexes");

        magento.sql("DROP TABLE catalogrule_product_price");
        assertThat(shop.run("check").exits(1).all()).contains("catalogrule_product_price");
    }

    @Test
    void explainTellsWhyInEachStore() {
        magento.stock(202, false);
        magento.set(201, "special_price", 70);
        magento.set(10, "status", 2, 2);
        shop.sync();

        assertThat(shop.run("explain", "shop", "JACKET-BLUE").exits(0).out())
                .contains(
                        "not visible individually",
                        "product:200",
                        "\"JACKET-BLUE\" does not count, since it is out of stock",
                        "special price 70");
        assertThat(shop.run("explain", "shop", "10").exits(0).out())
                .contains("it is disabled (store fr)", "regular price is 50");
        assertThat(shop.run("explain", "shop", "category:2").exits(0).out()).contains("root category");
        assertThat(shop.run("explain", "shop", "x' OR '{store}").exits(0).out()).contains("No product has");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            config: {tax/display/typ: 2} | 2 | Did you mean tax/display/type?
            stores: {fr: {app-id: A}} | 2 | api-key
            only-stores: de | 1 | default, fr
            table-prefix: m2_ | 1 | table-prefix""")
    void aMistakeInOurFileIsNamed(String line, int exit, String message) {
        shop.pipelines(SmallMagento.pipeline(magento.db, line));
        assertThat(shop.run("sync", "--timeout", "30s").exits(exit).all()).contains(message);
    }

    @Test
    void theServiceFollowsEditsAndOutlivesTheDatabase() {
        magento.changelog("algolia_products");
        magento.sql(
                "CREATE TRIGGER logged AFTER INSERT ON catalog_product_entity_varchar FOR EACH ROW INSERT INTO algolia_products_cl VALUES (NULL, NEW.entity_id)");
        try (Service service = shop.serve()) {
            awaitField("name", "The TENT");
            magento.set(10, "name", "Logged");
            awaitField("name", "Logged");

            magento.db.stopServer();
            try {
                await().atMost(Duration.ofSeconds(60))
                        .until(() -> shop.run("status").all().contains("cannot be reached"));
                assertThat(algolia.records(SmallMagento.PRODUCTS)).hasSize(3);
            } finally {
                magento.db.startServer();
            }
            magento.set(10, "name", "Back again");
            awaitField("name", "Back again");
        }
    }

    private void awaitField(String field, String value) {
        await().atMost(Duration.ofSeconds(60))
                .until(() -> algolia.records(SmallMagento.PRODUCTS)
                        .getOrDefault("10", Json.object())
                        .path(field)
                        .asText()
                        .equals(value));
    }
}
