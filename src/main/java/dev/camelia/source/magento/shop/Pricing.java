package dev.camelia.source.magento.shop;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a store view shows prices.
 *
 * @param rates the allowed currencies that have a rate from the base currency
 * @param unrated the allowed currencies that have none, and so are left out
 * @param groups the customer groups that get prices of their own; none when that is off
 * @param admitted the customer groups that are not excluded from the website
 * @param fields {@code price}, and perhaps {@code price_with_tax}, each with whether it includes tax
 */
public record Pricing(
        Map<String, BigDecimal> rates,
        List<String> unrated,
        String displayCurrency,
        Map<String, String> symbols,
        List<Integer> groups,
        List<Integer> admitted,
        Map<String, Boolean> fields,
        Tax tax,
        boolean fixedTax) {
    public static final int GUEST = 0;
    private static final String DISPLAY = "tax/display/type";

    /** @param exchange rates by the pair of currencies */
    static Pricing of(
            Tables tables, Config config, String base, Map<List<String>, BigDecimal> exchange, List<Integer> admitted) {
        Map<String, BigDecimal> rates = new LinkedHashMap<>();
        List<String> unrated = new ArrayList<>();
        for (String currency :
                config.parsed("currency/options/allow", "currency codes with commas between them", Pricing::codes)) {
            BigDecimal rate = currency.equals(base) ? BigDecimal.ONE : exchange.get(List.of(base, currency));
            if (rate == null) {
                unrated.add(currency);
            } else {
                rates.put(currency, rate);
            }
        }
        if (rates.isEmpty()) {
            rates.put(base, BigDecimal.ONE);
        }
        String display = config.text("currency/options/default");
        Map<String, String> symbols = new TreeMap<>();
        config.object("currency/options/customsymbol")
                .forEachEntry((currency, symbol) -> symbols.put(currency, symbol.asText()));
        Map<String, Boolean> fields = switch (config.number(DISPLAY)) {
            case 1 -> Map.of("price", false);
            case 2 -> Map.of("price", true);
            case 3 -> new TreeMap<>(Map.of("price", false, "price_with_tax", true));
            default -> throw config.malformed(DISPLAY, "is not 1, 2 or 3");
        };
        return new Pricing(
                rates,
                unrated,
                rates.containsKey(display) ? display : rates.keySet().iterator().next(),
                symbols,
                config.flag("algoliasearch_advanced/advanced/customer_groups_enable") ? admitted : List.of(),
                admitted,
                fields,
                Tax.of(tables, config, fields.containsValue(true)),
                config.flag("algoliasearch_advanced/advanced/fpt_enable"));
    }

    private static List<String> codes(String list) {
        List<String> codes =
                Arrays.stream(list.split(",")).map(String::strip).distinct().toList();
        if (!codes.stream().allMatch(code -> code.matches("[A-Z]{3}"))) {
            throw new IllegalArgumentException(list);
        }
        return codes;
    }

    /** Whether a product's tax class can change a price that is shown. */
    public boolean isTaxed() {
        return tax.inPrices() || fields.containsValue(true);
    }

    /** The group whose price index row shows that Magento lists a product. */
    public int indexedGroup() {
        return admitted.isEmpty() ? GUEST : admitted.get(0);
    }

    /** The keys under a currency that a visitor's price can have. */
    public List<String> keys() {
        return groups.isEmpty()
                ? List.of("default")
                : groups.stream().map(group -> "group_" + group).toList();
    }
}
