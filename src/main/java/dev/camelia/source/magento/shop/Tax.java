package dev.camelia.source.magento.shop;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The tax of a visitor with no account and no address.
 *
 * @param inPrices whether catalog prices are entered with tax
 * @param charged by product tax class, the factor at the default destination, such as 1.19
 * @param included by product tax class, the factor that entered prices already hold
 */
public record Tax(
        Address destination, boolean inPrices, Map<String, BigDecimal> charged, Map<String, BigDecimal> included) {
    public record Address(String country, String region, String postcode) {}

    private record Rate(int id, int rule, int priority, boolean onSubtotal, BigDecimal share) {}

    static Tax of(Tables tables, Config config, boolean shown) {
        Address origin = new Address(
                config.text("shipping/origin/country_id"),
                config.verbatim("shipping/origin/region_id"),
                config.verbatim("shipping/origin/postcode"));
        Address destination = config.text("tax/calculation/based_on").equals("origin")
                ? origin
                : new Address(
                        config.text("tax/defaults/country"),
                        config.text("tax/defaults/region"),
                        config.text("tax/defaults/postcode"));
        boolean inPrices = config.flag("tax/calculation/price_includes_tax");
        Map<String, BigDecimal> charged = shown || inPrices ? factors(tables, destination) : Map.of();
        if (!inPrices) {
            return new Tax(destination, false, charged, Map.of());
        }
        boolean sameEverywhere = config.flag("tax/calculation/cross_border_trade_enabled");
        return new Tax(destination, true, charged, sameEverywhere ? charged : factors(tables, origin));
    }

    /** A catalog price as it is shown, with or without tax. */
    public BigDecimal apply(BigDecimal price, String taxClass, boolean withTax) {
        if (!withTax && !inPrices) {
            return price;
        }
        BigDecimal scaled = withTax ? price.multiply(charged.getOrDefault(taxClass, BigDecimal.ONE)) : price;
        return inPrices
                ? scaled.divide(included.getOrDefault(taxClass, BigDecimal.ONE), MathContext.DECIMAL64)
                : scaled;
    }

    private static Map<String, BigDecimal> factors(Tables tables, Address address) {
        Map<String, List<Rate>> rates = new TreeMap<>();
        // Within a rule the most specific rate comes first.
        tables.each(
                """
                SELECT c.product_tax_class_id, r.tax_calculation_rate_id, u.tax_calculation_rule_id, u.priority,
                       u.calculate_subtotal, r.rate
                FROM {tax_calculation} c
                JOIN {customer_group} g ON g.customer_group_id = 0 AND g.tax_class_id = c.customer_tax_class_id
                JOIN {tax_calculation_rule} u ON u.tax_calculation_rule_id = c.tax_calculation_rule_id
                JOIN {tax_calculation_rate} r ON r.tax_calculation_rate_id = c.tax_calculation_rate_id
                WHERE r.tax_country_id = ? AND r.tax_region_id IN (0, ?)
                  AND IF(r.zip_is_range = 1, ? BETWEEN r.zip_from AND r.zip_to,
                         COALESCE(r.tax_postcode, '') = '' OR ? LIKE REPLACE(r.tax_postcode, '*', '%'))
                ORDER BY u.priority, u.tax_calculation_rule_id, r.tax_region_id DESC, r.tax_postcode DESC, r.rate DESC""",
                row -> rates.computeIfAbsent(row.getString(1), taxClass -> new ArrayList<>())
                        .add(new Rate(
                                row.getInt(2),
                                row.getInt(3),
                                row.getInt(4),
                                row.getBoolean(5),
                                row.getBigDecimal(6).movePointLeft(2))),
                address.country,
                numberOr(address.region, 0),
                numberOr(address.postcode, -1),
                address.postcode);
        Map<String, BigDecimal> factors = new TreeMap<>();
        rates.forEach((taxClass, ofClass) -> factors.put(taxClass, factor(ofClass)));
        return factors;
    }

    private static long numberOr(String text, long otherwise) {
        return text.matches("\\d{1,10}") ? Long.parseLong(text) : otherwise;
    }

    /** Rates of one priority add up. A later priority is charged on top, unless it is on the subtotal only. */
    private static BigDecimal factor(List<Rate> rates) {
        Set<Integer> rules = new HashSet<>();
        Set<Integer> counted = new HashSet<>();
        Map<Integer, List<Rate>> byPriority = new TreeMap<>();
        for (Rate rate : rates) {
            if (rules.add(rate.rule) && counted.add(rate.id)) {
                byPriority
                        .computeIfAbsent(rate.priority, priority -> new ArrayList<>())
                        .add(rate);
            }
        }
        BigDecimal factor = BigDecimal.ONE;
        for (List<Rate> level : byPriority.values()) {
            BigDecimal share = level.stream().map(Rate::share).reduce(BigDecimal.ZERO, BigDecimal::add);
            factor = factor.add(level.get(level.size() - 1).onSubtotal ? share : share.multiply(factor));
        }
        return factor;
    }
}
