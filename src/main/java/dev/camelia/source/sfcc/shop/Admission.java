package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.settings.SfccSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Which products belong in the index. Each answer is the reason to leave one out, in a merchandiser's words. */
public final class Admission {
    private final Products products;
    private final Site site;
    private final SfccSettings settings;
    private final Moment moment;
    private final Pricing pricing;
    private final Stock stock;

    public Admission(Products products, Moment moment, Pricing pricing, Stock stock) {
        this.products = products;
        this.moment = moment;
        this.pricing = pricing;
        this.stock = stock;
        site = products.shop().site();
        settings = site.settings();
    }

    /** Why a family has no records at all. */
    public Optional<String> against(Family family) {
        Product root = family.root();
        if (root.type() == Product.Type.SIMPLE) {
            return againstItem(root);
        }
        return againstFlags(root).or(() -> {
            Optional<String> misplaced = againstPlacement(root);
            if (misplaced.isEmpty() || family.variants().stream().noneMatch(Product::isAssignedApart)) {
                return misplaced;
            }
            if (!settings.includeAssignedVariants()) {
                return Optional.of(misplaced.get()
                        + "; its variants have categories of their own, which count with include-assigned-variants");
            }
            return family.variants().stream()
                            .anyMatch(variant -> againstPlacement(variant).isEmpty())
                    ? Optional.empty()
                    : misplaced;
        });
    }

    /** Why a simple product, or a variant of an admitted family, is left out. */
    public Optional<String> againstItem(Product item) {
        boolean placedByMaster = item.type() == Product.Type.VARIANT && !settings.includeAssignedVariants();
        return againstFlags(item)
                .or(() -> placedByMaster ? Optional.empty() : againstPlacement(item))
                .or(() -> againstPrice(item))
                .or(() -> site.indexOutOfStock() || stock.isInStock(item)
                        ? Optional.empty()
                        : Optional.of("it is out of stock, and index-out-of-stock is off"));
    }

    /** Whether a variant makes its grouping value a record. */
    public boolean opensSlice(Product variant) {
        return countsAsOnline(variant)
                && (!settings.includeAssignedVariants()
                        || againstPlacement(variant).isEmpty());
    }

    private boolean countsAsOnline(Product product) {
        return settings.includeOfflineProducts() || product.isOnline(moment);
    }

    private Optional<String> againstFlags(Product product) {
        if (!countsAsOnline(product)) {
            Window window = product.window();
            if (!product.flag(Tag.ONLINE_FLAG)) {
                return Optional.of("it is offline");
            }
            return Optional.of(
                    moment.isBefore(window)
                            ? "it is offline until " + Dates.show(window.start().orElseThrow(), site)
                            : "it has been offline since "
                                    + Dates.show(window.end().orElseThrow(), site));
        }
        return settings.includeNotSearchableProducts() || product.flag(Tag.SEARCHABLE_FLAG)
                ? Optional.empty()
                : Optional.of("it is not searchable");
    }

    private Optional<String> againstPlacement(Product product) {
        Placement placement = product.placement(moment);
        if (placement.categories().isEmpty()) {
            List<String> lost = products.assignedIds(product.id());
            return Optional.of(
                    lost.isEmpty()
                            ? "it is in no category of the catalog `" + site.catalog() + "`"
                            : "it is assigned only to " + named(lost) + ", which the tree of the catalog `"
                                    + site.catalog() + "` lacks");
        }
        if (settings.includeProductsWithoutOnlineCategories()
                || !placement.online(moment).isEmpty()) {
            return Optional.empty();
        }
        List<String> offline =
                placement.categories().stream().map(Category::id).distinct().toList();
        return Optional.of(
                offline.size() == 1
                        ? "its only category " + named(offline) + " is offline"
                        : "its categories " + named(offline) + " are all offline");
    }

    private Optional<String> againstPrice(Product item) {
        Map<String, Pricing.Offer> prices = pricing.best(item);
        boolean priced =
                site.defaultCurrency().isEmpty() ? !prices.isEmpty() : prices.containsKey(site.defaultCurrency());
        return priced || !products.isInBundle(item.id())
                ? Optional.empty()
                : Optional.of(("it is part of a bundle and has no price of its own in " + site.defaultCurrency())
                        .replaceFirst(" in $", ""));
    }

    private static String named(List<String> ids) {
        return Text.some(ids.stream().map(id -> "`" + id + "`").toList(), ids.size());
    }
}
