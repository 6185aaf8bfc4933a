package dev.camelia.source.magento.product;

import dev.camelia.source.magento.shop.Shop;
import dev.camelia.source.magento.shop.Values;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A product and the ids of its children. */
record Family(Values product, Type type, List<Long> children) {
    /** Bounds what one page holds in memory, and the length of its queries. */
    private static final int MOST_MEMBERS = 6000;

    /** The products with their children, in pages of bounded size. */
    static List<List<Family>> pages(Shop shop, Basics basics, List<Values> products) {
        Map<Type, Map<Long, List<Long>>> children = new EnumMap<>(Type.class);
        for (Links links : Links.values()) {
            Type type = Type.valueOf(links.name());
            children.put(
                    type,
                    links.children(
                            shop,
                            products.stream()
                                    .filter(product -> basics.typeOf(product) == type)
                                    .map(Values::link)
                                    .toList()));
        }
        List<List<Family>> pages = new ArrayList<>();
        int members = MOST_MEMBERS;
        for (Values product : products) {
            Type type = basics.typeOf(product);
            Family family = new Family(
                    product, type, children.getOrDefault(type, Map.of()).getOrDefault(product.link(), List.of()));
            members += 1 + family.children.size();
            if (members > MOST_MEMBERS) {
                pages.add(new ArrayList<>());
                members = 1 + family.children.size();
            }
            pages.get(pages.size() - 1).add(family);
        }
        return pages;
    }

    boolean isComposite() {
        return type != Type.SINGLE;
    }
}
