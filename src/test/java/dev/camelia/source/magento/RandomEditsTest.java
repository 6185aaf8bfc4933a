package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Whatever is edited, logged or not, a sync ends equal to a fresh build. */
class RandomEditsTest extends OnSmallMagento {
    private static final int ROUNDS = Integer.getInteger("rounds", 2);
    private static final List<Integer> PRODUCTS = List.of(10, 11, 200, 201, 202, 300, 400, 500, 501);
    private static final List<Integer> SIMPLE = List.of(10, 11, 201, 202, 500, 501);

    private final Random random = new Random(isCommerce() ? 2 : 1);

    @Test
    void aSyncEndsEqualToAFreshBuild() {
        furnish();
        sync();
        List<Runnable> edits = edits();
        for (int round = 0; round < ROUNDS; round++) {
            // Until the last round a sync follows each edit, since a second could cover for one that goes unnoticed.
            Collections.shuffle(edits, random);
            for (Runnable edit : edits) {
                edit.run();
                if (round == ROUNDS - 1 && random.nextInt(4) > 0) {
                    magento.log("algolia_products", pick(PRODUCTS));
                    poll();
                    continue;
                }
                if (random.nextInt(25) == 0) {
                    rig().restart();
                }
                settle();
            }
        }
        settle();
        assertThat(algolia.operations()).isGreaterThan(100);
    }

    private void settle() {
        sync();
        if (!rig().held().isEmpty()) {
            rig().approve();
            sync();
        }
        assertEqualsFreshBuild();
    }

    private void furnish() {
        magento.bundle();
        magento.group();
        magento.product(500, "simple", "MUG", 9);
        magento.product(501, "virtual", "COURSE", 99);
        magento.changelog("algolia_products");
        magento.page(2, "about", 0, "{{block id=7}}");
        magento.block(7, "promo", 0, "Promo");
        magento.list("sku", "price", "material", "size", "stock_qty", "rating_summary", "description", "media_gallery");
        magento.config("~autocomplete/autocomplete/sections", "[{\"name\":\"pages\"},{\"name\":\"manufacturer\"}]");
        magento.config("~advanced/advanced/fpt_enable", 1);
        magento.config("currency/options/allow", "USD,EUR");
        magento.config("tax/display/type", 3);
        magento.sql("""
                INSERT INTO tax_calculation_rule VALUES (1, 0, 0);
                INSERT INTO tax_calculation_rate VALUES (1, 'US', 0, '*', 5, NULL, NULL, NULL);
                INSERT INTO tax_calculation VALUES (1, 1, 3, 2);
                UPDATE inventory_stock_sales_channel SET stock_id = 2 WHERE code = 'france';
                INSERT INTO inventory_source VALUES ('lyon', 1);
                INSERT INTO inventory_source_stock_link VALUES (2, 'lyon');
                INSERT INTO inventory_source_item SELECT entity_id, 'lyon', sku, 5, 1 FROM catalog_product_entity;
                INSERT INTO catalog_product_entity_media_gallery VALUES (1, '/a.jpg', 0);
                INSERT INTO catalog_product_entity_media_gallery_value_to_entity VALUES (1, %d)""", magento.link(10));
    }

    private List<Runnable> edits() {
        SmallMagento m = magento;
        return new ArrayList<>(List.<Runnable>of(
                () -> m.set(
                        pick(PRODUCTS),
                        pick(List.of("name", "description", "url_key", "image")),
                        store(),
                        "v" + amount()),
                () -> m.set(pick(SIMPLE), pick(List.of("price", "special_price")), store(), amount()),
                () -> m.set(pick(SIMPLE), pick(List.of("special_from_date", "special_to_date")), day()),
                () -> m.set(pick(PRODUCTS), "status", store(), pick(List.of(1, 1, 2))),
                () -> m.set(pick(PRODUCTS), "visibility", store(), 1 + random.nextInt(4)),
                () -> m.set(pick(SIMPLE), "color", store(), 1 + random.nextInt(3)),
                () -> m.set(pick(SIMPLE), "manufacturer", store(), 4),
                () -> m.set(pick(SIMPLE), "material", pick(List.of("7", "8,7"))),
                () -> m.sql(
                        "UPDATE catalog_product_entity SET required_options = 1 - required_options WHERE entity_id = %d",
                        pick(SIMPLE)),
                () -> m.sql(
                        "DELETE FROM catalog_product_website WHERE product_id = %d AND website_id = 2", pick(PRODUCTS)),
                () -> m.stock(pick(SIMPLE), random.nextBoolean()),
                () -> m.sql(
                        "UPDATE cataloginventory_stock_item SET qty = %d WHERE product_id = %d",
                        amount(), pick(SIMPLE)),
                () -> m.sql(
                        "UPDATE cataloginventory_stock_status SET stock_status = 1 - stock_status WHERE product_id = %d",
                        pick(PRODUCTS)),
                () -> m.sql(
                        "UPDATE inventory_source_item SET quantity = %d WHERE source_item_id = %d",
                        random.nextInt(3), pick(SIMPLE)),
                () -> m.sql(
                        "INSERT INTO inventory_reservation SELECT 1, sku, -10 FROM catalog_product_entity WHERE entity_id = %d",
                        pick(SIMPLE)),
                () -> m.tier(pick(SIMPLE), "all", 1 + random.nextInt(2), amount()),
                () -> m.sql(
                        "REPLACE INTO catalogrule_product_price VALUES ('%s', 1, 0, %d, %d)",
                        day(), pick(SIMPLE), amount()),
                () -> m.sql("REPLACE INTO weee_tax VALUES (1, %d, 90, 0, 'US', 0, %d)", pick(SIMPLE), amount()),
                () -> m.indexPrice(300, amount(), 100),
                () -> m.sql(
                        "UPDATE catalog_product_bundle_selection SET is_default = 1 - is_default WHERE selection_id = %d",
                        1 + random.nextInt(3)),
                () -> m.sql("REPLACE INTO catalog_product_super_link VALUES (%d, %d)", m.link(200), pick(SIMPLE)),
                () -> m.sql("DELETE FROM catalog_product_link WHERE linked_product_id = %d", pick(SIMPLE)),
                () -> m.sql("REPLACE INTO catalog_category_product VALUES (%d, %d)", category(), pick(PRODUCTS)),
                () -> m.sql(
                        "DELETE FROM catalog_category_product WHERE category_id = %d ORDER BY product_id LIMIT 1",
                        category()),
                () -> m.setCategory(category(), pick(List.of("name", "meta_title")), store(), "c" + amount()),
                () -> m.setCategory(
                        category(), pick(List.of("is_active", "include_in_menu")), store(), random.nextInt(2)),
                () -> m.sql(
                        "UPDATE catalog_category_entity SET path = IF(path = '1/2/3/4', '1/2/5/4', '1/2/3/4') WHERE entity_id = 4"),
                () -> m.sql(
                        "REPLACE INTO url_rewrite VALUES (1, '%s', %d, 1, 'u%d', 0, 1)",
                        pick(List.of("product", "category")), pick(List.of(3, 5, 10, 11)), amount()),
                () -> m.sql(
                        "REPLACE INTO eav_attribute_option_value (option_id, store_id, value) VALUES (%d, %d, 'o%d')",
                        1 + random.nextInt(4), store(), amount()),
                () -> m.sql("REPLACE INTO review_entity_summary VALUES (%d, 1, %d)", pick(PRODUCTS), amount()),
                () -> m.sql("INSERT INTO sales_order_item VALUES (NULL, %d, 1, 5)", pick(PRODUCTS)),
                () -> m.sql(
                        "REPLACE INTO search_query (query_id, store_id, query_text, num_results, popularity) VALUES (1, 1, 'tent', 3, %d)",
                        970 + amount()),
                () -> m.sql("UPDATE catalog_product_entity_media_gallery SET value = '/g%d.jpg'", amount()),
                () -> m.sql("UPDATE cms_page SET title = 't%d'", amount()),
                () -> m.sql("UPDATE cms_block SET content = 'b%d'", amount()),
                () -> m.sql("UPDATE directory_currency_rate SET rate = %d / 50", amount()),
                () -> m.sql("UPDATE tax_calculation_rate SET rate = %d", amount()),
                () -> m.config(
                        pick(List.of(
                                "cataloginventory/options/show_out_of_stock",
                                "~advanced/advanced/customer_groups_enable")),
                        random.nextInt(2)),
                this::replaceProduct,
                () -> clock.advance(Duration.ofHours(random.nextInt(30)))));
    }

    private void replaceProduct() {
        int id = 600
                + magento.db.jdbc().queryForObject("SELECT COUNT(*) FROM cataloginventory_stock_item", Integer.class);
        magento.sql("DELETE FROM catalog_product_entity WHERE entity_id >= 600");
        magento.variant(200, id, "NEW" + id, amount(), 3);
        magento.set(id, "visibility", 4);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private int store() {
        return pick(List.of(0, 0, 1, 2));
    }

    private int category() {
        return 3 + random.nextInt(3);
    }

    private int amount() {
        return 1 + random.nextInt(99);
    }

    private String day() {
        return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC)
                .plusDays(random.nextInt(3) - 1)
                .toString();
    }
}
