package dev.camelia.source.magento.content;

import static java.util.Objects.requireNonNull;

import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Unit;
import java.util.Map;
import java.util.stream.Collectors;

/** Records of what shoppers often search for. */
public final class Suggestions {
    private Suggestions() {}

    /** What follows FROM for the search terms that qualify. It can go on with AND. */
    public static String qualifying(Shop shop) {
        return "{search_query} WHERE CHAR_LENGTH(query_text) >= 3 AND query_text <> '__empty__' AND ("
                + shop.stores().stream()
                        .filter(store -> store.content().suggestions())
                        .map(store -> "store_id = " + store.id() + " AND popularity >= "
                                + store.content().minPopularity() + " AND num_results >= "
                                + store.content().minResults() + " OR ")
                        .collect(Collectors.joining())
                + "FALSE)";
    }

    public static boolean areIndexed(Shop shop) {
        return shop.any(store -> store.content().suggestions());
    }

    public static void build(Shop shop, Map<Long, Outcome> outcomes) {
        if (!areIndexed(shop)) {
            return;
        }
        Map<Integer, StoreView> stores =
                shop.stores().stream().collect(Collectors.toMap(StoreView::id, store -> store));
        shop.tables()
                .each(
                        "SELECT query_id, store_id, query_text, num_results, popularity, UNIX_TIMESTAMP(updated_at) FROM "
                                + qualifying(shop) + " AND query_id IN " + Queries.in(outcomes.keySet()),
                        row -> {
                            StoreView store = requireNonNull(stores.get(row.getInt(2)));
                            requireNonNull(outcomes.get(row.getLong(1)))
                                    .add(
                                            store,
                                            store.index(Unit.Kind.SUGGESTION),
                                            Outcome.record(row.getLong(1))
                                                    .put("query", row.getString(3))
                                                    .put("number_of_results", row.getLong(4))
                                                    .put("popularity", row.getLong(5))
                                                    .put("updated_at", row.getLong(6)));
                        });
    }
}
