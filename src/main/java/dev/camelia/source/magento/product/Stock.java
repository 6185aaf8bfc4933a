package dev.camelia.source.magento.product;

import static java.math.BigDecimal.ZERO;

import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Tables;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Whether some products can be bought. The quantities and flags that merchants and orders write decide that. Magento's
 * stock index can only add a no, and only while it is up to date or the quantity agrees.
 */
public final class Stock {
    enum State {
        IN,
        OUT,
        /** In stock, but an index that is not up to date says otherwise. */
        DISPUTED
    }

    /** An empty value follows the shop's setting. */
    private record Item(
            boolean flagged,
            BigDecimal quantity,
            Optional<Boolean> managed,
            Optional<Boolean> backorders,
            Optional<BigDecimal> minQuantity) {}

    private record Place(long product, int stock) {}

    /** @param quantity of the sources that are in stock; empty if none is */
    private record Sources(Optional<BigDecimal> quantity) {}

    private static final Item NO_ITEM = new Item(false, ZERO, Optional.empty(), Optional.empty(), Optional.empty());

    private final Shop shop;
    private final Map<Long, Item> items = new HashMap<>();
    private final Map<Place, Boolean> indexed = new HashMap<>();
    private final Map<Place, BigDecimal> reserved = new HashMap<>();
    private final Map<Place, Sources> sources = new HashMap<>();
    private final Map<Integer, Boolean> currentIndices = new HashMap<>();

    Stock(Shop shop, Collection<Long> products) {
        this.shop = shop;

        Tables tables = shop.tables();
        String among = Ids.around("product_id", products);
        tables.each(
                """
                SELECT product_id, is_in_stock, COALESCE(qty, 0), IF(use_config_manage_stock, NULL, manage_stock),
                       IF(use_config_backorders, NULL, backorders), IF(use_config_min_qty, NULL, min_qty)
                FROM {cataloginventory_stock_item} WHERE stock_id + 0 = 1 AND\s""" + among,
                row -> items.put(
                        row.getLong(1),
                        new Item(
                                row.getInt(2) != 0,
                                row.getBigDecimal(3),
                                flag(row, 4),
                                flag(row, 5),
                                Optional.ofNullable(row.getBigDecimal(6)))));
        // The default stock's index can only say no, so its other rows stay on the server.
        tables.each(
                "SELECT product_id FROM {cataloginventory_stock_status} WHERE stock_id + 0 = 1 AND " + among
                        + " GROUP BY 1 HAVING MAX(stock_status) = 0",
                row -> indexed.put(new Place(row.getLong(1), StoreView.DEFAULT_STOCK), false));
        indexed.keySet().removeIf(place -> !items.containsKey(place.product));
        if (shop.multiSource()) {
            String ids = " AND " + Ids.around("e.entity_id", products);
            readReservations(ids);
            otherStocks(shop).forEach(stock -> readSources(stock, ids));
        }
    }

    private static Optional<Boolean> flag(ResultSet row, int column) throws SQLException {
        int value = row.getInt(column);
        return row.wasNull() ? Optional.empty() : Optional.of(value != 0);
    }

    public static List<Integer> otherStocks(Shop shop) {
        return shop.union(store -> store.stock() == StoreView.DEFAULT_STOCK ? List.of() : List.of(store.stock()));
    }

    private void readReservations(String ids) {
        shop.tables()
                .each(
                        "SELECT e.entity_id, r.stock_id, SUM(r.quantity) FROM " + reservations(shop) + ids
                                + " GROUP BY 1, 2",
                        row -> reserved.put(new Place(row.getLong(1), row.getInt(2)), row.getBigDecimal(3)));
    }

    /** What follows FROM for the reservations {@code r} of the products {@code e}. */
    public static String reservations(Shop shop) {
        return shop.products()
                .table()
                .joined("JOIN {inventory_reservation} r ON r.sku = e.sku AND r.stock_id IN "
                        + Queries.in(shop.union(store -> List.of(store.stock()))));
    }

    /** What follows FROM for the source items {@code i} that a stock has of the products {@code e}. */
    public static String sourceItems(Shop shop, int stock) {
        return shop.products()
                .table()
                .joined("JOIN {inventory_source_item} i ON i.sku = e.sku"
                        + " JOIN {inventory_source_stock_link} l ON l.source_code = i.source_code AND l.stock_id = "
                        + stock
                        + " JOIN {inventory_source} s ON s.source_code = i.source_code");
    }

    /** What follows FROM for a stock's index rows {@code x} of the products {@code e}. */
    public static String index(Shop shop, int stock) {
        return shop.products().table().joined("JOIN {inventory_stock_" + stock + "} x ON x.sku = e.sku");
    }

    private void readSources(int stock, String ids) {
        shop.tables()
                .each(
                        "SELECT e.entity_id, SUM(IF(i.status = 1 AND s.enabled = 1, i.quantity, NULL)) FROM "
                                + sourceItems(shop, stock) + ids + " GROUP BY 1",
                        row -> sources.put(
                                new Place(row.getLong(1), stock),
                                new Sources(Optional.ofNullable(row.getBigDecimal(2)))));
        // Magento makes the table when it first indexes the stock.
        if (shop.tables().has("inventory_stock_" + stock)) {
            shop.tables()
                    .each(
                            "SELECT e.entity_id, x.is_salable FROM " + index(shop, stock) + ids,
                            row -> indexed.put(new Place(row.getLong(1), stock), row.getBoolean(2)));
        }
    }

    /** The condition that a stock's index is valid and has worked off its changelog. */
    public static String indexIsCurrent(Shop shop, int stock) {
        String indexer = stock == StoreView.DEFAULT_STOCK ? "cataloginventory_stock" : "inventory";
        String valid =
                "NOT EXISTS (SELECT 1 FROM {indexer_state} WHERE indexer_id = '" + indexer + "' AND status <> 'valid')";
        return shop.tables().has(indexer + "_cl")
                ? valid + " AND NOT EXISTS (SELECT 1 FROM {mview_state} m JOIN {" + indexer + "_cl} c"
                        + " ON c.version_id > m.version_id WHERE m.view_id = '" + indexer + "' AND m.mode = 'enabled')"
                : valid;
    }

    /** @param composite whether it has no quantity of its own, so that the caller must also look at its children */
    State state(long product, boolean composite, StoreView store) {
        Place place = new Place(product, store.stock());
        if (!hasStock(place, composite, store.products())) {
            return State.OUT;
        }
        if (indexed.getOrDefault(place, true)) {
            return State.IN;
        }
        // A busy shop's index is hardly ever at rest, so a no that the quantity bears out does not wait for that.
        if (!composite && isUsedUp(place, store.products())) {
            return State.OUT;
        }
        return currentIndices.computeIfAbsent(
                        store.stock(), stock -> shop.tables().number("SELECT " + indexIsCurrent(shop, stock)) == 1)
                ? State.OUT
                : State.DISPUTED;
    }

    private boolean isUsedUp(Place place, StoreView.Products settings) {
        Item item = items.getOrDefault(place.product, NO_ITEM);
        return place.stock == StoreView.DEFAULT_STOCK
                && item.managed.orElse(settings.managesStock())
                && !covers(item.quantity.add(reserved.getOrDefault(place, ZERO)), item, settings);
    }

    private boolean hasStock(Place place, boolean composite, StoreView.Products settings) {
        Item item = items.getOrDefault(place.product, NO_ITEM);
        if (!item.managed.orElse(settings.managesStock())) {
            return true;
        }
        boolean isDefault = place.stock == StoreView.DEFAULT_STOCK;
        if (composite || (isDefault && !item.flagged)) {
            return item.flagged || !isDefault;
        }
        BigDecimal ordered = reserved.getOrDefault(place, ZERO);
        if (isDefault) {
            return ordered.signum() >= 0 || covers(item.quantity.add(ordered), item, settings);
        }
        Sources own = sources.get(place);
        return own == null
                ? indexed.getOrDefault(place, false)
                : own.quantity
                        .filter(quantity -> covers(quantity.add(ordered), item, settings))
                        .isPresent();
    }

    private static boolean covers(BigDecimal quantity, Item item, StoreView.Products settings) {
        BigDecimal threshold = item.minQuantity.orElse(settings.minQuantity());
        // With backorders, a negative threshold is how many may be owed, and any other means no limit.
        return item.backorders.orElse(settings.backorders())
                ? threshold.signum() >= 0 || quantity.compareTo(threshold) > 0
                : quantity.compareTo(threshold.max(ZERO)) > 0;
    }

    long quantity(long product, StoreView store) {
        return (store.stock() == StoreView.DEFAULT_STOCK
                        ? items.getOrDefault(product, NO_ITEM).quantity
                        : Optional.ofNullable(sources.get(new Place(product, store.stock())))
                                .flatMap(Sources::quantity)
                                .orElse(ZERO))
                .longValue();
    }
}
