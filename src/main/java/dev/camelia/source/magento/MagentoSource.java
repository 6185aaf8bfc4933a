package dev.camelia.source.magento;

import static java.util.Objects.requireNonNull;

import dev.camelia.config.SourceContext;
import dev.camelia.model.Build;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Market;
import dev.camelia.model.Mirror;
import dev.camelia.model.Problem;
import dev.camelia.model.Source;
import dev.camelia.model.Text;
import dev.camelia.model.Watch;
import dev.camelia.source.magento.change.Changelogs;
import dev.camelia.source.magento.change.Comparison;
import dev.camelia.source.magento.change.Popularity;
import dev.camelia.source.magento.change.SettingsWatch;
import dev.camelia.source.magento.content.Categories;
import dev.camelia.source.magento.content.Markets;
import dev.camelia.source.magento.content.Pages;
import dev.camelia.source.magento.content.Sections;
import dev.camelia.source.magento.content.Suggestions;
import dev.camelia.source.magento.product.Links;
import dev.camelia.source.magento.product.Products;
import dev.camelia.source.magento.product.Sales;
import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Tables;
import dev.camelia.source.magento.shop.Unit;
import dev.camelia.source.magento.shop.Unit.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A Magento shop, read straight from its tables. */
public final class MagentoSource implements Source {
    /** The most units that one short transaction reads. */
    private static final int PAGE = 500;

    private final MagentoSettings settings;
    private final Snapshots snapshots;
    private final List<Watch> watches;

    MagentoSource(MagentoSettings settings, SourceContext context) {
        this.settings = settings;
        snapshots = new Snapshots(settings, context);
        Comparison comparison = new Comparison(snapshots, settings.compare(), context.clock());
        // In this order a sync misses nothing: the comparison covers all that a changelog cannot tell.
        watches = List.of(
                new SettingsWatch(snapshots, settings.fullPass(), context.clock()),
                new Changelogs(snapshots, settings.poll(), comparison, context.clock()),
                comparison,
                new Popularity(snapshots, settings.popularity()));
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        return snapshots.shop().indices();
    }

    @Override
    public Market market(String scope, Mirror mirror) {
        Shop shop = snapshots.shop();
        return Markets.of(
                shop,
                shop.stores().stream()
                        .filter(store -> store.code().equals(scope))
                        .findFirst()
                        .orElseThrow());
    }

    @Override
    public List<Watch> watches() {
        return watches;
    }

    @Override
    public void listUnits(Mirror mirror, Consumer<String> units) {
        Shop shop = snapshots.shop();
        Tables tables = shop.tables();
        shop.forEachCandidate(id -> units.accept(Kind.PRODUCT.key(id)));
        tables.walk("e.entity_id", shop.categories().table().current(), id -> units.accept(Kind.CATEGORY.key(id)));
        tables.walk("e.page_id", shop.pages().current(), id -> units.accept(Kind.PAGE.key(id)));
        if (Suggestions.areIndexed(shop)) {
            tables.walk("query_id", Suggestions.qualifying(shop), id -> units.accept(Kind.SUGGESTION.key(id)));
        }
        Sections.codes(shop).forEach(code -> units.accept(Kind.SECTION.key(code)));
    }

    @Override
    public void build(List<String> units, Mirror mirror, Instant now, BiConsumer<String, Build> built) {
        Ids.inPages(
                units,
                PAGE,
                page -> outcomes(page, now, Products.Remarks.NONE)
                        .forEach((unit, outcome) -> built.accept(unit, outcome.build())));
    }

    private Map<String, Outcome> outcomes(List<String> keys, Instant now, Products.Remarks remarks) {
        Map<String, Outcome> outcomes = new LinkedHashMap<>();
        Map<Kind, Map<Unit, Outcome>> byKind = new EnumMap<>(Kind.class);
        for (String key : keys) {
            Outcome outcome = outcomes.computeIfAbsent(key, absent -> new Outcome(key, now));
            Unit.parse(key)
                    .ifPresent(unit -> byKind.computeIfAbsent(unit.kind(), kind -> new HashMap<>())
                            .put(unit, outcome));
        }
        Sales sales = byKind.containsKey(Kind.PRODUCT) ? snapshots.sales() : Sales.NONE;
        byKind.forEach((kind, units) -> snapshots.inOneMoment(shop -> {
            switch (kind) {
                case PRODUCT -> new Products(shop, settings.images(), sales).build(byNumber(units), now, remarks);
                case CATEGORY -> Categories.build(shop, byNumber(units));
                case PAGE -> Pages.build(shop, byNumber(units));
                case SUGGESTION -> Suggestions.build(shop, byNumber(units));
                case SECTION -> units.forEach((unit, outcome) -> Sections.build(shop, unit.id(), outcome));
            }
        }));
        return outcomes;
    }

    private static Map<Long, Outcome> byNumber(Map<Unit, Outcome> units) {
        Map<Long, Outcome> byNumber = new TreeMap<>();
        units.forEach((unit, outcome) -> byNumber.put(unit.number(), outcome));
        return byNumber;
    }

    /** A unit's key, a product's id or a SKU. A product brings its parents. */
    @Override
    public List<String> unitsOf(String id, Mirror mirror) {
        Optional<Unit> unit = Unit.parse(id);
        if (unit.filter(named -> named.kind() != Kind.PRODUCT).isPresent()) {
            return List.of(id);
        }
        Shop shop = snapshots.shop();
        Set<Long> products = new LinkedHashSet<>();
        unit.or(() -> Unit.parse(Kind.PRODUCT.key(id))).map(Unit::number).ifPresent(products::add);
        products.addAll(shop.tables()
                .list(
                        "SELECT e.entity_id FROM " + shop.products().table().current() + " AND e.sku = ?",
                        row -> row.getLong(1),
                        id));
        products.addAll(Links.parents(shop, products));
        return products.stream().map(Kind.PRODUCT::key).toList();
    }

    @Override
    public List<String> explain(String id, Mirror mirror, Instant now) {
        List<String> sentences = new ArrayList<>();
        List<String> units = unitsOf(id, mirror);
        if (units.isEmpty()) {
            return List.of("No product has the id or SKU " + Text.quote(id)
                    + ". Name other things as category:4, page:2 or suggestion:9.");
        }
        for (String unit : units) {
            Map<String, List<String>> storesByRemark = new LinkedHashMap<>();
            Outcome outcome = requireNonNull(outcomes(
                            List.of(unit),
                            now,
                            (store, remark) -> storesByRemark
                                    .computeIfAbsent(remark.get(), absent -> new ArrayList<>())
                                    .add(store.code()))
                    .get(unit));
            if (units.size() > 1 || !(outcome.build() instanceof Build.Gone)) {
                outcome.reasons().forEach(reason -> sentences.add(unit + " is left out: " + reason + "."));
            }
            storesByRemark.forEach(
                    (remark, stores) -> sentences.add(unit + " in " + String.join(", ", stores) + ": " + remark + "."));
        }
        return sentences;
    }

    @Override
    public List<Problem> check(Mirror mirror) {
        Shop shop = snapshots.shop();
        // Building one unit of each kind shows a missing table or grant now, and not at the first sync.
        List<String> sample = new ArrayList<>(List.of(Kind.CATEGORY.key(2), Kind.PAGE.key(1), Kind.SUGGESTION.key(1)));
        sample.addAll(shop.tables()
                .list(
                        "SELECT e.entity_id FROM " + shop.products().table().current() + " AND " + shop.mayHaveRecord()
                                + " LIMIT 50",
                        row -> Kind.PRODUCT.key(row.getLong(1))));
        outcomes(sample, Instant.EPOCH, Products.Remarks.NONE);
        return new Checkup(shop).warnings();
    }

    /** How many queries the shop's database has been sent. */
    public long statements() {
        return snapshots.statements();
    }

    @Override
    public void close() {
        snapshots.close();
    }
}
