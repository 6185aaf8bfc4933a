package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.shop.Book;
import dev.camelia.source.sfcc.shop.Family;
import dev.camelia.source.sfcc.shop.Moment;
import dev.camelia.source.sfcc.shop.Placement;
import dev.camelia.source.sfcc.shop.Pricing;
import dev.camelia.source.sfcc.shop.Product;
import dev.camelia.source.sfcc.shop.Products;
import dev.camelia.source.sfcc.shop.SiteLocale;
import dev.camelia.source.sfcc.shop.Stock;
import dev.camelia.source.sfcc.shop.Variation;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** One family at one moment: what its records have in common, worked out once for all variants and locales. */
final class FamilyView {
    private static final List<String> SWATCH_VIEWS = List.of("large", "small", "swatch");
    private static final String COLOR = "color";

    final Products products;
    final Family family;
    final Moment moment;
    final Urls urls;
    final Pricing pricing;
    final Stock stock;
    private final Map<Product, Gallery> galleries = new HashMap<>();
    // Variants without categories of their own have their master's very placement.
    private final IdentityHashMap<Placement, Map<String, Trails>> trails = new IdentityHashMap<>(4);
    private final Map<String, JsonNode> colors = new HashMap<>();
    private final Map<Product, JsonNode> prices = new HashMap<>();

    FamilyView(Products products, Family family, Moment moment, Urls urls) {
        this.products = products;
        this.family = family;
        this.moment = moment;
        this.urls = urls;
        pricing = new Pricing(products, moment);
        stock = new Stock(products, moment);
    }

    /** A variant shows its master's images, unless the master has none. */
    Gallery gallery(Product product) {
        Product owner =
                product.root().xml().child(Tag.IMAGES).child(Tag.IMAGE_GROUP).exists() ? product.root() : product;
        return galleries.computeIfAbsent(owner, absent -> new Gallery(products.shop(), family, owner, urls));
    }

    Trails trails(Placement placement, SiteLocale locale) {
        return trails.computeIfAbsent(placement, absent -> new HashMap<>())
                .computeIfAbsent(locale.id(), absent -> new Trails(placement, locale, moment));
    }

    JsonNode colorVariations(SiteLocale locale) {
        return colors.computeIfAbsent(
                locale.id(),
                absent -> family.variation(COLOR)
                        .map(color -> swatches(color, locale))
                        .orElse(Nodes.NULL));
    }

    private JsonNode swatches(Variation color, SiteLocale locale) {
        ArrayNode all = Json.array();
        Product master = family.root();
        family.byValue(color).forEach((value, variants) -> {
            if (variants.stream().anyMatch(stock::isOrderable)) {
                JsonNode images = gallery(master).imageGroups(SWATCH_VIEWS, Map.of(color.id(), value), master, locale);
                if (!images.isNull()) {
                    all.addObject()
                            .put(COLOR, color.display(value, locale))
                            .put("variationURL", urls.variation(master, color, value, locale))
                            .set("image_groups", images);
                }
            }
        });
        return all;
    }

    JsonNode price(Product product) {
        return prices.computeIfAbsent(product, absent -> {
            ObjectNode byCurrency = Json.object();
            pricing.best(product).forEach((currency, offer) -> {
                if (products.shop().site().sellsIn(currency)) {
                    byCurrency.set(currency, Nodes.number(offer.price()));
                }
            });
            return byCurrency.isEmpty() ? Nodes.NULL : byCurrency;
        });
    }

    JsonNode priceBooks(Product product) {
        ObjectNode byCurrency = Json.object();
        for (Pricing.Offer offer : pricing.offers(product)) {
            Book book = offer.book();
            if (book.assigned()
                    && offer.percentage().isEmpty()
                    && products.shop().site().sellsIn(book.currency())) {
                ObjectNode entry = byCurrency.withArrayProperty(book.currency()).addObject();
                entry.set("price", Nodes.number(offer.price()));
                entry.put("pricebookID", book.id());
                offer.window().start().ifPresent(start -> entry.put("onlineFrom", start.toEpochMilli()));
                offer.window().end().ifPresent(end -> entry.put("onlineTo", end.toEpochMilli()));
            }
        }
        return byCurrency;
    }
}
