package dev.camelia.source.sfcc.export;

import dev.camelia.model.Address;
import dev.camelia.model.Link;
import java.util.ArrayList;
import java.util.List;

/** What entries point to. Exports name a variant only in its master, so these are followed backwards. */
public final class Links {
    /** From a master to a variant or variation group. */
    public static final String FAMILY = "family";

    public static final String SET = "set";
    public static final String BUNDLE = "bundle";

    /** From a master to a shared variation attribute. */
    public static final String SHARED = "shared";

    /** From a category to its parent, {@link #within} its catalog. */
    public static final String PARENT = "parent";

    /** From a product's assignments to each category, {@link #within} its catalog. */
    public static final String ASSIGNED = "assigned";

    /** From a Page Designer page or component to a component, {@link #within} its library. */
    public static final String COMPONENT = "component";

    public static final String ROOT_CATEGORY = "root";

    private Links() {}

    public static String within(String container, String id) {
        return container + "\t" + id;
    }

    public static String sharedAttribute(Element attribute) {
        return attribute.get(Tag.ATTRIBUTE_ID) + "/" + attribute.get(Tag.VARIATION_ATTRIBUTE_ID);
    }

    public static String parentOf(Element category) {
        String parent = category.get(Tag.PARENT);
        return parent.isEmpty() ? ROOT_CATEGORY : parent;
    }

    /** A master's variants, then its variation groups. */
    public static List<String> familyMembers(Element product) {
        Element variations = product.child(Tag.VARIATIONS);
        List<String> ids = variations.productIds(Tag.VARIANTS);
        ids.addAll(variations.productIds(Tag.VARIATION_GROUPS));
        return ids;
    }

    public static List<String> setMembers(Element product) {
        List<String> ids = product.productIds(Tag.PRODUCT_SET_PRODUCTS);
        ids.addAll(product.productIds(Tag.RETAIL_SET_PRODUCTS));
        return ids;
    }

    static List<Link> of(Address address, List<Element> body) {
        List<Link> links = new ArrayList<>(0);
        for (Element element : body) {
            switch (element.tag()) {
                case PRODUCT -> addProduct(element, links);
                case CATEGORY -> {
                    if (!address.key().equals(ROOT_CATEGORY)) {
                        links.add(new Link(PARENT, within(address.part(), parentOf(element))));
                    }
                }
                case CATEGORY_ASSIGNMENT ->
                    links.add(new Link(ASSIGNED, within(address.part(), element.get(Tag.CATEGORY_ID))));
                case CONTENT ->
                    element.child(Tag.CONTENT_LINKS)
                            .all(Tag.CONTENT_LINK)
                            .forEach(link ->
                                    links.add(new Link(COMPONENT, within(address.part(), link.get(Tag.CONTENT_ID)))));
                default -> {}
            }
        }
        return links;
    }

    private static void addProduct(Element product, List<Link> links) {
        familyMembers(product).forEach(id -> links.add(new Link(FAMILY, id)));
        setMembers(product).forEach(id -> links.add(new Link(SET, id)));
        product.productIds(Tag.BUNDLED_PRODUCTS).forEach(id -> links.add(new Link(BUNDLE, id)));
        product.child(Tag.VARIATIONS)
                .child(Tag.ATTRIBUTES)
                .all(Tag.SHARED_VARIATION_ATTRIBUTE)
                .forEach(shared -> links.add(new Link(SHARED, sharedAttribute(shared))));
    }
}
