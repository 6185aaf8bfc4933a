package dev.camelia.source.sfcc;

import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.shop.Family;
import dev.camelia.source.sfcc.shop.Product;
import dev.camelia.source.sfcc.shop.Products;
import dev.camelia.source.sfcc.shop.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what a user means by an id: a product, a category or a piece of content, or the objectID of one. */
final class Finder {
    private final Shop shop;
    private final Products products;

    Finder(Shop shop) {
        this.shop = shop;
        products = new Products(shop, List.of());
    }

    List<Unit> unitsOf(String id) {
        List<Unit> units = new ArrayList<>();
        product(id)
                .ifPresent(product ->
                        units.add(new Unit(Unit.Type.PRODUCT, product.root().id())));
        String catalog = shop.site().catalog() + "/";
        String category = id.startsWith(catalog) ? id.substring(catalog.length()) : id;
        if (shop.categories().stored(category).exists()) {
            units.add(new Unit(Unit.Type.CATEGORY, category));
        }
        shop.site()
                .library(shop.mirror())
                .flatMap(library -> Stream.of(id, id.replaceFirst("_\\d+$", ""))
                        .filter(content -> Kind.CONTENT
                                .find(shop.mirror(), content, library)
                                .exists())
                        .findFirst())
                .ifPresent(content -> units.add(new Unit(Unit.Type.CONTENT, content)));
        units.removeIf(unit -> !unit.type().isIndexed(shop.site().settings()));
        return units;
    }

    /** The product with this id, or the master of the slice with it. */
    Optional<Product> product(String id) {
        Optional<Product> found = products.find(id);
        for (int dash = id.lastIndexOf('-'); found.isEmpty() && dash > 0; dash = id.lastIndexOf('-', dash - 1)) {
            String value = id.substring(dash + 1);
            found = products.family(id.substring(0, dash))
                    .filter(family -> family.variation(shop.site().groupingAttribute())
                            .filter(grouping -> grouping.values().containsKey(value)
                                    || family.byValue(grouping).containsKey(value))
                            .isPresent())
                    .map(Family::root);
        }
        return found;
    }

    Products products() {
        return products;
    }
}
