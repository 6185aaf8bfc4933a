package dev.camelia.source.magento.change;

import dev.camelia.source.magento.shop.Shop;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The changelog tables that Magento's triggers fill while an indexer is set to "update by schedule". */
public enum Log {
    ALGOLIA_PRODUCTS,
    CATALOGSEARCH_FULLTEXT,
    CATALOG_PRODUCT_PRICE,
    CATALOGINVENTORY_STOCK,
    INVENTORY,
    ALGOLIA_CATEGORIES,
    CATALOG_CATEGORY_PRODUCT,
    ALGOLIA_PAGES;

    public static List<Log> present(Shop shop) {
        return Arrays.stream(values())
                .filter(log -> shop.tables().has(log.table()))
                .toList();
    }

    String table() {
        return name().toLowerCase(Locale.ROOT) + "_cl";
    }

    void mark(Fanout fanout, List<Long> ids) {
        switch (this) {
            case ALGOLIA_PRODUCTS, CATALOGSEARCH_FULLTEXT, CATALOG_PRODUCT_PRICE, CATALOGINVENTORY_STOCK ->
                fanout.products(ids);
            case INVENTORY -> fanout.sourceItems(ids);
            case ALGOLIA_CATEGORIES, CATALOG_CATEGORY_PRODUCT -> fanout.subtrees(ids);
            case ALGOLIA_PAGES -> fanout.pages(ids);
        }
    }
}
