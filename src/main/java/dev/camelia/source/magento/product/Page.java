package dev.camelia.source.magento.product;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.source.magento.price.Prices;
import dev.camelia.source.magento.price.Quote;
import dev.camelia.source.magento.shop.Attribute;
import dev.camelia.source.magento.shop.Ids;
import dev.camelia.source.magento.shop.Labels;
import dev.camelia.source.magento.shop.Outcome;
import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.StoreView;
import dev.camelia.source.magento.shop.Unit;
import dev.camelia.source.magento.shop.Urls;
import dev.camelia.source.magento.shop.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** All that the records of some products need, read with a fixed number of queries. */
final class Page {
    /** How soon a product that waits for one of Magento's indexers is looked at again. */
    private static final Duration INDEXER_PATIENCE = Duration.ofSeconds(30);

    private final Shop shop;
    private final Basics basics;
    private final Websites websites;
    private final Map<Integer, Images> images;
    private final Sales sales;
    private final Instant now;
    private final Fields fields;
    private final Map<Long, Values> children;
    private final Labels labels;
    private final Stock stock;
    private final Prices prices;
    private final Assignments assignments;
    private final Gallery gallery;
    private final Permissions permissions;
    private final Map<Long, String> rewrites;
    private final Map<Long, Integer> ratings = new HashMap<>();

    Page(Shop shop, List<Family> families, Websites websites, Map<Integer, Images> images, Sales sales, Instant now) {
        this.shop = shop;
        this.websites = websites;
        this.images = images;
        this.sales = sales;
        this.now = now;
        basics = Basics.of(shop.products());
        List<Values> products = families.stream().map(Family::product).toList();
        List<Long> ids = products.stream().map(Values::id).toList();
        fields = new Fields(shop, families);
        children = readChildren(families);
        List<Values> members =
                Stream.concat(products.stream(), children.values().stream()).toList();
        labels = Labels.of(shop, members, withColor(Fields.listed(shop)));
        stock = new Stock(shop, members.stream().map(Values::id).toList());
        prices = new Prices(
                shop,
                products,
                members,
                families.stream()
                        .filter(family -> family.type() == Type.BUNDLE)
                        .map(Family::product)
                        .toList(),
                now);
        assignments = new Assignments(shop, ids);
        gallery = new Gallery(shop, products.stream().map(Values::link).toList());
        permissions = new Permissions(shop, ids);
        rewrites = Urls.rewrites(shop.tables(), "product", ids);
        if (shop.lists("rating_summary")) {
            shop.tables()
                    .each(
                            "SELECT entity_pk_value, store_id, rating_summary FROM {review_entity_summary} WHERE entity_pk_value IN "
                                    + Queries.in(ids),
                            row -> ratings.merge(Ids.pair(row.getLong(1), row.getInt(2)), row.getInt(3), Math::max));
        }
    }

    private List<Attribute> withColor(List<Attribute> attributes) {
        return shop.any(store -> store.products().adaptiveImages())
                ? Stream.concat(attributes.stream(), shop.products().find("color").stream())
                        .distinct()
                        .toList()
                : attributes;
    }

    private Map<Long, Values> readChildren(List<Family> families) {
        Set<Attribute> wanted = new LinkedHashSet<>(basics.columns());
        wanted.add(basics.status());
        wanted.addAll(Prices.attributes(shop));
        wanted.addAll(withColor(fields.neededOfChildren(families)));
        if (shop.any(store -> store.products().adaptiveImages()
                || families.stream()
                        .anyMatch(family -> family.type() == Type.CONFIGURABLE
                                && imagesOf(store).lacksAny(family.product())))) {
            wanted.addAll(shop.products().all(Images.ATTRIBUTES));
        }
        List<Long> ids = families.stream()
                .flatMap(family -> family.children().stream())
                .distinct()
                .toList();
        Map<Long, Values> found = Values.find(shop.tables(), shop.products(), ids, List.copyOf(wanted));
        Values.fill(shop.tables(), shop.products(), found.values(), List.copyOf(wanted));
        websites.read(shop.tables(), found.keySet());
        return found;
    }

    private Images imagesOf(StoreView store) {
        return requireNonNull(images.get(store.id()));
    }

    /** Settles a product that is enabled and visible in the store view. */
    void build(Family family, StoreView store, Outcome outcome, Consumer<Supplier<String>> remarks) {
        Values product = family.product();
        List<Values> counted = new ArrayList<>(family.children().size());
        List<Long> salable = new ArrayList<>(family.children().size());
        for (Long id : family.children()) {
            Values child = children.get(id);
            if (child != null) {
                Optional<String> fault = faultOfChild(child, store);
                if (fault.isEmpty() && stock.state(id, false, store) != Stock.State.OUT) {
                    salable.add(id);
                } else if (fault.isEmpty() && !store.products().showOutOfStock()) {
                    fault = Optional.of("is out of stock");
                }
                if (fault.isEmpty()) {
                    counted.add(child);
                } else {
                    String why = fault.get();
                    remarks.accept(
                            () -> "its child " + Text.quote(basics.skuOf(child)) + " does not count, since it " + why);
                }
            }
        }
        boolean supplied = !family.isComposite() || (!salable.isEmpty() && prices.canAssemble(product, salable));
        Stock.State state = supplied ? stock.state(product.id(), family.isComposite(), store) : Stock.State.OUT;
        if (state == Stock.State.OUT && !store.products().showOutOfStock()) {
            outcome.leaveOut(
                    store, supplied ? "it is out of stock" : "the children that it needs are out of stock or disabled");
        } else if (state == Stock.State.DISPUTED) {
            waitFor(
                    "stock",
                    "is in stock, but Magento's stock index is behind and says otherwise",
                    product,
                    store,
                    outcome);
        } else if (prices.isIndexed(product, store)) {
            outcome.add(
                    store,
                    store.index(Unit.Kind.PRODUCT),
                    record(family, counted, state == Stock.State.IN, store, outcome, remarks));
        } else if (family.isComposite() && counted.isEmpty()) {
            outcome.leaveOut(store, "it has no enabled child, and so no price");
        } else {
            waitFor("price", "has no row in Magento's price index", product, store, outcome);
        }
    }

    private Optional<String> faultOfChild(Values child, StoreView store) {
        if (!basics.isEnabled(child, store)) {
            return Optional.of("is disabled");
        }
        if (!websites.has(child, store)) {
            return Optional.of("is not in the website");
        }
        return child.is(basics.requiredOptions(), 0, "1")
                ? Optional.of("has a required custom option")
                : Optional.empty();
    }

    private void waitFor(String indexer, String what, Values product, StoreView store, Outcome outcome) {
        outcome.hold(
                store.index(Unit.Kind.PRODUCT),
                Long.toString(product.id()),
                new Problem(
                        "product " + product.id() + " (" + Text.shorten(basics.skuOf(product), 64) + ") " + what
                                + " for store " + store.code(),
                        "It follows by itself once Magento's " + indexer
                                + " indexer has run. If this lasts, check bin/magento indexer:status."));
        outcome.changesAt(now.plus(INDEXER_PATIENCE));
    }

    private ObjectNode record(
            Family family,
            List<Values> members,
            boolean inStock,
            StoreView store,
            Outcome outcome,
            Consumer<Supplier<String>> remarks) {
        Values product = family.product();
        long inStore = Ids.pair(product.id(), store.id());
        String path = rewrites.get(inStore);
        if (path == null) {
            remarks.accept(() -> "it has no URL rewrite, so its address goes by id");
            path = "catalog/product/view/id/" + product.id() + "/"
                    + product.get(basics.urlKey(), store.id())
                            .map(key -> "s/" + key + "/")
                            .orElse("");
        }
        ObjectNode record = Outcome.record(product.id())
                .put("name", product.get(basics.name(), store.id()).orElse(null))
                .put("url", store.urls().link() + path)
                .put("type_id", basics.typeId(product))
                .put("visibility_search", basics.isInSearch(product, store) ? 1 : 0)
                .put("visibility_catalog", basics.isInCatalog(product, store) ? 1 : 0);
        // The extension's casting turns true into 1 and leaves false.
        record.set("in_stock", inStock ? record.numberNode(1) : record.booleanNode(false));
        writeFigures(record, product, store, ratings.getOrDefault(inStore, 0));
        assignments.write(record, product.id(), store, remarks);
        writeImages(record, family, members, store);
        permissions.write(record, product.id(), store);
        fields.write(record, family, members, store, labels);
        if (family.type() == Type.BUNDLE) {
            record.set("default_bundle_options", prices.defaultSelections(product));
        }
        if (store.products().lists("price")) {
            Quote quote = prices.quote(store, outcome::changesAt, remarks);
            switch (family.type()) {
                case SINGLE -> quote.single(record, product);
                case CONFIGURABLE, GROUPED -> quote.composite(record, product, members);
                case BUNDLE -> quote.bundle(record, product, members);
            }
        }
        return record;
    }

    private void writeFigures(ObjectNode record, Values product, StoreView store, int rating) {
        StoreView.Products settings = store.products();
        if (settings.lists("ordered_qty")) {
            record.set(
                    "ordered_qty",
                    sales.quantity(product.id()).map(Outcome::number).orElse(null));
        }
        if (settings.lists("total_ordered")) {
            record.set(
                    "total_ordered",
                    sales.amount(product.id()).map(Outcome::number).orElse(null));
        }
        if (settings.lists("stock_qty")) {
            record.put("stock_qty", stock.quantity(product.id(), store));
        }
        if (settings.lists("rating_summary")) {
            record.put("rating_summary", rating);
        }
    }

    private void writeImages(ObjectNode record, Family family, List<Values> members, StoreView store) {
        Images own = imagesOf(store);
        own.write(record, family.product(), Optional.of(members).filter(all -> family.type() == Type.CONFIGURABLE));
        if (store.products().lists("media_gallery")) {
            record.set(
                    "media_gallery",
                    Outcome.texts(gallery.files(family.product(), store).stream()
                            .map(own::original)
                            .toList()));
        }
        Optional<Attribute> color = shop.products().find("color");
        if (store.products().adaptiveImages() && color.isPresent()) {
            ObjectNode byColor = Json.object();
            for (Values child : members) {
                own.of(child)
                        .ifPresent(url -> labels.texts(child, color.get(), store)
                                .forEach(label -> byColor.put(label.toLowerCase(Locale.ROOT), url)));
            }
            if (!byColor.isEmpty()) {
                record.set("images_data", byColor);
            }
        }
    }
}
