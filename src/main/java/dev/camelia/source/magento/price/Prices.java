package dev.camelia.source.magento.price;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Json;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.Pricing;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows that the prices of a page of products come from. For one thread. */
public final class Prices {
    static final String TAX_CLASS = "tax_class_id";
    private static final List<String> ATTRIBUTES =
            List.of("price", "special_price", "special_from_date", "special_to_date", "price_type");

    /** @param group empty for all groups */
    record Tier(
            Optional<Integer> group,
            int website,
            BigDecimal quantity,
            BigDecimal value,
            Optional<BigDecimal> percentOff) {}

    record FixedTax(int attribute, int website, String country, String region, BigDecimal value) {}

    private record Offer(long product, int website, int group) {}

    private final Shop shop;
    private final Instant now;
    private final Map<Offer, Range> indexed = new HashMap<>();
    private final Map<Offer, BigDecimal> rulePrices = new HashMap<>();
    private final Set<Long> underRules = new HashSet<>();
    private final Map<Long, List<Tier>> tiers = new HashMap<>();
    private final Map<Long, List<FixedTax>> fixedTaxes = new HashMap<>();
    private final Map<Long, Bundle> bundles;
    private final Map<Integer, List<Money>> currencies = new HashMap<>();

    /** @param members the products and all of their children */
    public Prices(Shop shop, List<Values> products, List<Values> members, List<Values> bundled, Instant now) {
        this.shop = shop;
        this.now = now;
        String groups = Queries.in(groups(shop));
        List<Long> ids = members.stream().map(Values::id).toList();
        readIndex(Queries.in(products.stream().map(Values::id).toList()), groups);
        readRules(ids, groups);
        readTiers(members.stream().map(Values::link).toList());
        if (shop.any(store -> store.pricing().fixedTax())) {
            readFixedTaxes(ids);
        }
        bundles = Bundle.read(shop.tables(), bundled.stream().map(Values::link).toList());
    }

    public static List<Attribute> attributes(Shop shop) {
        // Every SKU has a tax class, so leaving it out saves a quarter of the values that are read.
        return shop.products()
                .all(
                        shop.any(store -> store.pricing().isTaxed())
                                ? Stream.concat(ATTRIBUTES.stream(), Stream.of(TAX_CLASS))
                                        .toList()
                                : ATTRIBUTES);
    }

    /** The customer groups whose prices any store view needs. */
    public static List<Integer> groups(Shop shop) {
        return shop.union(store -> Stream.concat(
                        Stream.of(Pricing.GUEST, store.pricing().indexedGroup()), store.pricing().groups().stream())
                .toList());
    }

    private void readIndex(String ids, String groups) {
        shop.tables()
                .each(
                        shop.priceIndex().stream()
                                .map(table ->
                                        "SELECT entity_id, website_id, customer_group_id, COALESCE(min_price, 0), COALESCE(max_price, 0) FROM {"
                                                + table + "} WHERE entity_id IN " + ids
                                                + " AND customer_group_id + 0 IN " + groups)
                                .collect(Collectors.joining(" UNION ALL ")),
                        row -> indexed.put(
                                new Offer(row.getLong(1), row.getInt(2), row.getInt(3)),
                                new Range(row.getBigDecimal(4), row.getBigDecimal(5))));
    }

    private void readRules(List<Long> ids, String groups) {
        // With days and websites spelled out, the server reads just these rows and not every group's and yesterday's.
        List<String> days = shop.tables()
                .list(
                        "SELECT DISTINCT rule_date FROM {catalogrule_product_price} WHERE rule_date >= ?",
                        row -> row.getString(1),
                        today().toString());
        if (days.isEmpty()) {
            return;
        }
        String today = today().toString();
        shop.tables()
                .each(
                        "SELECT product_id, website_id, customer_group_id, rule_price, rule_date FROM {catalogrule_product_price}"
                                + " WHERE rule_date IN " + Queries.parameters(days.size())
                                + " AND website_id IN " + Queries.in(shop.union(store -> List.of(store.website())))
                                + " AND customer_group_id IN " + groups + " AND " + Ids.around("product_id", ids),
                        row -> {
                            underRules.add(row.getLong(1));
                            if (row.getString(5).equals(today)) {
                                rulePrices.put(
                                        new Offer(row.getLong(1), row.getInt(2), row.getInt(3)), row.getBigDecimal(4));
                            }
                        },
                        days.toArray());
    }

    private LocalDate today() {
        return LocalDate.ofInstant(now, ZoneOffset.UTC);
    }

    private void readTiers(List<Long> links) {
        String link = shop.products().table().link();
        shop.tables()
                .each(
                        "SELECT " + link
                                + ", IF(all_groups, NULL, customer_group_id), website_id, qty, value, NULLIF(percentage_value, 0)"
                                + " FROM {catalog_product_entity_tier_price} WHERE " + Ids.around(link, links),
                        row -> tiers.computeIfAbsent(row.getLong(1), absent -> new ArrayList<>())
                                .add(new Tier(
                                        Optional.ofNullable(row.getObject(2, Integer.class)),
                                        row.getInt(3),
                                        row.getBigDecimal(4),
                                        row.getBigDecimal(5),
                                        Optional.ofNullable(row.getBigDecimal(6)))));
    }

    private void readFixedTaxes(List<Long> ids) {
        shop.tables()
                .each(
                        "SELECT entity_id, attribute_id, website_id, COALESCE(country, ''), state, value FROM {weee_tax} WHERE "
                                + Ids.around("entity_id", ids) + " ORDER BY state DESC, website_id DESC, value_id",
                        row -> fixedTaxes
                                .computeIfAbsent(row.getLong(1), id -> new ArrayList<>())
                                .add(new FixedTax(
                                        row.getInt(2),
                                        row.getInt(3),
                                        row.getString(4),
                                        row.getString(5),
                                        row.getBigDecimal(6))));
    }

    /** Whether Magento's price index has it, without which the shop does not list it either. */
    public boolean isIndexed(Values product, StoreView store) {
        return indexed(product, store, store.pricing().indexedGroup()).isPresent();
    }

    /** Whether each required option of a bundle has a part in stock. True of any other product. */
    public boolean canAssemble(Values product, List<Long> salable) {
        Bundle bundle = bundles.get(product.link());
        return bundle == null || bundle.canAssemble(Set.copyOf(salable));
    }

    /** The default selection of each option, or an empty list, as PHP writes an empty map. */
    public JsonNode defaultSelections(Values product) {
        ObjectNode defaults = Json.object();
        bundle(product).selections().stream()
                .filter(Bundle.Selection::isDefault)
                .forEach(selection -> defaults.put(Long.toString(selection.option()), Long.toString(selection.id())));
        return defaults.isEmpty() ? Json.array() : defaults;
    }

    /** @param changesAt hears each instant at which a price that was used may change by itself */
    public Quote quote(StoreView store, Consumer<Instant> changesAt, Consumer<Supplier<String>> remarks) {
        List<Money> monies = currencies.computeIfAbsent(
                store.id(),
                id -> store.pricing().rates().entrySet().stream()
                        .map(rate -> new Money(store, rate.getKey(), rate.getValue()))
                        .toList());
        return new Quote(
                this,
                store,
                monies,
                product -> new Terms(this, shop.products(), product, store, now, changesAt),
                remarks);
    }

    Optional<Range> indexed(Values product, StoreView store, int group) {
        return Optional.ofNullable(indexed.get(new Offer(product.id(), store.website(), group)));
    }

    Optional<BigDecimal> rulePrice(Values product, StoreView store, int group) {
        return Optional.ofNullable(rulePrices.get(new Offer(product.id(), store.website(), group)));
    }

    /** Rule prices are kept by the day in UTC. */
    Optional<Instant> rulesChangeAt(Values product) {
        return underRules.contains(product.id())
                ? Optional.of(today().plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC))
                : Optional.empty();
    }

    List<Tier> tiers(Values product) {
        return tiers.getOrDefault(product.link(), List.of());
    }

    /** The most specific come first. */
    List<FixedTax> fixedTaxes(Values product) {
        return fixedTaxes.getOrDefault(product.id(), List.of());
    }

    Bundle bundle(Values product) {
        return bundles.getOrDefault(product.link(), Bundle.EMPTY);
    }
}
