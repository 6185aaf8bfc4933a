package dev.camelia.source.magento.content;

import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Entity;
import dev.camelia.source.magento.shop.Labels;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import java.util.List;
import java.util.Optional;

/** Records of an additional section: the values that one attribute has among a website's products. */
public final class Sections {
    /** A section is one unit, and so is held in memory whole. */
    private static final int MOST_VALUES = 20_000;

    private Sections() {}

    public static List<String> codes(Shop shop) {
        return shop.union(store -> store.content().sections());
    }

    public static void build(Shop shop, String code, Outcome outcome) {
        Optional<Attribute> attribute = shop.products().find(code);
        for (StoreView store : shop.stores()) {
            if (attribute.isEmpty() || !store.content().sections().contains(code)) {
                outcome.leaveOut(store, "it is not a section over a product attribute");
            } else {
                build(shop, attribute.get(), store, outcome);
            }
        }
    }

    private static void build(Shop shop, Attribute attribute, StoreView store, Outcome outcome) {
        Entity products = shop.products();
        String value =
                attribute.isStatic() ? "e." + shop.tables().dialect().quote(attribute.code()) : Entity.value(attribute);
        String joins = "JOIN {catalog_product_website} w ON w.product_id = e.entity_id"
                + (attribute.isStatic() ? "" : products.joinValue(attribute, Integer.toString(store.id())));

        // Without a binary collation, which of "Red" and "red" survives would be up to the query plan.
        List<String> values = shop.tables()
                .list(
                        "SELECT DISTINCT COALESCE(CONVERT(" + value + " USING utf8mb4), '') COLLATE utf8mb4_bin FROM "
                                + products.table().joined(joins)
                                + " AND w.website_id = " + store.website() + " LIMIT " + (MOST_VALUES + 1),
                        row -> row.getString(1));
        if (values.size() > MOST_VALUES) {
            outcome.hold(
                    store.sectionIndex(attribute.code()),
                    "",
                    new Problem(
                            "the section " + attribute.code() + " has more than " + Text.count(MOST_VALUES, "value")
                                    + " in store " + store.code(),
                            "Take it out of algoliasearch_autocomplete/autocomplete/sections, and index it with a source of type sql."));
            return;
        }
        Labels labels = Labels.of(shop, attribute.hasOptions() ? values : List.of());
        values.stream()
                .flatMap(stored -> labels.texts(stored, attribute, store).stream())
                .filter(text -> !text.isBlank())
                .distinct()
                .sorted()
                .forEach(text -> outcome.add(
                        store,
                        store.sectionIndex(attribute.code()),
                        Outcome.record(text).set("value", Outcome.cast(store, "value", text))));
    }
}
