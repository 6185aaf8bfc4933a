package dev.camelia.source.sfcc;

import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Preference;
import dev.camelia.source.sfcc.records.Attributes;
import dev.camelia.source.sfcc.settings.SfccSettings;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What {@code check} warns of: things that would not stop a sync, and would leave records poorer than expected. */
final class Checkup {
    private Checkup() {}

    /** @throws BadUsage if the site's preferences ask for what no export can give */
    static List<Problem> of(Shop shop) {
        Site site = shop.site();
        SfccSettings settings = site.settings();
        List<Problem> warnings = new ArrayList<>();
        List<String> books = missing(shop, Kind.BOOK, shop.withAncestors(site.priceBooks()));
        if (!books.isEmpty()) {
            warnings.add(new Problem(
                    "no export holds the price books " + Text.some(books, books.size())
                            + ", so their prices are missing",
                    "Add them to the full export, or correct price-books."));
        }
        Set<String> wanted = new TreeSet<>(new Attributes(site).readsStores() ? shop.storeLists() : Set.of());
        wanted.add(site.inventoryList());
        List<String> lists = missing(shop, Kind.LIST, wanted);
        if (!lists.isEmpty()) {
            warnings.add(new Problem(
                    "no export holds the inventory lists " + Text.some(lists, lists.size())
                            + ", so nothing is in stock there",
                    "Add them to the full export, or correct inventory-list."));
        }
        if (settings.urls().storefront().isEmpty()) {
            warnings.add(new Problem(
                    "exports do not name the storefront's host, so links to categories and to images on the platform have none",
                    "Set urls.storefront."));
        }
        if (settings.library().isPresent() && site.library(shop.mirror()).isEmpty()) {
            warnings.add(new Problem(
                    "no export holds the library "
                            + Text.quote(settings.library().get()) + ", so no content is indexed",
                    "Add it to the full export, or correct library."));
        }
        List<String> activeData = site.preferences().list(Preference.ACTIVE_DATA);
        if (!activeData.isEmpty()) {
            warnings.add(new Problem(
                    "the cartridge indexes " + Text.some(activeData, activeData.size())
                            + ", which no catalog export holds",
                    "Unless join brings them from a side file, take them out of the index's ranking."));
        }
        return warnings;
    }

    private static List<String> missing(Shop shop, Kind kind, Collection<String> ids) {
        return ids.stream()
                .filter(id -> !id.isEmpty() && !shop.header(kind, id).exists())
                .toList();
    }
}
