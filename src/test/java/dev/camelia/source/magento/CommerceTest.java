package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import org.junit.jupiter.api.Test;

/** Adobe Commerce, where a product has a row for each scheduled version. */
class CommerceTest extends OnSmallMagento {
    @Override
    boolean isCommerce() {
        return true;
    }

    @Test
    void recordsAreThoseOfAnOpenSourceShopWithTheSameCatalog() {
        furnish(magento);
        sync();
        assertThat(products()).containsOnlyKeys("10", "11", "200", "300", "400");

        try (SmallMagento openSource = new SmallMagento()) {
            furnish(openSource);
            stop();
            shop.pipelines(SmallMagento.pipeline(openSource.db, ""));
            Report report = sync();
            assertThat(report.get(Report.Figure.UNCHANGED)).isGreaterThanOrEqualTo(18);
            assertThat(report.get(Report.Figure.SENT) + report.get(Report.Figure.DELETED))
                    .isZero();
        }
    }

    private static void furnish(SmallMagento shop) {
        shop.bundle();
        shop.group();
        shop.tier(202, "all", 5, 60);
        shop.page(2, "about", 0, "{{block id=7}}");
        shop.block(7, "promo", 0, "Promo");
    }

    @Test
    void aScheduledVersionTakesOverWhenMagentoAppliesIt() {
        magento.sql("""
                CREATE TABLE flag (flag_code VARCHAR(255), flag_data TEXT);
                INSERT INTO flag VALUES ('staging', '{"current_version":100}');
                UPDATE catalog_product_entity SET updated_in = 500 WHERE entity_id = 201;
                INSERT INTO catalog_product_entity (entity_id, row_id, type_id, sku, created_in) VALUES (201, 77, 'simple', 'JACKET-RED', 500);
                INSERT INTO catalog_product_entity_int SELECT 77, attribute_id, 0, value FROM catalog_product_entity_int WHERE row_id = 10201;
                INSERT INTO catalog_product_entity_decimal SELECT 77, attribute_id, 0, 33 FROM catalog_product_entity_decimal WHERE row_id = 10201""");
        sync();
        has(dollars(200), "{'default': 80}");

        magento.sql("UPDATE flag SET flag_data = '{\"current_version\":\"500\"}'");
        sync();
        has(dollars(200), "{'default': 33}");
    }

    @Test
    void catalogPermissionsSayWhichGroupsMaySeeAProduct() {
        magento.sql("""
                CREATE TABLE magento_catalogpermissions_index_product (product_id INT, store_id INT, customer_group_id INT, grant_catalog_category_view INT);
                INSERT INTO magento_catalogpermissions_index_product VALUES (10, 1, 0, -2), (10, 2, 0, -1)""");
        magento.config("catalog/magento_catalogpermissions/enabled", 1);
        magento.config("stores", 2, "catalog/magento_catalogpermissions/grant_catalog_category_view", 2);
        magento.config("stores", 2, "catalog/magento_catalogpermissions/grant_catalog_category_view_groups", "2");
        sync();

        has(
                product(10),
                "{'catalog_permissions': {'customer_group_0': 0, 'customer_group_1': 1, 'customer_group_2': 1}}");
        has(
                french(10),
                "{'catalog_permissions': {'customer_group_0': 1, 'customer_group_1': 0, 'customer_group_2': 1}}");
    }
}
