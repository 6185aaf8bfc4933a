package dev.camelia.source.magento.price;

import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Dates;
import dev.camelia.source.magento.shop.Entity;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Tax;
import dev.camelia.source.magento.shop.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What one product costs in one store view right now, in the base currency and as the catalog has it. */
final class Terms {
    private final Prices prices;
    private final Entity entity;
    private final Values product;
    private final StoreView store;
    private final BigDecimal regular;
    private final Optional<BigDecimal> special;
    private final BigDecimal fixedTax;
    private final String taxClass;
    private final List<Prices.Tier> tiers;
    private final boolean underRules;

    Terms(Prices prices, Entity entity, Values product, StoreView store, Instant now, Consumer<Instant> changesAt) {
        this.prices = prices;
        this.entity = entity;
        this.product = product;
        this.store = store;
        regular = value("price").map(BigDecimal::new).orElse(BigDecimal.ZERO);
        tiers = prices.tiers(product);
        special = hasSpecial() && isOnSale(now, changesAt)
                ? value("special_price").map(BigDecimal::new)
                : Optional.empty();
        fixedTax = store.pricing().fixedTax() ? sumFixedTaxes() : BigDecimal.ZERO;
        taxClass = store.pricing().isTaxed() ? value(Prices.TAX_CLASS).orElse("0") : "0";
        Optional<Instant> rulesChange = prices.rulesChangeAt(product);
        rulesChange.ifPresent(changesAt);
        underRules = rulesChange.isPresent();
    }

    Optional<String> value(String code) {
        Attribute attribute = entity.attributes().get(code);
        return attribute == null ? Optional.empty() : product.get(attribute, store.id());
    }

    boolean hasSpecial() {
        return value("special_price").isPresent();
    }

    // Magento reads both dates in the store's time zone, and adds a day to the second.
    private boolean isOnSale(Instant now, Consumer<Instant> changesAt) {
        Optional<Instant> start =
                value("special_from_date").flatMap(Dates::parse).map(this::inStore);
        Optional<Instant> end = value("special_to_date").flatMap(Dates::parse).map(day -> inStore(day.plusDays(1)));
        start.ifPresent(changesAt);
        end.ifPresent(changesAt);
        return start.filter(now::isBefore).isEmpty() && end.map(now::isBefore).orElse(true);
    }

    private Instant inStore(LocalDateTime time) {
        return time.atZone(store.zone()).toInstant();
    }

    private BigDecimal sumFixedTaxes() {
        Tax.Address destination = store.pricing().tax().destination();
        Map<Integer, BigDecimal> byAttribute = new HashMap<>();
        for (Prices.FixedTax tax : prices.fixedTaxes(product)) {
            if ((tax.website() == 0 || tax.website() == store.website())
                    && tax.country().equals(destination.country())
                    && (tax.region().equals("0") || tax.region().equals(destination.region()))) {
                byAttribute.putIfAbsent(tax.attribute(), tax.value());
            }
        }
        return byAttribute.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    BigDecimal regular() {
        return regular;
    }

    /** The special price within its dates. On a bundle it is the percentage to pay. */
    Optional<BigDecimal> special() {
        return special;
    }

    Optional<BigDecimal> rule(int group) {
        return underRules
                ? prices.rulePrice(product, store, group).filter(price -> price.signum() > 0)
                : Optional.empty();
    }

    /** What a group pays for one. A discount to nothing is taken for a slip and passed over, as the extension does. */
    BigDecimal discounted(int group) {
        BigDecimal own = lower(lower(regular, special), tier(group, true));
        return lower(own.signum() > 0 ? own : regular, rule(group));
    }

    /** The same, or the group's best price at any quantity if that is lower. */
    BigDecimal lowest(int group) {
        return lower(discounted(group), tier(group, false));
    }

    private static BigDecimal lower(BigDecimal price, Optional<BigDecimal> other) {
        return other.isPresent() ? price.min(other.get()) : price;
    }

    Optional<BigDecimal> tier(int group, boolean forOne) {
        return tiers.isEmpty()
                ? Optional.empty()
                : tiers(group, forOne)
                        .map(tier -> tier.percentOff()
                                .map(percent -> regular.subtract(
                                        regular.multiply(percent).movePointLeft(2)))
                                .orElse(tier.value()))
                        .filter(price -> price.signum() > 0)
                        .min(Comparator.naturalOrder());
    }

    /** The share of a bundle's price that a group pays. Its special and tier prices are percentages. */
    BigDecimal share(int group) {
        BigDecimal whole = BigDecimal.valueOf(100);
        return tiers(group, true)
                .map(tier -> whole.subtract(tier.percentOff().orElse(tier.value())))
                .reduce(lower(whole, special.filter(percent -> percent.signum() > 0)), BigDecimal::min)
                .movePointLeft(2);
    }

    private Stream<Prices.Tier> tiers(int group, boolean forOne) {
        return tiers.stream()
                .filter(tier -> tier.group().orElse(group) == group)
                .filter(tier -> tier.website() == 0 || tier.website() == store.website())
                .filter(tier -> !forOne || tier.quantity().compareTo(BigDecimal.ONE) <= 0);
    }

    String taxClass() {
        return taxClass;
    }

    /** A catalog price as the store shows it, with fixed taxes. */
    BigDecimal shown(BigDecimal price, boolean withTax) {
        return store.pricing().tax().apply(price.add(fixedTax), taxClass, withTax);
    }
}
