package dev.camelia.bench;

import dev.camelia.testing.MariaDb;
import dev.camelia.testing.RealData;
import java.util.List;

/** Magento's sample shop, its products copied until there are enough of them. */
public final class LargeLuma {
    public static final int SKUS = 2046;
    public static final int VISIBLE = 187;

    /** A copy's ids are the originals' plus a multiple of this. */
    public static final int STRIDE = 2050;

    /** Each table, and its columns that hold a product id or another id that a copy needs its own of. */
    private static final String TABLES = """
            catalog_product_entity entity_id
            catalog_product_entity_int entity_id
            catalog_product_entity_varchar entity_id
            catalog_product_entity_decimal entity_id
            catalog_product_entity_datetime entity_id
            catalog_product_entity_text entity_id
            catalog_product_website product_id
            catalog_category_product product_id
            catalog_product_super_link product_id parent_id
            catalog_product_super_attribute product_id
            catalog_product_link product_id linked_product_id
            catalog_product_bundle_option option_id parent_id
            catalog_product_bundle_selection option_id parent_product_id product_id
            catalog_product_index_price entity_id
            catalogrule_product_price product_id
            cataloginventory_stock_item product_id
            cataloginventory_stock_status product_id
            review_entity_summary entity_pk_value
            url_rewrite entity_id""";

    private LargeLuma() {}

    public static MariaDb of(int copies) {
        MariaDb luma = MariaDb.loaded(RealData.path("magento/luma-2.4.0.sql.gz"));
        luma.execute(
                "SET foreign_key_checks = 0, unique_checks = 0",
                "UPDATE m2_catalogrule_product_price SET rule_date = rule_date + INTERVAL DATEDIFF(UTC_DATE(), '2021-01-14') DAY");
        TABLES.lines()
                .map(line -> List.of(line.split(" ")))
                .forEach(words -> copy(luma, "m2_" + words.get(0), words.subList(1, words.size()), copies));
        return luma;
    }

    private static void copy(MariaDb luma, String table, List<String> ids, int copies) {
        List<String> values = luma.jdbc().query("SHOW COLUMNS FROM " + table, (row, number) -> {
            String column = row.getString("Field");
            if (ids.contains(column)) {
                return column + " + seq * " + STRIDE;
            }
            if (row.getString("Extra").contains("auto_increment")) {
                return "NULL";
            }
            return List.of("sku", "request_path").contains(column)
                    ? "CONCAT(seq, '-', " + column + ")"
                    : "t.`" + column + "`";
        });
        luma.execute(
                "INSERT INTO %1$s SELECT %2$s FROM seq_0_to_%3$d STRAIGHT_JOIN %1$s t WHERE seq > 0%4$s"
                        .formatted(
                                table,
                                String.join(", ", values),
                                copies - 1,
                                table.endsWith("url_rewrite") ? " AND entity_type = 'product'" : ""),
                "ANALYZE TABLE " + table);
    }
}
