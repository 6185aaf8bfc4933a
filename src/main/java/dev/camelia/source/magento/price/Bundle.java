package dev.camelia.source.magento.price;

import dev.camelia.jdbc.Queries;
import dev.camelia.source.magento.shop.Tables;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What a bundle can be put together from. */
record Bundle(List<Selection> selections) {
    static final Bundle EMPTY = new Bundle(List.of());

    /**
     * @param several whether its option lets a shopper tick more than one
     * @param markups by website, 0 for all: what it adds to a bundle with a fixed price
     */
    record Selection(
            long id,
            long option,
            boolean required,
            boolean several,
            long product,
            boolean isDefault,
            BigDecimal quantity,
            Map<Integer, Markup> markups) {}

    record Markup(boolean percent, BigDecimal value) {}

    /** By the bundle's link. */
    static Map<Long, Bundle> read(Tables tables, Collection<Long> links) {
        Map<Long, Bundle> bundles = new HashMap<>();
        Map<Long, Selection> selections = new HashMap<>();
        if (links.isEmpty()) {
            return bundles;
        }
        tables.each("""
                SELECT s.parent_product_id, s.selection_id, s.option_id, o.required, o.type IN ('checkbox', 'multi'), s.product_id,
                       s.is_default, COALESCE(s.selection_qty, 1), s.selection_price_type, s.selection_price_value,
                       p.website_id, p.selection_price_type, p.selection_price_value
                FROM {catalog_product_bundle_selection} s
                JOIN {catalog_product_bundle_option} o ON o.option_id = s.option_id AND o.parent_id = s.parent_product_id
                LEFT JOIN {catalog_product_bundle_selection_price} p
                  ON p.selection_id = s.selection_id AND p.parent_product_id = s.parent_product_id
                WHERE o.parent_id IN %s ORDER BY o.position, s.option_id, s.position, s.selection_id""".formatted(Queries.in(links)), row -> {
            Selection selection = selections.get(row.getLong(2));
            if (selection == null) {
                selection = new Selection(
                        row.getLong(2),
                        row.getLong(3),
                        row.getBoolean(4),
                        row.getBoolean(5),
                        row.getLong(6),
                        row.getBoolean(7),
                        row.getBigDecimal(8),
                        new HashMap<>());
                selection.markups.put(0, new Markup(row.getBoolean(9), row.getBigDecimal(10)));
                selections.put(selection.id, selection);
                bundles.computeIfAbsent(row.getLong(1), link -> new Bundle(new ArrayList<>()))
                        .selections
                        .add(selection);
            }
            if (row.getObject(11) != null) {
                selection.markups.put(row.getInt(11), new Markup(row.getBoolean(12), row.getBigDecimal(13)));
            }
        });
        return bundles;
    }

    private Collection<List<Selection>> options() {
        return selections.stream()
                .collect(Collectors.groupingBy(Selection::option))
                .values();
    }

    boolean canAssemble(Set<Long> salable) {
        return options().stream()
                .allMatch(option -> !option.get(0).required
                        || option.stream().anyMatch(selection -> salable.contains(selection.product)));
    }

    /**
     * From the cheapest choice in each required option to the dearest of everything.
     *
     * @param unitPrice empty for a selection that cannot be bought
     * @param needsOne whether a shopper must choose something even where no option is required
     */
    Range range(Function<Selection, Optional<BigDecimal>> unitPrice, boolean needsOne) {
        BigDecimal min = BigDecimal.ZERO;
        BigDecimal max = BigDecimal.ZERO;
        List<BigDecimal> cheapest = new ArrayList<>();
        for (List<Selection> option : options()) {
            List<BigDecimal> prices = option.stream()
                    .flatMap(selection -> unitPrice.apply(selection).map(selection.quantity::multiply).stream())
                    .toList();
            if (!prices.isEmpty()) {
                cheapest.add(Collections.min(prices));
                min = option.get(0).required ? min.add(Collections.min(prices)) : min;
                max = max.add(
                        option.get(0).several
                                ? prices.stream().reduce(BigDecimal.ZERO, BigDecimal::add)
                                : Collections.max(prices));
            }
        }
        boolean allOptional = selections.stream().noneMatch(Selection::required);
        return new Range(needsOne && allOptional && !cheapest.isEmpty() ? Collections.min(cheapest) : min, max);
    }
}
