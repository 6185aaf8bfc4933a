package dev.camelia.source.magento.price;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Text;
import dev.camelia.source.magento.shop.Dates;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Pricing;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Writes the price fields of one product in one store view. */
public final class Quote {
    /** What a group is shown, in the base currency. */
    private record Shown(Range now, Range regular, Optional<BigDecimal> tier) {}

    private interface Valuation {
        /** @param group empty for the {@code default} keys */
        Shown of(Optional<Integer> group, boolean withTax);
    }

    /** Which groups' keys have a {@code _max}. */
    private enum Top {
        ALWAYS,
        NEVER
    }

    private final Prices prices;
    private final StoreView store;
    private final List<Money> currencies;
    private final Function<Values, Terms> terms;
    private final Consumer<Supplier<String>> remarks;

    Quote(
            Prices prices,
            StoreView store,
            List<Money> currencies,
            Function<Values, Terms> terms,
            Consumer<Supplier<String>> remarks) {
        this.prices = prices;
        this.store = store;
        this.currencies = currencies;
        this.terms = terms;
        this.remarks = remarks;
    }

    public void single(ObjectNode record, Values product) {
        Terms own = terms.apply(product);
        remarks.accept(() -> describe(own));
        write(record, own, Top.NEVER, (group, withTax) -> {
            Range regular = Range.of(own.shown(own.regular(), withTax));
            // With customer groups on, the extension keeps discounts out of the default keys.
            if (group.isEmpty() && !store.pricing().groups().isEmpty()) {
                return new Shown(regular, regular, Optional.empty());
            }
            int id = group.orElse(Pricing.GUEST);
            return new Shown(
                    Range.of(own.shown(own.discounted(id), withTax)),
                    regular,
                    own.tier(id, false).map(price -> own.shown(price, withTax)));
        });
    }

    private static String describe(Terms own) {
        Function<BigDecimal, String> plain = price -> price.stripTrailingZeros().toPlainString();
        return "its regular price is " + plain.apply(own.regular())
                + own.special()
                        .map(price -> ", its special price " + plain.apply(price))
                        .orElse(own.hasSpecial() ? ", its special price is outside its dates" : "")
                + own.rule(Pricing.GUEST)
                        .map(price -> ", today's rule price " + plain.apply(price))
                        .orElse("")
                + own.tier(Pricing.GUEST, false)
                        .map(price -> ", its lowest tier price " + plain.apply(price))
                        .orElse("");
    }

    public void composite(ObjectNode record, Values product, List<Values> children) {
        List<Terms> parts = new ArrayList<>(children.size());
        for (Values child : children) {
            parts.add(terms.apply(child));
        }
        remarks.accept(() -> "its price comes from " + parts.size() + " of its children"
                + parts.stream()
                        .min(Comparator.comparing(part -> part.lowest(Pricing.GUEST)))
                        .map(part -> "; the cheapest is "
                                + Text.quote(part.value("sku").orElse("")) + ": " + describe(part))
                        .orElse(""));
        write(
                record,
                terms.apply(product),
                parts.isEmpty() ? Top.NEVER : Top.ALWAYS,
                (group, withTax) -> new Shown(
                        span(parts, part -> part.shown(part.lowest(group.orElse(Pricing.GUEST)), withTax)),
                        span(parts, part -> part.shown(part.regular(), withTax)),
                        Optional.empty()));
    }

    private static Range span(List<Terms> parts, Function<Terms, BigDecimal> price) {
        if (parts.isEmpty()) {
            return Range.ZERO;
        }
        BigDecimal min = price.apply(parts.get(0));
        BigDecimal max = min;
        for (Terms part : parts.subList(1, parts.size())) {
            BigDecimal next = price.apply(part);
            min = min.min(next);
            max = max.max(next);
        }
        return new Range(min, max);
    }

    /** The price index has a bundle's range. It has no regular range and knows no dates, so those are worked out. */
    public void bundle(ObjectNode record, Values product, List<Values> children) {
        Terms own = terms.apply(product);
        Map<Long, Terms> parts = new HashMap<>();
        children.forEach(child -> parts.put(child.id(), terms.apply(child)));
        boolean fixed = own.value("price_type").filter("1"::equals).isPresent();
        boolean dated = own.hasSpecial() || (!fixed && parts.values().stream().anyMatch(Terms::hasSpecial));
        remarks.accept(() -> dated
                ? "its price is worked out from its parts, since a special price is set"
                : "its price comes from Magento's price index");
        // Magento taxes the parts of a dynamic bundle, and most bundles' parts share one class.
        Terms taxed = fixed
                ? own
                : children.stream()
                        .findFirst()
                        .map(child -> parts.get(child.id()))
                        .orElse(own);
        Bundle bundle = prices.bundle(product);
        write(record, own, Top.NEVER, (group, withTax) -> {
            int id = group.orElse(store.pricing().indexedGroup());
            Range regular =
                    fixed ? fixedRange(bundle, own, parts, own.regular()) : dynamicRange(bundle, parts, Terms::regular);
            Range worked = (fixed
                            ? fixedRange(
                                    bundle,
                                    own,
                                    parts,
                                    own.rule(id).orElse(own.regular()).min(own.regular()))
                            : dynamicRange(bundle, parts, part -> part.discounted(id)))
                    .map(own.share(id)::multiply);
            Range now = dated ? worked : prices.indexed(product, store, id).orElse(worked);
            UnaryOperator<BigDecimal> shown = price ->
                    fixed ? own.shown(price, withTax) : store.pricing().tax().apply(price, taxed.taxClass(), withTax);
            return new Shown(now.map(shown), (worked.sameAs(regular) ? now : regular).map(shown), Optional.empty());
        });
    }

    private static Range dynamicRange(Bundle bundle, Map<Long, Terms> parts, Function<Terms, BigDecimal> price) {
        return bundle.range(
                selection -> Optional.ofNullable(parts.get(selection.product())).map(price), true);
    }

    private Range fixedRange(Bundle bundle, Terms own, Map<Long, Terms> parts, BigDecimal base) {
        return bundle.range(
                        selection -> Optional.ofNullable(selection
                                        .markups()
                                        .getOrDefault(
                                                store.website(),
                                                selection.markups().get(0)))
                                .filter(markup -> parts.containsKey(selection.product()))
                                .map(markup -> markup.percent()
                                        ? base.multiply(markup.value()).movePointLeft(2)
                                        : markup.value()),
                        own.regular().signum() == 0)
                .map(base::add);
    }

    private void write(ObjectNode record, Terms own, Top groupTops, Valuation valuation) {
        store.pricing().fields().forEach((field, withTax) -> {
            Shown standard = valuation.of(Optional.empty(), withTax);
            Map<Integer, Shown> byGroup = new LinkedHashMap<>();
            store.pricing().groups().forEach(group -> byGroup.put(group, valuation.of(Optional.of(group), withTax)));
            ObjectNode byCurrency = record.putObject(field);
            for (Money money : currencies) {
                ObjectNode keys = byCurrency.putObject(money.code());
                put(keys, "default", standard, money, range -> !range.isSingle());
                for (String date : List.of("special_from_date", "special_to_date")) {
                    own.value(date)
                            .flatMap(Dates::seconds)
                            .ifPresentOrElse(seconds -> keys.put(date, seconds), () -> keys.put(date, ""));
                }
                byGroup.forEach(
                        (group, shown) -> put(keys, "group_" + group, shown, money, range -> groupTops == Top.ALWAYS));
            }
        });
    }

    private static void put(ObjectNode keys, String key, Shown shown, Money money, Predicate<Range> hasTop) {
        Range now = shown.now.map(money::convert);
        Range regular = shown.regular.map(money::convert);
        keys.set(key, Outcome.number(now.min()));
        keys.put(key + "_formated", money.text(now));
        if (now.isSingle() ? now.min().compareTo(regular.min()) < 0 : !now.sameAs(regular)) {
            keys.put(key + "_original_formated", money.text(regular));
        }
        if (hasTop.test(now)) {
            keys.set(key + "_max", Outcome.number(now.max()));
        }
        shown.tier.map(money::convert).ifPresent(tier -> {
            keys.set(key + "_tier", Outcome.number(tier));
            keys.put(key + "_tier_formated", money.text(Range.of(tier)));
        });
    }
}
