package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Which products have a record, and all that it holds beside prices. */
class ProductRecordsTest extends OnSmallMagento {
    @Test
    void aSimpleProductHasTheExtensionsFields() {
        magento.set(10, "image", "/t/e/tent.jpg");
        magento.set(10, "manufacturer", 4);
        magento.sql("""
                INSERT INTO url_rewrite VALUES (1, 'product', 10, 1, 'old.html', 301, 1), (2, 'product', 10, 1, 'outdoor/tent.html', 0, 1),
                  (3, 'product', 10, 1, 'by-hand.html', 0, 0), (4, 'product', 10, 1, 'tent.html', 0, 1), (5, 'category', 10, 2, 'other.html', 0, 1);
                INSERT INTO catalog_url_rewrite_product_category VALUES (2);
                INSERT INTO review_entity_summary VALUES (10, 1, 80)""");
        magento.set(10, "url_key", "tent");
        sync();

        has(product(10), """
                {'name': 'The TENT', 'sku': 'TENT', 'url': 'https://shop.example/tent.html', 'type_id': 'simple', 'in_stock': 1,
                 'visibility_search': 1, 'visibility_catalog': 1, 'ordered_qty': null, 'rating_summary': 80, 'manufacturer': 'Alpin',
                 'categories': {'level0': ['Outdoor'], 'level1': ['Outdoor /// Tents']}, 'categories_without_path': ['Tents'],
                 'categoryIds': ['3', '4'], 'created_at': 1709280000, 'image_url': 'https://shop.example/media/catalog/product/t/e/tent.jpg',
                 'thumbnail_url': 'https://shop.example/static/frontend/Magento/luma/en_US/Magento_Catalog/images/product/placeholder/thumbnail.jpg'}""");
        assertThat(product(10)).hasSize(19);
        assertThat(product(10).path("algoliaLastUpdateAtCET").asLong())
                .isBetween(SmallMagento.NOW.getEpochSecond(), clock.instant().getEpochSecond());
        has(french(10), "{'url': 'https://fr.example/catalog/product/view/id/10/s/tent/', 'rating_summary': 0}");
    }

    @Test
    void statusVisibilityWebsiteAndStockDecideInEachStore() {
        for (int id = 20; id <= 25; id++) {
            magento.product(id, id == 25 ? "virtual" : "simple", "P" + id, 5);
        }
        magento.set(20, "status", 2, 2);
        magento.set(21, "visibility", 2);
        magento.set(21, "visibility", 2, 3);
        magento.stock(22, false);
        magento.stock(23, false);
        magento.sql(
                "UPDATE cataloginventory_stock_item SET use_config_manage_stock = 0, manage_stock = 0 WHERE product_id = 23");
        magento.sql("DELETE FROM catalog_product_website WHERE product_id = 24 AND website_id = 1");
        sync();

        assertThat(products()).containsOnlyKeys("10", "11", "200", "20", "21", "23", "25");
        assertThat(algolia.records(SmallMagento.FRENCH_PRODUCTS))
                .containsOnlyKeys("10", "11", "200", "21", "23", "24", "25");
        has(product(21), "{'visibility_catalog': 1, 'visibility_search': 0}");
        has(french(21), "{'visibility_catalog': 0, 'visibility_search': 1}");
        has(product(25), "{'type_id': 'virtual', 'categories': [], 'categoryIds': [], 'categories_without_path': []}");

        magento.config("cataloginventory/options/show_out_of_stock", 1);
        magento.config("~products/products/include_non_visible_products_in_index", 1);
        sync();
        has(product(22), "{'in_stock': false}");
        has(product(201), "{'visibility_catalog': 0, 'visibility_search': 0}");
    }

    @Test
    void aStoresOwnValueWinsEvenWhenItIsNothing() {
        magento.set(10, "name", 2, "Tente 🏕");
        magento.set(10, "color", 1);
        magento.set(10, "manufacturer", 4);
        magento.set(10, "manufacturer", 2, null);
        magento.setCategory(3, "name", 2, "Plein air");
        magento.sql("INSERT INTO eav_attribute_option_value (option_id, store_id, value) VALUES (1, 2, 'Rouge')");
        sync();

        has(product(10), "{'name': 'The TENT', 'color': 'Red', 'manufacturer': 'Alpin'}");
        has(
                french(10),
                "{'name': 'Tente 🏕', 'color': 'Rouge', 'categories': {'level0': ['Plein air'], 'level1': ['Plein air /// Tents']}}");
        assertThat(french(10).has("manufacturer")).isFalse();
        has(french(200), "{'color': ['Rouge', 'Blue']}");
    }

    @Test
    void valuesAreLabelledAndCastAsTheExtensionDoes() {
        magento.list(
                "sku",
                "size",
                "material",
                "waterproof",
                "part_no",
                "description",
                "country_of_manufacture",
                "tax_class_id",
                "stock_qty",
                "no_such");
        magento.set(10, "size", 5);
        magento.set(10, "material", "7,8,999");
        magento.set(10, "waterproof", 1);
        magento.set(10, "part_no", "007|1e3|1.50|1e999|x");
        magento.set(10, "description", "<b>1|2</b>");
        magento.set(10, "country_of_manufacture", "DE");
        magento.set(11, "material", "7");
        magento.set(11, "part_no", "0420");
        magento.set(201, "size", 5);
        magento.set(201, "material", "7");
        magento.sql(
                "INSERT INTO catalog_product_super_attribute SELECT %d, attribute_id FROM eav_attribute WHERE attribute_code = 'size'",
                magento.link(200));
        magento.config(
                "stores", 2, "~advanced/advanced/non_castable_attributes", "{\"_1\":{\"attribute\":\"part_no\"}}");
        magento.config("stores", 2, "general/locale/code", "fr_FR");
        sync();

        has(product(10), """
                {'size': 32, 'material': ['Cotton', 'Nylon'], 'waterproof': 'Yes', 'part_no': [7, 1000, 1.5, '1e999', 'x'], 'stock_qty': 10,
                 'description': '<b>1|2</b>', 'country_of_manufacture': 'Germany', 'tax_class_id': 'Taxable Goods'}""");
        has(product(11), "{'material': 'Nylon', 'part_no': 420}");
        has(french(11), "{'part_no': '0420'}");
        has(french(10), "{'country_of_manufacture': 'Allemagne'}");
        has(product(200), "{'size': ['32']}");
        assertThat(product(200).has("material"))
                .as("Magento does not load it on children")
                .isFalse();
    }

    @Test
    void skusThatLookLikeNumbersStayTextAndPricesNumbers() {
        List<String> skus = List.of("00420", "420", "7.10", "7.1", "12E500");
        for (int i = 0; i < skus.size(); i++) {
            magento.product(20 + i, "simple", skus.get(i), 7.1);
        }
        sync();

        for (int i = 0; i < skus.size(); i++) {
            assertThat(product(20 + i).get("sku").textValue()).isEqualTo(skus.get(i));
            has(dollars(20 + i), "{'default': 7.1}");
        }
    }

    @Test
    void onlyChildrenThatCanBeBoughtCount() {
        for (int id = 203; id <= 206; id++) {
            magento.variant(200, id, "J" + id, 10, 3);
        }
        magento.set(203, "status", 2);
        magento.stock(204, false);
        magento.sql("UPDATE catalog_product_entity SET required_options = 1 WHERE entity_id = 205");
        magento.sql("DELETE FROM catalog_product_website WHERE product_id = 206 AND website_id = 1");
        magento.bundle();
        magento.group();
        sync();

        has(product(200), "{'sku': ['JACKET', 'JACKET-RED', 'JACKET-BLUE'], 'color': ['Red', 'Blue']}");
        has(french(200), "{'color': ['Red', 'Blue', 'Green']}");
        has(
                product(300),
                "{'sku': ['KIT', 'TENT', 'PAN', 'JACKET-RED'], 'color': ['Red'], 'default_bundle_options': {'1': '1'}}");
        has(product(400), "{'sku': ['SET', 'TENT', 'PAN']}");

        magento.stock(10, false);
        magento.stock(201, false);
        sync();
        assertThat(products()).as("the bundle lacks a required part").containsOnlyKeys("11", "200", "400");
    }

    @Test
    void categoriesOutsideTheMenuOrTheStoresRootAreLeftOut() {
        magento.category(6, "1/6", "Other root");
        magento.category(7, "1/6/7", "Elsewhere");
        magento.setCategory(5, "include_in_menu", 0, 0);
        magento.setCategory(3, "is_active", 0, 0);
        magento.sql("INSERT INTO catalog_category_product VALUES (2, 10), (3, 10), (5, 10), (7, 10)");
        magento.config("stores", 2, "~categories/categories/show_cats_not_included_in_navigation", 1);
        magento.config("stores", 2, "~categories/categories/category_separator", " > ");
        magento.config("stores", 2, "~products/products/enable_visual_merchandising", 1);
        sync();

        has(product(10), "{'categoryIds': ['3', '4'], 'categories_without_path': ['Tents']}");
        has(
                french(10),
                "{'categoryIds': ['3', '4', '5'], 'categoryPageId': ['Outdoor', 'Outdoor > Tents', 'Kitchen']}");
    }

    @Test
    void ordersAreSummedOverAllStores() {
        magento.list("total_ordered");
        magento.sql(
                "INSERT INTO sales_order_item VALUES (1, 10, 2, 100), (900000, 10, 1.5, 75.25), (3, NULL, 1, 1), (4, 11, 0, 0)");
        sync();

        has(french(10), "{'ordered_qty': 3.5, 'total_ordered': 175.25}");
        has(product(11), "{'ordered_qty': 0}");
        has(product(200), "{'ordered_qty': null, 'total_ordered': null}");
    }

    @Test
    void ordersMayLieInAnotherDatabase() {
        magento.sql("DROP TABLE sales_order_item");
        assertThat(rig().sync().error()).contains("sales_order_item", "sales-url");

        try (SmallMagento orders = new SmallMagento()) {
            orders.sql("INSERT INTO sales_order_item VALUES (1, 10, 4, 200)");
            configure("sales-url: " + orders.db.url());
            sync();
            has(product(10), "{'ordered_qty': 4}");
        }
    }

    @Test
    void imagesFollowTheChosenModeAndParentsBorrowThem() {
        magento.set(10, "image", "/t/tent.jpg");
        magento.set(10, "thumbnail", "/t/small.jpg");
        magento.set(200, "image", "no_selection");
        magento.set(202, "image", "/j/blue.jpg");
        magento.list("media_gallery");
        magento.config("~products/products/use_adaptive_image", 1);
        magento.config("catalog/placeholder/image_placeholder", "default/none.png");
        magento.config("web/unsecure/base_media_url", "{{unsecure_base_url}}pub/media/");
        magento.config("~advanced/advanced/remove_pub_dir_in_url", 1);
        magento.config("stores", 2, "web/url/catalog_media_url_format", "image_optimization_parameters");
        magento.sql("""
                INSERT INTO catalog_product_entity_media_gallery VALUES (1, '/a.jpg', 0), (2, '/b.jpg', 0);
                INSERT INTO catalog_product_entity_media_gallery_value_to_entity VALUES (1, %1$d), (2, %1$d);
                INSERT INTO catalog_product_entity_media_gallery_value VALUES (1, 1, %1$d, 0, 2, 0), (2, 2, %1$d, 0, 1, 0), (3, 2, %1$d, 2, 1, 1)""", magento.link(10));
        configure("images: {resized: true}");
        sync();

        String media = "https://shop.example/media/catalog/product";
        String large = media + "/cache/6517c62f5899ad6aa0ba23ceb3eeff97";
        has(
                product(10),
                "{'image_url': '%s/t/tent.jpg', 'thumbnail_url': '%s/cache/dc09e1c71e492175f875827bcbf6a37c/t/small.jpg'}"
                        .formatted(large, media));
        has(product(10), "{'media_gallery': ['%1$s/b.jpg', '%1$s/a.jpg']}".formatted(media));
        has(product(11), "{'image_url': '%s/placeholder/default/none.png'}".formatted(media));
        has(
                product(200),
                "{'image_url': '%1$s/j/blue.jpg', 'images_data': {'blue': '%1$s/j/blue.jpg'}}".formatted(large));
        has(french(10), """
                {'image_url': 'https://fr.example/media/catalog/product/t/tent.jpg?width=265&height=265&store=fr&image-type=image',
                 'media_gallery': ['https://fr.example/media/catalog/product/a.jpg']}""");

        configure("images: {image-hash: abc}");
        sync();
        has(
                product(10),
                "{'image_url': '%1$s/cache/abc/t/tent.jpg', 'thumbnail_url': '%1$s/t/small.jpg'}".formatted(media));
    }

    @Test
    void aRecordOverTheLimitLosesLongTextsThenSkusAndIsElseHeld() {
        magento.list("sku", "description", "part_no");
        magento.config("~advanced/advanced/max_record_size_limit", 1100);
        magento.set(10, "description", "é".repeat(100));
        magento.set(11, "description", "e".repeat(100));
        for (int id = 203; id < 223; id++) {
            magento.variant(200, id, "J".repeat(40) + id, 80, 1);
        }
        sync();

        assertThat(product(10).has("description"))
                .as("PHP escapes each letter as six bytes")
                .isFalse();
        assertThat(product(11).has("description")).isTrue();
        assertThat(product(200).path("sku").size()).isBetween(3, 12);
        assertThat(product(200).at("/sku/0").asText()).isEqualTo("JACKET");

        magento.set(11, "part_no", "é".repeat(200));
        sync();
        assertThat(rig().held())
                .hasSize(2)
                .allSatisfy(hold -> assertThat(hold).contains("product:11", "part_no", "max_record_size_limit"));
        assertThat(product(11).has("part_no")).isFalse();
    }

    @Test
    void zeroDatesAndOrphanedRowsStopNothing() {
        magento.sql("""
                SET sql_mode = '';
                UPDATE catalog_product_entity SET created_at = '0000-00-00 00:00:00' WHERE entity_id = 10;
                INSERT INTO catalog_category_product VALUES (99, 10), (4, 999), (8, 10);
                INSERT INTO catalog_product_super_link VALUES (%d, 998), (997, 201);
                INSERT INTO catalog_product_website VALUES (996, 1);
                INSERT INTO catalogrule_product_price VALUES ('0000-00-00', 1, 0, 10, 1)""", magento.link(200));
        magento.category(8, "1/2/77/8", "Without a parent");
        magento.set(10, "color", 12_345);
        magento.set(10, "special_price", 45);
        magento.set(10, "special_to_date", "0000-00-00 00:00:00");
        sync();

        assertThat(rig().held()).isEmpty();
        has(product(10), "{'categoryIds': ['3', '4']}");
        has(dollars(10), "{'default': 45, 'special_to_date': ''}");
        assertThat(product(10).has("created_at") || product(10).has("color")).isFalse();
        assertThat(product(200).path("sku")).hasSize(3);
    }
}
