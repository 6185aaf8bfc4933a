package dev.camelia.source.magento.change;

import dev.camelia.jdbc.Checksums.Probe;
import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.content.Categories;
import dev.camelia.source.magento.content.Sections;
import dev.camelia.source.magento.price.Prices;
import dev.camelia.source.magento.product.Links;
import dev.camelia.source.magento.product.Permissions;
import dev.camelia.source.magento.product.Products;
import dev.camelia.source.magento.product.Stock;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Entity;
import dev.camelia.source.magento.shop.EntityTable;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Urls;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Every row that a record depends on, grouped by what a change to it means. A table that a build reads belongs here. */
final class Probes {
    private final Shop shop;
    private final EntityTable products;

    Probes(Shop shop) {
        this.shop = shop;
        products = shop.products().table();
    }

    /** What decides whether a category counts a product. */
    List<Probe> counted() {
        List<Probe> probes = values(shop.products(), shop.products().all(List.of("status", "visibility")));
        probes.add(Probe.keyed("{catalog_product_website}", "product_id", "website_id"));
        return probes;
    }

    List<Probe> products() {
        List<Attribute> attributes = new ArrayList<>(Products.attributes(shop));
        attributes.addAll(shop.products().all(Sections.codes(shop)));
        attributes.addAll(shop.products().all(List.of("color")));
        List<Probe> probes = values(shop.products(), attributes);
        Arrays.stream(Links.values()).forEach(links -> probes.add(links.probe(products)));
        probes.add(ofProduct("{catalog_product_super_attribute}", "product_id", "attribute_id"));
        probes.add(Probe.keyed("{catalog_category_product}", "product_id", "category_id"));
        probes.add(rewrites("product"));
        if (shop.lists("rating_summary")) {
            probes.add(Probe.of("{review_entity_summary}", "entity_pk_value", "store_id", "rating_summary"));
        }
        if (shop.lists("media_gallery")) {
            String gallery = "{catalog_product_entity_media_gallery";
            probes.add(ofProduct(gallery + "_value}", products.link(), "value_id", "store_id", "disabled", "position"));
            probes.add(Probe.of(
                    products.joined(
                            "JOIN %1$s_value_to_entity} t ON t.%2$s = e.%2$s JOIN %1$s} g ON g.value_id = t.value_id"
                                    .formatted(gallery, products.link())),
                    "e.entity_id",
                    "g.value_id",
                    "g.value",
                    "g.disabled"));
        }
        if (Permissions.areOn(shop)) {
            probes.add(Probe.of(Permissions.TABLE, "product_id", "store_id", "customer_group_id", Permissions.GRANT));
        }
        addPrices(probes);
        addStock(probes);
        return probes;
    }

    private void addPrices(List<Probe> probes) {
        String groups = "customer_group_id IN " + Queries.in(Prices.groups(shop));
        for (String table : shop.priceIndex()) {
            probes.add(Probe.keyed(
                    "{" + table + "} WHERE customer_group_id IN "
                            + Queries.in(
                                    shop.union(store -> List.of(store.pricing().indexedGroup()))),
                    "entity_id",
                    "website_id",
                    "customer_group_id"));
            probes.add(Probe.of(
                    products.joined("STRAIGHT_JOIN {" + table + "} p ON p.entity_id = e.entity_id")
                            + " AND e.type_id = 'bundle' AND " + groups,
                    "e.entity_id",
                    "website_id",
                    "customer_group_id",
                    "min_price",
                    "max_price"));
        }
        probes.add(Probe.of(
                "{catalogrule_product_price} WHERE " + groups,
                "product_id",
                "website_id",
                "customer_group_id",
                "rule_date",
                "rule_price"));
        probes.add(ofProduct(
                "{catalog_product_entity_tier_price}",
                products.link(),
                "all_groups",
                "customer_group_id",
                "website_id",
                "qty",
                "value",
                "percentage_value"));
        probes.add(
                ofProduct("{catalog_product_bundle_option}", "parent_id", "option_id", "required", "type", "position"));
        probes.add(ofProduct(
                "{catalog_product_bundle_selection}",
                "parent_product_id",
                "selection_id",
                "option_id",
                "product_id",
                "position",
                "is_default",
                "selection_qty",
                "selection_price_type",
                "selection_price_value"));
        probes.add(ofProduct(
                "{catalog_product_bundle_selection_price}",
                "parent_product_id",
                "selection_id",
                "website_id",
                "selection_price_type",
                "selection_price_value"));
        if (shop.any(store -> store.pricing().fixedTax())) {
            probes.add(Probe.of("{weee_tax}", "entity_id", "attribute_id", "website_id", "country", "state", "value"));
        }
    }

    private void addStock(List<Probe> probes) {
        probes.add(Probe.keyed(
                        "{cataloginventory_stock_item}",
                        "product_id",
                        "stock_id",
                        "is_in_stock",
                        "IF(use_config_manage_stock, -1, manage_stock)",
                        "IF(use_config_backorders, -1, backorders)")
                .with("IF(use_config_min_qty, NULL, min_qty)", shop.lists("stock_qty") ? "qty" : "0"));
        // An index row only matters where it says no to a product that the stock item may allow.
        probes.add(Probe.of(
                "{cataloginventory_stock_status} s JOIN {cataloginventory_stock_item} i ON i.product_id = s.product_id"
                        + " WHERE s.stock_id = 1 AND s.stock_status = 0 AND (i.is_in_stock = 1 OR IF(i.use_config_manage_stock, "
                        + !shop.any(store -> !store.products().managesStock()) + ", i.manage_stock) = 0)",
                "s.product_id",
                "i.qty",
                "(" + Stock.indexIsCurrent(shop, StoreView.DEFAULT_STOCK) + ")"));
        if (!shop.multiSource()) {
            return;
        }
        probes.add(Probe.of(
                "(SELECT e.entity_id, r.stock_id, SUM(r.quantity) AS reserved FROM " + Stock.reservations(shop)
                        + " GROUP BY 1, 2) r"
                        + " LEFT JOIN {cataloginventory_stock_item} i ON i.product_id = r.entity_id WHERE r.reserved <> 0",
                "r.entity_id",
                "r.stock_id",
                "r.reserved",
                "i.qty"));
        for (int stock : Stock.otherStocks(shop)) {
            probes.add(Probe.of(
                    Stock.sourceItems(shop, stock),
                    "e.entity_id",
                    "i.source_code",
                    "i.status",
                    "i.quantity",
                    "s.enabled"));
            if (shop.tables().has("inventory_stock_" + stock)) {
                probes.add(Probe.of(
                        Stock.index(shop, stock),
                        "e.entity_id",
                        "x.is_salable",
                        "x.is_salable = 0 AND EXISTS (SELECT 1 FROM {inventory_source_item} i WHERE i.sku = e.sku AND i.status = 1) AND "
                                + Stock.indexIsCurrent(shop, stock)));
            }
        }
    }

    /** What shows in the records beneath a category. */
    List<Probe> tree() {
        return values(
                shop.categories(), shop.categories().all(List.of("path", "name", "is_active", "include_in_menu")));
    }

    List<Probe> categories() {
        List<Probe> probes = values(shop.categories(), Categories.attributes(shop));
        probes.add(Probe.keyed("{catalog_category_product}", "category_id", "product_id"));
        probes.add(rewrites("category"));
        return probes;
    }

    List<Probe> pages() {
        return content(shop.pages(), "e.title");
    }

    List<Probe> blocks() {
        return content(shop.blocks(), "0");
    }

    private static List<Probe> content(EntityTable table, String title) {
        return List.of(
                Probe.of(table.current(), "e." + table.id(), "e.identifier", "e.content", "e.is_active", title),
                Probe.of(
                        table.owning("{" + table.name() + "_store}", table.link()),
                        table.owner(table.link()),
                        "v.store_id"));
    }

    /** The option labels that any record can show. */
    List<Probe> labels() {
        List<Integer> attributes = Stream.of(
                        Products.attributes(shop),
                        shop.products().all(Sections.codes(shop)),
                        shop.products().all(List.of("color")),
                        Categories.attributes(shop))
                .flatMap(List::stream)
                .filter(Attribute::hasOptions)
                .map(Attribute::id)
                .toList();
        return List.of(Probe.of(
                "{eav_attribute_option} o JOIN {eav_attribute_option_value} v ON v.option_id = o.option_id WHERE o.attribute_id IN "
                        + Queries.in(attributes),
                "o.option_id",
                "o.sort_order",
                "v.store_id",
                "v.value"));
    }

    private Probe ofProduct(String table, String owner, String... columns) {
        return new Probe(
                products.owning(table, owner),
                products.owner(owner),
                List.of(),
                Arrays.stream(columns).map(column -> "v." + column).toList());
    }

    private static Probe rewrites(String type) {
        return Probe.of(
                "{url_rewrite} u WHERE " + Urls.isCanonical(type),
                "u.entity_id",
                "u.store_id",
                "u.request_path",
                "u.is_autogenerated");
    }

    private List<Probe> values(Entity entity, List<Attribute> attributes) {
        EntityTable table = entity.table();
        List<Probe> probes = new ArrayList<>();
        List<String> columns = attributes.stream()
                .filter(Attribute::isStatic)
                .map(attribute -> "e." + shop.tables().dialect().quote(attribute.code()))
                .toList();
        if (!columns.isEmpty()) {
            probes.add(new Probe(table.current(), "e.entity_id", List.of(), columns));
        }
        entity.valueTables(attributes)
                .forEach((name, ids) -> probes.add(Probe.keyed(
                                table.owning(name, table.link()) + " AND v.attribute_id IN " + Queries.in(ids),
                                table.owner(table.link()),
                                "v.attribute_id",
                                "v.store_id")
                        .with("v.value")));
        return probes;
    }
}
