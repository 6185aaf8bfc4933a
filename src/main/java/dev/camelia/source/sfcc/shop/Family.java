package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Entry;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A master with its variants and variation groups, or one simple product. Ids that no product has are left out. */
public final class Family {
    private final Product root;
    private final List<Variation> variations = new ArrayList<>();
    private final List<Product> variants = new ArrayList<>();
    private final Map<String, Product> members = new HashMap<>();

    Family(Products products, Entry entry, Element xml) {
        Element declared = xml.child(Tag.VARIATIONS);
        for (Element attribute : declared.child(Tag.ATTRIBUTES).children()) {
            variations.add(
                    attribute.tag() == Tag.SHARED_VARIATION_ATTRIBUTE
                            ? products.shop().sharedVariation(Kind.catalogOf(entry), attribute)
                            : Variation.of(attribute));
        }
        boolean isMaster = !variations.isEmpty() || !Links.familyMembers(xml).isEmpty();
        root = new Product(
                products, entry, xml, isMaster ? Product.Type.MASTER : Product.Type.SIMPLE, Map.of(), List.of());
        members.put(root.id(), root);
        List<Product> groups = new ArrayList<>();
        for (String id : declared.productIds(Tag.VARIATION_GROUPS)) {
            add(products, id, Product.Type.GROUP, List.of()).ifPresent(groups::add);
        }
        for (String id : declared.productIds(Tag.VARIANTS)) {
            add(products, id, Product.Type.VARIANT, groups).ifPresent(variants::add);
        }
    }

    private Optional<Product> add(Products products, String id, Product.Type type, List<Product> groups) {
        return products.entry(id).filter(entry -> !members.containsKey(id)).map(entry -> {
            Element xml = Bodies.decode(entry);
            Map<String, String> values = new HashMap<>();
            for (Variation variation : variations) {
                String value = xml.custom(
                                variation.attribute(),
                                Element.DEFAULT_LANGUAGE,
                                products.shop().site().id())
                        .firstValue();
                if (!value.isEmpty()) {
                    values.put(variation.id(), value);
                }
            }
            List<Product> ancestors = new ArrayList<>();
            for (Product group : groups) {
                if (values.entrySet().containsAll(group.values().entrySet())) {
                    ancestors.add(group);
                }
            }
            ancestors.add(root);
            Product member = new Product(products, entry, xml, type, values, ancestors);
            members.put(id, member);
            return member;
        });
    }

    public Product root() {
        return root;
    }

    /** In the master's order. */
    public List<Product> variants() {
        return variants;
    }

    Optional<Product> member(String id) {
        return Optional.ofNullable(members.get(id));
    }

    /** By its own id, or else by that of its custom attribute. */
    public Optional<Variation> variation(String id) {
        Variation byAttribute = null;
        for (Variation variation : variations) {
            if (variation.id().equals(id)) {
                return Optional.of(variation);
            }
            byAttribute = variation.attribute().equals(id) ? variation : byAttribute;
        }
        return Optional.ofNullable(byAttribute);
    }

    public boolean isComplete(Product variant) {
        return variations.stream().allMatch(variation -> variant.values().containsKey(variation.id()));
    }

    /** The complete variants for each value that has some, in the order of the values. */
    public Map<String, List<Product>> byValue(Variation variation) {
        Map<String, List<Product>> found = new LinkedHashMap<>();
        for (Product variant : variants) {
            if (isComplete(variant)) {
                found.computeIfAbsent(variant.values().get(variation.id()), absent -> new ArrayList<>())
                        .add(variant);
            }
        }
        Map<String, List<Product>> ordered = new LinkedHashMap<>();
        variation.values().keySet().stream()
                .filter(found::containsKey)
                .forEach(value -> ordered.put(value, found.get(value)));
        ordered.putAll(found);
        return ordered;
    }

    public Optional<Product> defaultVariant(Moment moment) {
        return root.xml().child(Tag.VARIATIONS).child(Tag.VARIANTS).all(Tag.VARIANT).stream()
                .filter(variant -> variant.is(Tag.DEFAULT))
                .flatMap(variant -> member(variant.get(Tag.PRODUCT_ID)).stream())
                .findFirst()
                .or(() -> variants.stream()
                        .filter(variant -> isComplete(variant) && variant.isOnline(moment))
                        .findFirst());
    }
}
