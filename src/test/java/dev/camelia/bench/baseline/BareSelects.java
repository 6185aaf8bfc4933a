package dev.camelia.bench.baseline;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** Reads the product rows that a default Magento build depends on, one streamed SELECT a table, and does nothing with them. */
public final class BareSelects {
    private static final String ATTRIBUTES = """
            SELECT entity_id, attribute_id, store_id, value FROM m2_catalog_product_entity_%s WHERE attribute_id IN
            (SELECT attribute_id FROM m2_eav_attribute WHERE attribute_code IN ('name', 'url_key', 'image', 'small_image', 'thumbnail',
             'status', 'visibility', 'color', 'manufacturer', 'price', 'price_type', 'special_price', 'special_from_date', 'special_to_date'))""";
    private static final String OTHERS = """
            SELECT entity_id, type_id, sku, required_options, created_at FROM m2_catalog_product_entity
            SELECT product_id, website_id FROM m2_catalog_product_website
            SELECT product_id, category_id FROM m2_catalog_category_product
            SELECT parent_id, product_id FROM m2_catalog_product_super_link
            SELECT product_id, attribute_id FROM m2_catalog_product_super_attribute
            SELECT product_id, linked_product_id FROM m2_catalog_product_link WHERE link_type_id = 3
            SELECT * FROM m2_catalog_product_bundle_selection
            SELECT product_id, is_in_stock, qty, manage_stock, use_config_manage_stock FROM m2_cataloginventory_stock_item
            SELECT product_id, stock_status FROM m2_cataloginventory_stock_status
            SELECT entity_id, website_id, min_price, max_price FROM m2_catalog_product_index_price WHERE customer_group_id = 0
            SELECT product_id, website_id, rule_date, rule_price FROM m2_catalogrule_product_price WHERE customer_group_id = 0
            SELECT entity_id, store_id, request_path FROM m2_url_rewrite WHERE entity_type = 'product' AND redirect_type = 0
            SELECT entity_pk_value, store_id, rating_summary FROM m2_review_entity_summary""";

    private BareSelects() {}

    /** Takes the JDBC URL. */
    public static void main(String[] args) throws SQLException {
        List<String> queries = Stream.concat(
                        Stream.of("int", "varchar", "decimal", "datetime").map(ATTRIBUTES::formatted), OTHERS.lines())
                .toList();
        long values = 0;
        try (Connection connection = DriverManager.getConnection(args[0]);
                Statement statement = connection.createStatement()) {
            statement.setFetchSize(1000);
            for (String query : queries) {
                try (ResultSet rows = statement.executeQuery(query)) {
                    int columns = rows.getMetaData().getColumnCount();
                    while (rows.next()) {
                        for (int column = 1; column <= columns; column++) {
                            values += rows.getString(column) == null ? 0 : 1;
                        }
                    }
                }
            }
        }
        System.out.println(values + " values");
    }
}
