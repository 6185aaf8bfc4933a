package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Address;
import dev.camelia.model.Entry;
import dev.camelia.model.Mirror;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What all of a site's products share, read from the mirror when first needed. For one thread and one call. */
public final class Shop {
    /** A store whose stock lies in a list of its own. */
    public record Store(String id, String list) {}

    private final Site site;
    private final Mirror mirror;
    private final Categories categories;
    private final Map<Address, Element> headers = new HashMap<>();
    private final Map<String, Variation> sharedVariations = new HashMap<>();
    private @Nullable Map<String, Book> books;
    private @Nullable List<Store> stores;
    private @Nullable Set<String> storeLists;
    private int widest;

    public Shop(Site site, Mirror mirror) {
        this.site = site;
        this.mirror = mirror;
        categories = new Categories(mirror, site.catalog());
    }

    public Site site() {
        return site;
    }

    public Mirror mirror() {
        return mirror;
    }

    public Categories categories() {
        return categories;
    }

    /** The entry of a kind that has no parts, or {@link Element#NONE}. */
    public Element header(Kind kind, String id) {
        return headers.computeIfAbsent(new Address(kind.stored(), id, ""), absent -> kind.find(mirror, id, ""));
    }

    /** The site's books and their ancestors, by id. */
    public Map<String, Book> books() {
        if (books == null) {
            books = new HashMap<>();
            for (String id : withAncestors(site.priceBooks())) {
                Element header = header(Kind.BOOK, id);
                if (header.exists()) {
                    books.put(id, Book.of(id, header, site.priceBooks().contains(id)));
                }
            }
        }
        return books;
    }

    public Set<String> withAncestors(Collection<String> bookIds) {
        Set<String> all = new LinkedHashSet<>();
        for (String first : bookIds) {
            String id = first;
            while (!id.isEmpty() && all.add(id)) {
                id = header(Kind.BOOK, id).get(Tag.PARENT);
            }
        }
        return all;
    }

    public List<Store> stores() {
        if (stores == null) {
            List<Entry> entries = mirror.get(Kind.STORE.stored(), site.id());
            stores = (entries.isEmpty() ? mirror.get(Kind.STORE.stored(), "") : entries)
                    .stream()
                            .map(entry -> new Store(entry.address().part(), listOf(Bodies.decode(entry))))
                            .filter(store -> !store.list().isEmpty())
                            .toList();
        }
        return stores;
    }

    public Set<String> storeLists() {
        if (storeLists == null) {
            storeLists = stores().stream().map(Store::list).collect(Collectors.toSet());
        }
        return storeLists;
    }

    // Shops built on SiteGenesis name the list in a custom attribute.
    private String listOf(Element store) {
        String list = store.get(Tag.INVENTORY_LIST_ID);
        return list.isEmpty()
                ? store.custom("inventoryListId", Element.DEFAULT_LANGUAGE, site.id())
                        .firstValue()
                : list;
    }

    Variation sharedVariation(String catalog, Element reference) {
        String key = Links.sharedAttribute(reference);
        return sharedVariations.computeIfAbsent(Links.within(catalog, key), absent -> {
            Element shared = Kind.SHARED_ATTRIBUTE.find(mirror, key, catalog);
            return Variation.of(shared.exists() ? shared : reference);
        });
    }

    /** The most price or stock entries that one product can have. */
    int widest() {
        if (widest == 0) {
            widest = Math.max(
                    1,
                    Math.max(
                            Kind.LIST.keys(mirror).size(),
                            Kind.BOOK.keys(mirror).size()));
        }
        return widest;
    }
}
