package dev.camelia.source.magento.shop;

import dev.camelia.jdbc.Queries;
import dev.camelia.model.IndexSpec;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * All that is small and holds for the whole shop, as of one moment.
 *
 * @param multiSource whether it has the tables of multi-source inventory
 * @param priceIndex the one table of the price index, or its parts
 * @param settingsDigest changes with the settings and the store views
 * @param dataDigest changes with whatever else here can change a record
 */
public record Shop(
        Tables tables,
        Entity products,
        Entity categories,
        EntityTable pages,
        EntityTable blocks,
        List<StoreView> stores,
        List<IndexSpec> indices,
        Map<String, String> taxClasses,
        boolean multiSource,
        List<String> priceIndex,
        String settingsDigest,
        String dataDigest) {
    /** What a visibility is when it is not "not visible individually". */
    private static final List<Integer> VISIBILITIES = List.of(2, 3, 4);

    public static final String VISIBLE = " IN " + Queries.in(VISIBILITIES);

    public static Shop read(Queries db, Choices choices, Clock clock) {
        return new ShopReader(Tables.find(db, choices.tablePrefix(), clock), choices).read();
    }

    /** The same shop, read through another connection. */
    public Shop on(Queries db) {
        return with(tables.on(db));
    }

    /** For changelog tables, which come and go as indexers are switched. */
    public Shop withTablesListedAgain() {
        return with(tables.listedAgain());
    }

    private Shop with(Tables other) {
        return new Shop(
                other,
                products,
                categories,
                pages,
                blocks,
                stores,
                indices,
                taxClasses,
                multiSource,
                priceIndex,
                settingsDigest,
                dataDigest);
    }

    public boolean any(Predicate<StoreView> test) {
        return stores.stream().anyMatch(test);
    }

    /** Whether the product records of any store view have this field. */
    public boolean lists(String code) {
        return any(store -> store.products().lists(code));
    }

    /** What the store views name between them, each once. */
    public <T> List<T> union(Function<StoreView, Collection<T>> each) {
        return stores.stream()
                .flatMap(store -> each.apply(store).stream())
                .distinct()
                .toList();
    }

    /** The store ids whose values count: 0 for the default, and those of the store views. */
    public List<Integer> scopes() {
        return union(store -> List.of(0, store.id()));
    }

    /** The condition that the product {@code e} can have a record of its own. */
    public String mayHaveRecord() {
        Attribute visibility = products.require("visibility");
        // Not EXISTS, which the planner would answer by reading every product's visibility first.
        return showsInvisible()
                ? "TRUE"
                : "(SELECT MAX(%s) FROM %s v WHERE v.%3$s = e.%3$s AND v.attribute_id = %4$d)"
                        .formatted(
                                "v.value" + VISIBLE,
                                products.tableOf(visibility),
                                products.table().link(),
                                visibility.id());
    }

    /** Names the products that can have a record of their own, some of them more than once. */
    public void forEachCandidate(Consumer<Long> ids) {
        EntityTable table = products.table();
        Attribute visibility = products.require("visibility");
        if (showsInvisible()) {
            tables.walk("e.entity_id", table.current(), ids);
        } else {
            // For one attribute, store and value, an index has the rows in the order of their ids.
            for (int scope : scopes()) {
                for (int value : VISIBILITIES) {
                    tables.walk(
                            "v.value_id",
                            table.owner(table.link()),
                            table.owning(products.tableOf(visibility), table.link()) + " AND v.attribute_id = "
                                    + visibility.id() + " AND v.store_id = " + scope + " AND v.value = " + value,
                            ids);
                }
            }
        }
    }

    private boolean showsInvisible() {
        return any(store -> store.products().showInvisible());
    }
}
