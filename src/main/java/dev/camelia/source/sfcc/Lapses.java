package dev.camelia.source.sfcc;

import dev.camelia.model.Edits;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.shop.Shop;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What becomes of a catalog, book or list that has left a site archive. No delta tells of such a deletion, but an
 * archive may also hold any selection, so only one that still has others of the kind is believed.
 */
record Lapses(Shop shop, Edits edits) {

    void settle(List<String> lacked, List<String> held) {
        Set<String> lists = new HashSet<>(shop.storeLists());
        lists.add(shop.site().inventoryList());
        Map<String, Predicate<String>> inUse = Map.of(
                Kind.CATALOG_CONTAINER, id -> true,
                Kind.BOOK_CONTAINER, shop.withAncestors(shop.site().priceBooks())::contains,
                Kind.LIST_CONTAINER, lists::contains);
        inUse.forEach((kind, isUsed) -> {
            if (held.stream().anyMatch(name -> name.startsWith(kind))) {
                lacked.stream()
                        .filter(name -> name.startsWith(kind))
                        .forEach(name -> remove(name, isUsed.test(name.substring(kind.length()))));
            }
        });
    }

    /** What records may depend on goes only through the guard. */
    private void remove(String container, boolean used) {
        Stream.of(container, Kind.HEADER_CONTAINER + container).forEach(used ? edits::replace : edits::drop);
    }
}
