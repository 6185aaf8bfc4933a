package dev.camelia.source.magento;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.testing.MariaDb;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Map;

/**
 * A made-up Magento database. As Adobe Commerce, each row id is its entity id plus 10,000, so mixing the two up finds
 * nothing.
 *
 * <pre>
 * categories  3 Outdoor > 4 Tents; 5 Kitchen
 * products    10 tent (50, in Tents), 11 pan (20, in Kitchen), 200 jacket (configurable: 201 red 80, 202 blue 90)
 * </pre>
 */
final class SmallMagento implements AutoCloseable {
    static final String PRODUCTS = "magento2_default_products";
    static final String FRENCH_PRODUCTS = "magento2_fr_products";
    static final String CATEGORIES = "magento2_default_categories";
    static final String PAGES = "magento2_default_pages";
    static final Instant NOW = Instant.parse("2025-06-10T15:00:00Z");

    final MariaDb db = MariaDb.fresh();
    private final boolean commerce;

    SmallMagento() {
        this(false);
    }

    SmallMagento(boolean commerce) {
        this.commerce = commerce;
        try (InputStream in = SmallMagento.class.getResourceAsStream("/magento/shop.sql")) {
            sql(new String(in.readAllBytes(), UTF_8)
                    .replaceAll("(?m)^--.*", "")
                    .replace(
                            "VERSIONS",
                            commerce
                                    ? "row_id INT, created_in BIGINT DEFAULT 1, updated_in BIGINT DEFAULT 2147483647,"
                                    : ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        category(1, "1", "Root");
        category(2, "1/2", "Default Category");
        category(3, "1/2/3", "Outdoor");
        category(4, "1/2/3/4", "Tents");
        category(5, "1/2/5", "Kitchen");
        product(10, "simple", "TENT", 50);
        product(11, "simple", "PAN", 20);
        product(200, "configurable", "JACKET", 0);
        variant(200, 201, "JACKET-RED", 80, 1);
        variant(200, 202, "JACKET-BLUE", 90, 2);
        sql("INSERT INTO catalog_category_product VALUES (4, 10), (5, 11), (3, 200)");
    }

    /** The block of a pipeline {@code shop}, with more lines for its source. */
    static String pipeline(MariaDb db, String more) {
        return "shop:\n  source:\n    type: magento\n    url: %s\n    user: %s\n    password: %s\n%s"
                .formatted(db.url(), MariaDb.USER, MariaDb.PASSWORD, more.indent(4));
    }

    /** Runs statements in which LINK, PAGE and BLOCK name the link columns. */
    @SuppressWarnings("AnnotateFormatMethod")
    void sql(String statements, Object... values) {
        db.execute((values.length == 0 ? statements : statements.formatted(values))
                .replace("LINK", commerce ? "row_id" : "entity_id")
                .replace("PAGE", commerce ? "row_id" : "page_id")
                .replace("BLOCK", commerce ? "row_id" : "block_id"));
    }

    long link(long id) {
        return commerce ? id + 10_000 : id;
    }

    private void insert(String table, long id, String columns, Object... values) {
        db.jdbc()
                .update(
                        "INSERT INTO %s (%s%s) VALUES (%d%s%s)"
                                .formatted(
                                        table,
                                        columns,
                                        commerce ? ", row_id" : "",
                                        id,
                                        ", ?".repeat(values.length),
                                        commerce ? ", " + link(id) : ""),
                        values);
    }

    void category(int id, String path, String name) {
        insert("catalog_category_entity", id, "entity_id, path", path);
        setCategory(id, "name", 0, name);
        setCategory(id, "is_active", 0, 1);
        setCategory(id, "include_in_menu", 0, 1);
    }

    /** Enabled, visible, in stock, in both websites and in Magento's indices. */
    void product(int id, String type, String sku, double price) {
        insert("catalog_product_entity", id, "entity_id, type_id, sku", type, sku);
        set(id, "name", "The " + sku);
        set(id, "status", 1);
        set(id, "visibility", 4);
        set(id, "tax_class_id", 2);
        if (price > 0) {
            set(id, "price", price);
        }
        sql("""
                INSERT INTO catalog_product_website VALUES (%1$d, 1), (%1$d, 2);
                INSERT INTO cataloginventory_stock_item (product_id) VALUES (%1$d);
                INSERT INTO cataloginventory_stock_status (product_id) VALUES (%1$d)""", id);
        indexPrice(id, price, price);
    }

    void indexPrice(int id, double min, double max) {
        sql(
                "REPLACE INTO catalog_product_index_price SELECT %d, customer_group_id, website_id, %s, %s FROM customer_group, store_website WHERE website_id > 0",
                id, min, max);
    }

    void variant(int parent, int id, String sku, double price, int color) {
        product(id, "simple", sku, price);
        set(id, "visibility", 1);
        set(id, "color", color);
        sql("INSERT INTO catalog_product_super_link VALUES (%d, %d)", link(parent), id);
    }

    /** Product 300, of the tent or the red jacket and, if wanted, the pan. */
    void bundle() {
        product(300, "bundle", "KIT", 0);
        indexPrice(300, 50, 100);
        sql("""
                INSERT INTO catalog_product_bundle_option VALUES (1, %1$d, 1, 1, 'radio'), (2, %1$d, 0, 2, 'checkbox');
                INSERT INTO catalog_product_bundle_selection (selection_id, option_id, parent_product_id, product_id, is_default)
                VALUES (1, 1, %1$d, 10, 1), (2, 1, %1$d, 201, 0), (3, 2, %1$d, 11, 0)""", link(300));
    }

    /** Product 400, of the tent and the pan. */
    void group() {
        product(400, "grouped", "SET", 0);
        sql("INSERT INTO catalog_product_link VALUES (%1$d, 10, 3), (%1$d, 11, 3), (%1$d, 201, 1)", link(400));
    }

    void page(int id, String identifier, int store, String content) {
        insert(
                "cms_page",
                id,
                "page_id, identifier, title, content, is_active",
                identifier,
                "About " + identifier,
                content,
                1);
        sql("INSERT INTO cms_page_store VALUES (%d, %d)", link(id), store);
    }

    void block(int id, String identifier, int store, String content) {
        insert("cms_block", id, "block_id, identifier, content, is_active", identifier, content, 1);
        sql("INSERT INTO cms_block_store VALUES (%d, %d)", link(id), store);
    }

    void tier(int id, String groupOrAll, double quantity, double price) {
        boolean all = groupOrAll.equals("all");
        sql(
                "INSERT INTO catalog_product_entity_tier_price VALUES (%d, %b, %s, 0, %s, %s, NULL)",
                link(id), all, all ? 0 : groupOrAll, quantity, price);
    }

    void set(int id, String attribute, Object value) {
        set(id, attribute, 0, value);
    }

    void set(int id, String attribute, int store, Object value) {
        setValue("product", 4, link(id), attribute, store, value);
    }

    void setCategory(int id, String attribute, int store, Object value) {
        setValue("category", 3, link(id), attribute, store, value);
    }

    private void setValue(String entity, int type, long link, String attribute, int store, Object value) {
        Map<String, Object> found = db.jdbc()
                .queryForMap(
                        "SELECT * FROM eav_attribute WHERE entity_type_id = ? AND attribute_code = ?", type, attribute);
        db.jdbc()
                .update(
                        "REPLACE INTO catalog_%s_entity_%s VALUES (?, ?, ?, ?)"
                                .formatted(entity, found.get("backend_type")),
                        link,
                        found.get("attribute_id"),
                        store,
                        value);
    }

    /** As an order or a delivery does, before any indexer has run. */
    void stock(int id, boolean inStock) {
        sql("UPDATE cataloginventory_stock_item SET is_in_stock = %b WHERE product_id = %d", inStock, id);
    }

    /** A leading ~ stands for algoliasearch_. */
    void config(String path, Object value) {
        config("default", 0, path, value);
    }

    void config(String scope, int id, String path, Object value) {
        db.jdbc()
                .update(
                        "REPLACE INTO core_config_data VALUES (?, ?, ?, ?)",
                        scope,
                        id,
                        path.replace("~", "algoliasearch_"),
                        value);
    }

    /** Saves the list of product attributes as the admin form does. */
    void list(String... attributes) {
        ObjectNode rows = Json.object();
        for (String attribute : attributes) {
            rows.putObject("_" + (99 - rows.size()))
                    .put("attribute", attribute)
                    .put("searchable", "2")
                    .put("retrievable", "1");
        }
        config("~products/products/product_additional_attributes", rows.toString());
    }

    void changelog(String view) {
        sql(
                "CREATE TABLE %s_cl (version_id INT UNSIGNED AUTO_INCREMENT PRIMARY KEY, entity_id INT UNSIGNED NOT NULL)",
                view);
    }

    void log(String view, int id) {
        sql("INSERT INTO %s_cl (entity_id) VALUES (%d)", view, id);
    }

    @Override
    public void close() {
        db.close();
    }
}
