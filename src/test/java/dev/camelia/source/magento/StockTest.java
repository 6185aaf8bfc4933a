package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class StockTest extends OnSmallMagento {
    @Test
    void aParentLeavesWithItsLastChildAndReturnsWithIt() {
        magento.changelog("algolia_products");
        magento.stock(202, false);
        sync();

        magento.stock(201, false);
        magento.log("algolia_products", 201);
        poll();
        assertThat(products()).containsOnlyKeys("10", "11");

        magento.stock(201, true);
        magento.log("algolia_products", 201);
        poll();
        has(product(200), "{'in_stock': 1, 'sku': ['JACKET', 'JACKET-RED']}");

        magento.config("cataloginventory/options/show_out_of_stock", 1);
        sync();
        magento.stock(201, false);
        magento.log("algolia_products", 201);
        poll();
        has(product(200), "{'in_stock': false}");
    }

    @Test
    void productsEditedWhileThePriceIndexLacksThemStayAndCatchUp() {
        magento.sql("""
                INSERT INTO catalog_product_entity (entity_id, type_id, sku) SELECT seq, 'simple', seq FROM seq_500_to_1299;
                INSERT INTO catalog_product_entity_int SELECT seq, attribute_id, 0, value FROM seq_500_to_1299, catalog_product_entity_int WHERE entity_id = 10;
                INSERT INTO catalog_product_entity_decimal SELECT seq, attribute_id, 0, value FROM seq_500_to_1299, catalog_product_entity_decimal WHERE entity_id = 10;
                INSERT INTO catalog_product_website SELECT seq, 1 FROM seq_500_to_1299;
                INSERT INTO cataloginventory_stock_item (product_id) SELECT seq FROM seq_500_to_1299;
                INSERT INTO catalog_product_index_price SELECT seq, 0, 1, 50, 50 FROM seq_500_to_1299""");
        sync();
        assertThat(products()).hasSize(803);

        magento.sql("""
                DELETE FROM catalog_product_index_price WHERE entity_id >= 500;
                DELETE FROM cataloginventory_stock_status;
                UPDATE catalog_product_entity_decimal SET value = 44 WHERE entity_id >= 500""");
        magento.stock(777, false);
        assertThat(sync().get(Report.Figure.DELETED))
                .as("only the real sell-out")
                .isEqualTo(1);
        assertThat(rig().held()).hasSize(799).allMatch(hold -> hold.contains("price index"));
        has(dollars(500), "{'default': 50}");

        magento.sql("INSERT INTO catalog_product_index_price SELECT seq, 0, 1, 44, 44 FROM seq_500_to_1299");
        clock.advance(Duration.ofSeconds(31));
        work();
        assertThat(rig().held()).isEmpty();
        has(dollars(1299), "{'default': 44}");
        assertEqualsFreshBuild();
    }

    @Test
    void theStockIndexIsBelievedOnlyWhileItIsUpToDate() {
        magento.changelog("cataloginventory_stock");
        sync();

        magento.sql(
                "UPDATE cataloginventory_stock_status SET stock_status = 0 WHERE product_id = 10; UPDATE indexer_state SET status = 'working'");
        sync();
        assertThat(products()).containsKey("10");
        assertThat(rig().held()).hasSize(2).allMatch(hold -> hold.contains("TENT") && hold.contains("stock index"));

        magento.log("cataloginventory_stock", 10);
        magento.sql(
                "UPDATE indexer_state SET status = 'valid'; INSERT INTO mview_state VALUES ('cataloginventory_stock', 'enabled', 0)");
        sync();
        assertThat(products()).containsKey("10");

        magento.sql("UPDATE mview_state SET version_id = 1");
        sync();
        assertThat(products()).doesNotContainKey("10");
        assertThat(rig().held()).isEmpty();
    }

    @Test
    void aSellOutByQuantityDoesNotWaitForABusyShopsStockIndexToRest() {
        magento.changelog("cataloginventory_stock");
        magento.log("cataloginventory_stock", 11);
        magento.sql("INSERT INTO mview_state VALUES ('cataloginventory_stock', 'enabled', 0)");
        sync();

        magento.sql("UPDATE cataloginventory_stock_status SET stock_status = 0 WHERE product_id IN (10, 201)");
        sync();
        assertThat(products()).containsKey("10");

        magento.sql("UPDATE cataloginventory_stock_item SET qty = 0 WHERE product_id IN (10, 201)");
        sync();
        assertThat(products()).doesNotContainKey("10");
        has(dollars(200), "{'default': 90}");
        assertThat(rig().held()).isEmpty();
    }

    @Test
    void ordersThatReserveTheLastOneSellItOut() {
        magento.sql(
                "CREATE VIEW inventory_stock_1 AS SELECT product_id, stock_status AS is_salable FROM cataloginventory_stock_status");
        magento.sql("INSERT INTO inventory_reservation VALUES (1, 'TENT', -9), (2, 'TENT', -5)");
        sync();
        assertThat(products()).containsKey("10");

        magento.sql("INSERT INTO inventory_reservation VALUES (1, 'TENT', -1)");
        sync();
        assertThat(products()).doesNotContainKey("10");

        magento.sql("UPDATE cataloginventory_stock_item SET use_config_backorders = 0, backorders = 2");
        sync();
        assertThat(products()).containsKey("10");
    }

    @Test
    void aWebsiteSellsFromItsOwnStock() {
        magento.list("stock_qty");
        magento.changelog("inventory");
        magento.sql("""
                UPDATE inventory_stock_sales_channel SET stock_id = 2 WHERE code = 'france';
                INSERT INTO inventory_source VALUES ('lyon', 1), ('paris', 1), ('closed', 0);
                INSERT INTO inventory_source_stock_link VALUES (2, 'lyon'), (2, 'paris'), (2, 'closed');
                INSERT INTO inventory_source_item VALUES (71, 'lyon', 'TENT', 2, 1), (72, 'paris', 'TENT', 3, 1), (73, 'closed', 'PAN', 9, 1),
                  (74, 'lyon', 'JACKET-BLUE', 1, 1);
                CREATE TABLE inventory_stock_2 (sku VARCHAR(64) PRIMARY KEY, quantity DECIMAL(10,4), is_salable TINYINT);
                INSERT INTO inventory_stock_2 VALUES ('TENT', 5, 1), ('JACKET-BLUE', 1, 1), ('JACKET', 1, 1)""");
        magento.stock(10, false);
        sync();
        assertThat(products()).containsOnlyKeys("11", "200");
        assertThat(algolia.records(SmallMagento.FRENCH_PRODUCTS)).containsOnlyKeys("10", "200");
        has(french(10), "{'stock_qty': 5}");
        has(french(200), "{'color': ['Blue']}");

        magento.sql("DELETE FROM inventory_stock_2");
        assertThat(sync().get(Report.Figure.DELETED)).isZero();

        magento.sql("UPDATE inventory_source_item SET quantity = 0 WHERE source_item_id = 74");
        magento.log("inventory", 74);
        poll();
        assertThat(algolia.records(SmallMagento.FRENCH_PRODUCTS)).containsOnlyKeys("10");
    }
}
