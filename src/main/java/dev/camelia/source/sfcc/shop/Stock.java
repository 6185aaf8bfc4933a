package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Entry;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.settings.SfccSettings.StockPolicy;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What can be sold at one moment. */
public final class Stock {
    /** A product's record in one list. */
    public record Level(BigDecimal available, boolean perpetual, String input) {
        static Level of(Entry entry) {
            Element record = Bodies.decode(entry);
            return new Level(availableToSell(record), record.is(Tag.PERPETUAL), entry.input());
        }

        private static BigDecimal availableToSell(Element record) {
            if (!record.get(Tag.ATS).isEmpty()) {
                return record.number(Tag.ATS, BigDecimal.ZERO);
            }
            String handling = record.get(Tag.PREORDER_BACKORDER_HANDLING);
            BigDecimal promised = handling.equals("preorder") || handling.equals("backorder")
                    ? record.number(Tag.PREORDER_BACKORDER_ALLOCATION, BigDecimal.ZERO)
                    : BigDecimal.ZERO;
            return record.number(Tag.ALLOCATION, BigDecimal.ZERO)
                    .add(promised)
                    .subtract(record.number(Tag.TURNOVER, BigDecimal.ZERO))
                    .subtract(record.number(Tag.ON_ORDER, BigDecimal.ZERO))
                    .max(BigDecimal.ZERO);
        }

        boolean covers(BigDecimal quantity) {
            return available.signum() > 0 && available.compareTo(quantity) >= 0;
        }
    }

    private final Products products;
    private final Site site;
    private final Moment moment;
    private final Map<String, Boolean> inStock = new HashMap<>();

    public Stock(Products products, Moment moment) {
        this.products = products;
        this.moment = moment;
        site = products.shop().site();
    }

    /** By the site's policy and threshold. */
    public boolean isInStock(Product product) {
        return inStock.computeIfAbsent(product.id(), id -> isInStock(product, site.inventoryList()));
    }

    public List<String> storesWith(Product product) {
        return products.shop().stores().stream()
                .filter(store -> isInStock(product, store.list()))
                .map(Shop.Store::id)
                .toList();
    }

    /** Whether the storefront would sell it, whatever the policy and threshold. */
    public boolean isOrderable(Product product) {
        return product.isOnline(moment) && isAvailable(product, site.inventoryList(), BigDecimal.ZERO, new HashSet<>());
    }

    public Optional<Level> level(Product product, String list) {
        return Kind.inPart(products.stock(product.id()), list).map(Level::of);
    }

    private boolean isInStock(Product product, String list) {
        if (site.settings().stockPolicy() == StockPolicy.STOREFRONT) {
            return isAvailable(product, list, site.threshold(), new HashSet<>());
        }
        return products.sellable(product).stream()
                .anyMatch(item -> level(item, list)
                        .filter(level -> level.covers(site.threshold()))
                        .isPresent());
    }

    /** @param path the sets and bundles being looked into, which a faulty catalog can make contain each other */
    private boolean isAvailable(Product product, String list, BigDecimal least, Set<String> path) {
        if (!path.add(product.id())) {
            return false;
        }
        try {
            if (product.type() == Product.Type.MASTER || product.type() == Product.Type.GROUP) {
                return isAnyAvailable(products.sellable(product).stream(), list, least, path);
            }
            if (product.isSet()) {
                return isAnyAvailable(
                        Links.setMembers(product.xml()).stream().flatMap(id -> products.find(id).stream()),
                        list,
                        least,
                        path);
            }
            return isItemAvailable(product, list, least, path);
        } finally {
            path.remove(product.id());
        }
    }

    private boolean isAnyAvailable(Stream<Product> choices, String list, BigDecimal least, Set<String> path) {
        return choices.anyMatch(choice -> choice.isOnline(moment) && isAvailable(choice, list, least, path));
    }

    private boolean isItemAvailable(Product product, String list, BigDecimal least, Set<String> path) {
        Element header = products.shop().header(Kind.LIST, list);
        Optional<Boolean> own =
                level(product, list).map(level -> level.perpetual() || level.covers(least.max(product.minimumOrder())));
        List<Element> bundled = product.xml().child(Tag.BUNDLED_PRODUCTS).all(Tag.BUNDLED_PRODUCT);
        if (bundled.isEmpty() || header.is(Tag.USE_BUNDLE_INVENTORY_ONLY)) {
            return own.orElse(header.is(Tag.DEFAULT_INSTOCK));
        }
        return own.orElse(true)
                && bundled.stream()
                        .allMatch(item -> products.find(item.get(Tag.PRODUCT_ID))
                                .filter(member -> isAvailable(
                                        member, list, least.max(item.number(Tag.QUANTITY, BigDecimal.ONE)), path))
                                .isPresent());
    }
}
