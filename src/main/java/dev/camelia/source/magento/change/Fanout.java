package dev.camelia.source.magento.change;

import dev.camelia.jdbc.Queries;
import dev.camelia.model.Marks;
import dev.camelia.source.magento.content.Sections;
import dev.camelia.source.magento.product.Links;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Unit.Kind;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** Marks the units that depend on some changed rows. Each method takes a few thousand ids at most. */
final class Fanout {
    private static final int PATHS_A_QUERY = 100;

    private final Shop shop;
    private final Marks marks;

    Fanout(Shop shop, Marks marks) {
        this.shop = shop;
        this.marks = marks;
    }

    void units(Kind kind, Collection<Long> ids) {
        ids.forEach(id -> marks.unit(kind.key(id)));
    }

    void products(List<Long> ids) {
        units(Kind.PRODUCT, ids);
        units(Kind.PRODUCT, Links.parents(shop, ids));
    }

    void sourceItems(List<Long> ids) {
        products(numbers("SELECT DISTINCT e.entity_id FROM "
                + shop.products().table().joined("JOIN {inventory_source_item} i ON i.sku = e.sku")
                + " AND i.source_item_id IN " + Queries.in(ids)));
    }

    /** Products whose status, visibility or websites changed, which their categories count by. */
    void countedProducts(List<Long> ids) {
        products(ids);
        units(
                Kind.CATEGORY,
                numbers("SELECT DISTINCT category_id FROM {catalog_category_product} WHERE product_id IN "
                        + Queries.in(ids)));
    }

    /** Categories whose name, place or flags changed, which shows in all that lies beneath them. */
    void subtrees(List<Long> ids) {
        units(Kind.CATEGORY, ids);
        String categories = shop.categories().table().current();
        for (int from = 0; from < ids.size(); from += PATHS_A_QUERY) {
            // By id and not by prefix, so that what lay beneath a deleted category is found too.
            String beneath = ids.subList(from, Math.min(ids.size(), from + PATHS_A_QUERY)).stream()
                    .map(id -> "CONCAT('/', e.path, '/') LIKE '%/" + id + "/%'")
                    .collect(Collectors.joining(" OR ", "(", ")"));
            List<Long> subtree = numbers("SELECT e.entity_id FROM " + categories + " AND " + beneath);
            units(Kind.CATEGORY, subtree);
            shop.tables()
                    .walk(
                            "e.entity_id",
                            shop.products()
                                            .table()
                                            .joined("JOIN {catalog_category_product} a ON a.product_id = e.entity_id")
                                    + " AND a.category_id IN " + Queries.in(subtree) + " AND " + shop.mayHaveRecord(),
                            id -> marks.unit(Kind.PRODUCT.key(id)));
        }
    }

    void pages(List<Long> ids) {
        units(Kind.PAGE, ids);
    }

    void allPages() {
        shop.tables().walk("e.page_id", shop.pages().current(), id -> marks.unit(Kind.PAGE.key(id)));
    }

    void sections() {
        Sections.codes(shop).forEach(code -> marks.unit(Kind.SECTION.key(code)));
    }

    private List<Long> numbers(String sql) {
        return shop.tables().list(sql, row -> row.getLong(1));
    }
}
