package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Address;
import dev.camelia.model.Entry;
import dev.camelia.model.Mirror;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A batch of products with their families, assignments, prices and stock, fetched in few queries. */
public final class Products {
    private static final int PAGE = 1000;
    private static final int ROWS_A_PAGE = 30_000;

    private final Shop shop;
    private final Lookup<Entry> products;
    private final Lookup<Entry> assignments;
    private final Lookup<Entry> prices;
    private final Lookup<Entry> stock;
    private final Lookup<Address> masters;
    private final Lookup<Address> sets;
    private final Lookup<Address> bundles;
    private final Map<String, Element> roots = new HashMap<>();
    private final Map<String, Optional<Family>> families = new HashMap<>();
    private final List<String> members = new ArrayList<>();
    private final Set<Lookup<?>> told = new HashSet<>();

    /** @param ids the products that will be asked for; others can be too, at a query each */
    public Products(Shop shop, List<String> ids) {
        this.shop = shop;
        Mirror mirror = shop.mirror();
        int widePage = Math.max(10, Math.min(PAGE, ROWS_A_PAGE / shop.widest()));
        products = new Lookup<>(PAGE, keys -> mirror.get(Kind.PRODUCT.stored(), keys));
        assignments = new Lookup<>(PAGE, keys -> mirror.get(Kind.ASSIGNMENTS.stored(), keys));
        prices = new Lookup<>(widePage, keys -> mirror.get(Kind.PRICE.stored(), keys));
        stock = new Lookup<>(widePage, keys -> mirror.get(Kind.STOCK.stored(), keys));
        masters = new Lookup<>(PAGE, keys -> mirror.linksTo(Links.FAMILY, keys));
        sets = new Lookup<>(PAGE, keys -> mirror.linksTo(Links.SET, keys));
        bundles = new Lookup<>(PAGE, keys -> mirror.linksTo(Links.BUNDLE, keys));
        products.expect(ids);
        masters.expect(ids);
        for (String id : ids) {
            members.add(id);
            members.addAll(Links.familyMembers(root(id)));
        }
        products.expect(members);
    }

    public Shop shop() {
        return shop;
    }

    /** The master that names this id as a variant or variation group. */
    public Optional<String> masterOf(String id) {
        return masters.get(id).stream()
                .map(Address::key)
                .filter(master -> !master.equals(id))
                .findFirst();
    }

    /** Any product, with what it inherits. */
    public Optional<Product> find(String id) {
        return family(masterOf(id).orElse(id)).flatMap(family -> family.member(id));
    }

    /** The family of a master or simple product. */
    public Optional<Family> family(String id) {
        return families.computeIfAbsent(
                id,
                absent -> entry(id).map(entry -> {
                    products.expect(Links.familyMembers(root(id)));
                    return new Family(this, entry, root(id));
                }));
    }

    /** What is sold under a product's name: the variants of a master or variation group, or else itself. */
    public List<Product> sellable(Product product) {
        if (product.type() == Product.Type.SIMPLE || product.type() == Product.Type.VARIANT) {
            return List.of(product);
        }
        return family(product.root().id()).orElseThrow().variants().stream()
                .filter(variant ->
                        variant.values().entrySet().containsAll(product.values().entrySet()))
                .toList();
    }

    private Element root(String id) {
        return roots.computeIfAbsent(id, absent -> entry(id).map(Bodies::decode).orElse(Element.NONE));
    }

    Optional<Entry> entry(String id) {
        return Kind.inPart(products.get(id), "");
    }

    /** The ids of the categories that the export assigns it to, whether or not they exist. */
    public List<String> assignedIds(String id) {
        return assignmentsOf(id).stream()
                .map(assignment -> assignment.get(Tag.CATEGORY_ID))
                .toList();
    }

    /** By its own assignments alone. */
    Placement placement(String id) {
        List<Element> assigned = assignmentsOf(id);
        if (assigned.isEmpty()) {
            return Placement.NOWHERE;
        }
        List<Category> categories = new ArrayList<>();
        Optional<Category> primary = Optional.empty();
        for (Element assignment : assigned) {
            Optional<Category> category = shop.categories().find(assignment.get(Tag.CATEGORY_ID));
            category.ifPresent(categories::add);
            primary = assignment.is(Tag.PRIMARY_FLAG) ? category : primary;
        }
        return new Placement(categories, primary);
    }

    private List<Element> assignmentsOf(String id) {
        return Kind.inPart(get(assignments, id), shop.site().catalog())
                .map(entry -> Bodies.decodeAll(entry.body()))
                .orElse(List.of());
    }

    public List<Entry> prices(String id) {
        return get(prices, id);
    }

    List<Entry> stock(String id) {
        return get(stock, id);
    }

    public boolean isInSet(String id) {
        return !get(sets, id).isEmpty();
    }

    boolean isInBundle(String id) {
        return !get(bundles, id).isEmpty();
    }

    // Most batches never ask about sets or bundles.
    private <T> List<T> get(Lookup<T> lookup, String id) {
        if (told.add(lookup)) {
            lookup.expect(members);
        }
        return lookup.get(id);
    }
}
