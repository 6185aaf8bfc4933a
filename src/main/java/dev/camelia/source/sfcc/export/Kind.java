package dev.camelia.source.sfcc.export;

import dev.camelia.model.Address;
import dev.camelia.model.Entry;
import dev.camelia.model.Mirror;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What the mirror holds, with the key and part of each kind's address. */
public enum Kind {
    /** By product id. Its container names the catalog that owns it. */
    PRODUCT,
    /** By category id and catalog. */
    CATEGORY,
    /** By product id and catalog: all its assignments there, in order of category id. */
    ASSIGNMENTS,
    /** By {@link Links#sharedAttribute} and catalog. */
    SHARED_ATTRIBUTE,
    /** A catalog's header, by its id. */
    CATALOG,
    /** By product id and price book: all its tables there. */
    PRICE,
    /** A price book's header, by its id. */
    BOOK,
    /** By product id and inventory list. */
    STOCK,
    /** An inventory list's header, by its id. */
    LIST,
    /** By content id and library. */
    CONTENT,
    /** By library id; it says only that the library exists. */
    LIBRARY,
    /** By site id and section of the preferences file, or {@link #SITE_FILE}. */
    SITE,
    /** By site id and store id. */
    STORE,
    /** The definition of a custom product attribute, by its id. */
    DEFINITION;

    public static final String SITE_FILE = "site.xml";

    // What the names of containers begin with.
    public static final String CATALOG_CONTAINER = "catalog ";
    public static final String BOOK_CONTAINER = "price book ";
    public static final String LIST_CONTAINER = "inventory list ";
    public static final String HEADER_CONTAINER = "the header of ";

    private final String stored = name().toLowerCase(Locale.ROOT);

    public String stored() {
        return stored;
    }

    public static Kind of(Address address) {
        return valueOf(address.kind().toUpperCase(Locale.ROOT));
    }

    Address at(String key, String part) {
        return new Address(stored, key, part);
    }

    /** The body at an address, or {@link Element#NONE}. */
    public Element find(Mirror mirror, String key, String part) {
        return inPart(mirror.get(stored, key), part).map(Bodies::decode).orElse(Element.NONE);
    }

    public List<String> keys(Mirror mirror) {
        List<String> keys = new ArrayList<>();
        mirror.forEachKey(stored, keys::add);
        return keys;
    }

    public static Optional<Entry> inPart(List<Entry> entries, String part) {
        for (Entry entry : entries) {
            if (entry.address().part().equals(part)) {
                return Optional.of(entry);
            }
        }
        return Optional.empty();
    }

    public static boolean isCatalog(String container) {
        return container.startsWith(CATALOG_CONTAINER);
    }

    public static String catalogOf(Entry product) {
        return product.container().substring(CATALOG_CONTAINER.length());
    }
}
