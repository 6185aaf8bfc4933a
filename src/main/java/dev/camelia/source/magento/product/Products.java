package dev.camelia.source.magento.product;

import static java.util.Objects.requireNonNull;

import dev.camelia.source.magento.price.Prices;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Values;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which products have a record in which store view, and builds those. */
public final class Products {
    /** Hears what a merchandiser may want to know. A sentence is only put together if it is asked for. */
    public interface Remarks {
        Remarks NONE = (store, remark) -> {};

        void add(StoreView store, Supplier<String> remark);
    }

    private final Shop shop;
    private final Basics basics;
    private final Map<Integer, Images> images;
    private final Sales sales;
    private final Websites websites = new Websites();

    /** For one call of {@link #build}. */
    public Products(Shop shop, ImageSettings settings, Sales sales) {
        this.shop = shop;
        this.sales = sales;
        basics = Basics.of(shop.products());
        images = Images.byStore(shop, settings);
    }

    /** Fails on a setting that would fail every build, so that the last sound settings can stay in use. */
    public static void checkSettings(Shop shop, ImageSettings settings) {
        Basics.of(shop.products());
        Images.byStore(shop, settings);
        shop.stores().forEach(Permissions::areOn);
    }

    /** Every attribute that can change a product's own record, but for its status and visibility. */
    public static List<Attribute> attributes(Shop shop) {
        Basics basics = Basics.of(shop.products());
        return Stream.of(
                        basics.columns(),
                        List.of(basics.name(), basics.urlKey()),
                        shop.products().all(Images.ATTRIBUTES),
                        Prices.attributes(shop),
                        Fields.listed(shop))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Whether a listed name means something though it may be no attribute. */
    public static boolean isComputed(String code) {
        return Fields.COMPUTED.contains(code);
    }

    public void build(Map<Long, Outcome> outcomes, Instant now, Remarks remarks) {
        List<Attribute> attributes = attributes(shop);
        Map<Long, Values> found = Values.find(shop.tables(), shop.products(), outcomes.keySet(), attributes);
        // Whatever lies in one table with the status comes with it, which spares a second look at that table.
        Map<Boolean, List<Attribute>> besideStatus = Stream.concat(
                        Stream.of(basics.status(), basics.visibility()), attributes.stream())
                .distinct()
                .collect(Collectors.partitioningBy(attribute -> attribute.equals(basics.visibility())
                        || attribute.backend().equals(basics.status().backend())));
        Values.fill(shop.tables(), shop.products(), found.values(), requireNonNull(besideStatus.get(true)));
        websites.read(shop.tables(), found.keySet());
        List<Values> shown = new ArrayList<>();
        Map<Long, List<StoreView>> showing = new HashMap<>();
        for (Values product : found.values()) {
            List<StoreView> stores = storesShowing(product, requireNonNull(outcomes.get(product.id())));
            if (!stores.isEmpty()) {
                shown.add(product);
                showing.put(product.id(), stores);
            }
        }
        Values.fill(shop.tables(), shop.products(), shown, requireNonNull(besideStatus.get(false)));
        for (List<Family> families : Family.pages(shop, basics, shown)) {
            Page page = new Page(shop, families, websites, images, sales, now);
            for (Family family : families) {
                Outcome outcome = requireNonNull(outcomes.get(family.product().id()));
                for (StoreView store :
                        requireNonNull(showing.get(family.product().id()))) {
                    page.build(family, store, outcome, remark -> remarks.add(store, remark));
                }
            }
        }
    }

    /** Tells the outcome why the other store views leave it out. */
    private List<StoreView> storesShowing(Values product, Outcome outcome) {
        List<StoreView> stores = new ArrayList<>();
        for (StoreView store : shop.stores()) {
            fault(product, store).ifPresentOrElse(reason -> outcome.leaveOut(store, reason), () -> stores.add(store));
        }
        return stores;
    }

    private Optional<String> fault(Values product, StoreView store) {
        if (!websites.has(product, store)) {
            return Optional.of("it is not in the website");
        }
        if (!basics.isEnabled(product, store)) {
            return Optional.of("it is disabled");
        }
        return basics.isInSearch(product, store)
                        || basics.isInCatalog(product, store)
                        || store.products().showInvisible()
                ? Optional.empty()
                : Optional.of("it is not visible individually");
    }
}
