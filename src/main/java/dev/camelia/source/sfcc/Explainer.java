package dev.camelia.source.sfcc;

import dev.camelia.model.Entry;
import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.settings.RecordModel;
import dev.camelia.source.sfcc.shop.Admission;
import dev.camelia.source.sfcc.shop.Book;
import dev.camelia.source.sfcc.shop.Dates;
import dev.camelia.source.sfcc.shop.Family;
import dev.camelia.source.sfcc.shop.Moment;
import dev.camelia.source.sfcc.shop.Pricing;
import dev.camelia.source.sfcc.shop.Product;
import dev.camelia.source.sfcc.shop.Products;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import dev.camelia.source.sfcc.shop.Stock;
import dev.camelia.source.sfcc.shop.Window;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells a merchandiser why a product is or is not indexed, and where its price and stock come from. */
final class Explainer {
    private static final int VARIANTS_SHOWN = 20;

    private final Shop shop;
    private final Site site;
    private final Finder finder;
    private final Products products;
    private final Moment moment;
    private final Pricing pricing;
    private final Stock stock;
    private final Admission admission;
    private final List<String> lines = new ArrayList<>();

    Explainer(Shop shop, Instant now) {
        this.shop = shop;
        site = shop.site();
        finder = new Finder(shop);
        products = finder.products();
        moment = new Moment(now);
        pricing = new Pricing(products, moment);
        stock = new Stock(products, moment);
        admission = new Admission(products, moment, pricing, stock);
    }

    List<String> explain(String id) {
        finder.product(id).ifPresentOrElse(this::product, () -> undefined(id));
        return lines;
    }

    private void undefined(String id) {
        List<String> mentions = new ArrayList<>();
        products.masterOf(id).ifPresent(master -> mentions.add("the master `" + master + "`"));
        for (Kind kind : List.of(Kind.ASSIGNMENTS, Kind.PRICE, Kind.STOCK)) {
            shop.mirror().get(kind.stored(), id).forEach(entry -> mentions.add(entry.container()));
        }
        if (!mentions.isEmpty()) {
            lines.add("`" + id + "` is not indexed: no catalog defines it, though it is named by "
                    + Text.some(mentions, mentions.size()) + ".");
        }
    }

    private void product(Product product) {
        Family family = products.family(product.root().id()).orElseThrow();
        lines.add("`" + product.id() + "` is " + sort(product) + " in the catalog `" + product.catalog()
                + "`, last changed by " + source(product.input()) + ".");
        Optional<String> refusal = admission.against(family);
        if (refusal.isPresent() && !product.equals(family.root())) {
            lines.add("It is not indexed, since its master is not: " + refusal.get() + ".");
        }
        if (product.type() == Product.Type.GROUP) {
            lines.add("A variation group has no record of its own; its variants inherit from it.");
        }
        List<Product> items = products.sellable(product);
        for (Product item : items.subList(0, Math.min(items.size(), VARIANTS_SHOWN))) {
            Optional<String> own = refusal.isEmpty() ? admission.againstItem(item) : Optional.empty();
            boolean inFamily = item.type() == Product.Type.VARIANT;
            if (!item.equals(product) || own.isPresent()) {
                lines.add("The variant `" + item.id() + "`"
                        + own.map(why -> " is not indexed: " + why + ".").orElse(":"));
            }
            if (inFamily && site.model() == RecordModel.ATTRIBUTE_SLICED && !family.isComplete(item)) {
                lines.add("  It lacks a value for a variation attribute, so it is in no slice.");
            }
            prices(item);
            stock(item);
        }
        if (items.size() > VARIANTS_SHOWN) {
            lines.add("Ask by id for any of its " + Text.count(items.size() - VARIANTS_SHOWN, "other variant") + ".");
        }
    }

    private static String sort(Product product) {
        return switch (product.type()) {
            case MASTER -> "a master";
            case VARIANT -> "a variant of `" + product.root().id() + "`";
            case GROUP -> "a variation group of `" + product.root().id() + "`";
            case SIMPLE ->
                product.isSet()
                        ? "a set"
                        : product.xml().child(Tag.BUNDLED_PRODUCTS).exists() ? "a bundle" : "a product";
        };
    }

    private void prices(Product item) {
        Map<String, Pricing.Offer> best = pricing.best(item);
        for (String currency : site.currencies().isEmpty() ? best.keySet() : site.currencies()) {
            Pricing.Offer offer = best.get(currency);
            lines.add("  " + (offer == null ? "No price in " + currency : describe(offer, item)) + ".");
        }
        for (Entry entry : products.prices(item.id())) {
            Book book = shop.books().get(entry.address().part());
            if (book == null) {
                lines.add("  Its price in `" + entry.address().part()
                        + "` does not count: that is not a book of the site.");
            } else if (!book.isOnline(moment)) {
                lines.add("  Its price in `" + book.id() + "` does not count: the book is offline.");
            } else {
                Bodies.decodeAll(entry.body()).stream()
                        .map(Window::of)
                        .filter(moment::isBefore)
                        .forEach(window -> lines.add("  A price in `" + book.id() + "` starts on "
                                + Dates.show(window.start().orElseThrow(), site) + "."));
            }
        }
    }

    private String describe(Pricing.Offer offer, Product item) {
        return offer.book().currency() + " " + offer.price().toPlainString() + " from `"
                + offer.book().id() + "`, "
                + source(offer.input())
                + offer.percentage()
                        .map(share -> ", as " + share.toPlainString() + "% of the base price")
                        .orElse("")
                + (offer.product().equals(item.id()) ? "" : ", as the price of `" + offer.product() + "`")
                + Stream.concat(offer.window().end().stream(), offer.book().window().end().stream())
                        .min(Comparator.naturalOrder())
                        .map(end -> ", until " + Dates.show(end, site))
                        .orElse("");
    }

    private void stock(Product item) {
        String list = "`" + site.inventoryList() + "`";
        String found = stock.level(item, site.inventoryList())
                .map(level -> level.available().stripTrailingZeros().toPlainString() + " available to sell"
                        + (level.perpetual() ? ", and perpetual," : "") + " in " + list + ", " + source(level.input()))
                .orElse(
                        site.inventoryList().isEmpty()
                                ? "the site has no inventory list"
                                : "it has no record in " + list);
        lines.add("  " + (stock.isInStock(item) ? "In stock: " : "Out of stock: ") + found + " (threshold "
                + site.threshold().stripTrailingZeros().toPlainString() + ", "
                + site.settings().stockPolicy().name().toLowerCase(Locale.ROOT) + " policy).");
    }

    private static String source(String input) {
        return input.matches("\\d{6}\\.zip") ? "archive " + input.substring(0, 6) : input;
    }
}
