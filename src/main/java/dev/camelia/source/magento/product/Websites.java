package dev.camelia.source.magento.product;

import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Tables;
import dev.camelia.source.magento.shop.Values;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** Which websites some products are in. */
final class Websites {
    private final Set<Long> memberships = new HashSet<>();

    void read(Tables tables, Collection<Long> products) {
        if (!products.isEmpty()) {
            tables.each(
                    "SELECT product_id, website_id FROM {catalog_product_website} WHERE "
                            + Ids.around("product_id", products),
                    row -> memberships.add(Ids.pair(row.getLong(1), row.getInt(2))));
        }
    }

    boolean has(Values product, StoreView store) {
        return memberships.contains(Ids.pair(product.id(), store.website()));
    }
}
