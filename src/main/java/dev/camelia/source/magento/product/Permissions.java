package dev.camelia.source.magento.product;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which customer groups Adobe Commerce lets see some products. The storefront's search key filters on this. */
public final class Permissions {
    public static final String TABLE = "{magento_catalogpermissions_index_product}";
    public static final String GRANT = "grant_catalog_category_view";

    private static final String SETTINGS = "catalog/magento_catalogpermissions/";
    private static final int ALLOW = -1;
    private static final int DENY = -2;

    private record Subject(long product, int store, int group) {}

    private final Map<Subject, Integer> grants = new HashMap<>();
    private final List<Integer> stores;

    Permissions(Shop shop, Collection<Long> products) {
        stores = shop.union(store -> areOn(store) ? List.of(store.id()) : List.of());
        if (!stores.isEmpty()) {
            shop.tables()
                    .each(
                            "SELECT product_id, store_id, customer_group_id, " + GRANT + " FROM " + TABLE
                                    + " WHERE product_id IN " + Queries.in(products),
                            row -> grants.put(
                                    new Subject(row.getLong(1), row.getInt(2), row.getInt(3)), row.getInt(4)));
        }
    }

    public static boolean areOn(Shop shop) {
        return shop.any(Permissions::areOn);
    }

    public static boolean areOn(StoreView store) {
        return store.config().flag(SETTINGS + "enabled");
    }

    void write(ObjectNode record, long product, StoreView store) {
        if (stores.contains(store.id())) {
            ObjectNode byGroup = record.putObject("catalog_permissions");
            for (int group : store.pricing().admitted()) {
                int grant = grants.getOrDefault(new Subject(product, store.id(), group), 0);
                byGroup.put(
                        "customer_group_" + group,
                        grant == ALLOW || (grant != DENY && mayBrowse(store, group)) ? 1 : 0);
            }
        }
    }

    /** Where no category says: 1 is everyone, 2 some groups and 0 nobody. */
    private static boolean mayBrowse(StoreView store, int group) {
        String who = store.config().text(SETTINGS + GRANT);
        return who.equals("1")
                || (who.equals("2")
                        && List.of(store.config()
                                        .text(SETTINGS + GRANT + "_groups")
                                        .split(","))
                                .contains(Integer.toString(group)));
    }
}
