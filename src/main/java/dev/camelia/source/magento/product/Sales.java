package dev.camelia.source.magento.product;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.camelia.jdbc.Buckets;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Tables;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What each product has sold. Magento has no index on an order item's product, so asking for a page of products would
 * read every order each time. The totals are read in one sweep and kept, at 16 bytes a product.
 */
public final class Sales {
    public static final Sales NONE = new Sales();

    private static final int ITEMS_A_QUERY = 100_000;
    private static final int SCALE = 4;
    private static final int BLOCK = 64;

    /** For 64 neighbouring ids: a quantity and an amount each, then a bit each for having been ordered. */
    private final Map<Long, long[]> blocks = new HashMap<>();

    private Sales() {}

    public static boolean areListed(Shop shop) {
        return shop.lists("ordered_qty") || shop.lists("total_ordered");
    }

    public static Sales read(Tables tables) {
        Sales sales = new Sales();
        String next = "SELECT MIN(item_id) FROM {sales_order_item} WHERE item_id >= ?";
        for (long from = tables.number(next, 1); from > 0; from = tables.number(next, from + ITEMS_A_QUERY)) {
            tables.each(
                    "SELECT product_id, COALESCE(SUM(qty_ordered), 0), COALESCE(SUM(row_total), 0) FROM {sales_order_item}"
                            + " WHERE item_id >= ? AND item_id < ? AND product_id IS NOT NULL GROUP BY 1",
                    row -> sales.add(row.getLong(1), row.getBigDecimal(2), row.getBigDecimal(3)),
                    from,
                    from + ITEMS_A_QUERY);
        }
        return sales;
    }

    private void add(long product, BigDecimal quantity, BigDecimal amount) {
        long[] block = blocks.computeIfAbsent(product / BLOCK, absent -> new long[2 * BLOCK + 1]);
        int place = (int) (product % BLOCK);
        block[place] += quantity.movePointRight(SCALE).longValue();
        block[BLOCK + place] += amount.movePointRight(SCALE).longValue();
        block[2 * BLOCK] |= 1L << place;
    }

    /** Empty if it was never ordered. */
    Optional<BigDecimal> quantity(long product) {
        return total(product, 0);
    }

    Optional<BigDecimal> amount(long product) {
        return total(product, BLOCK);
    }

    private Optional<BigDecimal> total(long product, int offset) {
        int place = (int) (product % BLOCK);
        return Optional.ofNullable(blocks.get(product / BLOCK))
                .filter(block -> (block[2 * BLOCK] >>> place & 1) == 1)
                .map(block -> BigDecimal.valueOf(block[offset + place], SCALE));
    }

    public Buckets checksums() {
        Buckets buckets = new Buckets(Integer.numberOfTrailingZeros(BLOCK));
        blocks.forEach((number, block) -> buckets.add(
                number * BLOCK,
                Hashing.murmur3_128()
                        .hashStream()
                        .putLong(number)
                        .putLongs(block)
                        .getAsLong()));
        return buckets;
    }
}
