package dev.camelia.source.magento.product;

import dev.camelia.jdbc.Checksums;
import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.shop.EntityTable;
import dev.camelia.source.magento.shop.Shop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The three tables that give a product children. Each names the parent by its link and the child by its id. */
public enum Links {
    CONFIGURABLE("{catalog_product_super_link}", "parent_id", "product_id", "TRUE"),
    GROUPED("{catalog_product_link}", "product_id", "linked_product_id", "v.link_type_id = 3"),
    BUNDLE("{catalog_product_bundle_selection}", "parent_product_id", "product_id", "TRUE");

    private final String table;
    private final String parent;
    private final String child;
    private final String condition;

    Links(String table, String parent, String child, String condition) {
        this.table = table;
        this.parent = parent;
        this.child = child;
        this.condition = condition;
    }

    public Checksums.Probe probe(EntityTable products) {
        return Checksums.Probe.keyed(from(products), products.owner(parent), "v." + child);
    }

    private String from(EntityTable products) {
        return products.owning(table, parent) + " AND " + condition;
    }

    public static List<Long> parents(Shop shop, Collection<Long> children) {
        EntityTable products = shop.products().table();
        String ids = Queries.in(children);
        return shop.tables()
                .list(
                        Arrays.stream(values())
                                .map(links -> "SELECT " + products.owner(links.parent) + " FROM " + links.from(products)
                                        + " AND v." + links.child + " IN " + ids)
                                .collect(Collectors.joining(" UNION ")),
                        row -> row.getLong(1));
    }

    /** The children of some parents, in the order of their ids, by the parent's link. */
    Map<Long, List<Long>> children(Shop shop, Collection<Long> parents) {
        Map<Long, List<Long>> children = new HashMap<>();
        if (!parents.isEmpty()) {
            shop.tables()
                    .each(
                            "SELECT v.%1$s, v.%2$s FROM %3$s v WHERE %4$s AND v.%1$s IN %5$s"
                                    .formatted(parent, child, table, condition, Queries.in(parents)),
                            row -> children.computeIfAbsent(row.getLong(1), link -> new ArrayList<>())
                                    .add(row.getLong(2)));
        }
        children.replaceAll((link, ids) -> List.copyOf(new TreeSet<>(ids)));
        return children;
    }
}
