package dev.camelia.source.sfcc.records;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.shop.Placement;
import dev.camelia.source.sfcc.shop.Product;
import dev.camelia.source.sfcc.shop.SiteLocale;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What an attribute is read from.
 *
 * @param values the variation values that choose its images: a variant's own, or that of a slice
 */
record Subject(FamilyView view, Product product, Map<String, String> values, Placement placement, SiteLocale locale) {
    private static final List<String> VIEWS = List.of("large", "small");

    static Subject of(FamilyView view, Product product, SiteLocale locale) {
        return new Subject(view, product, product.values(), product.placement(view.moment), locale);
    }

    JsonNode text(Tag tag) {
        return Nodes.text(product.text(tag, locale.languages()));
    }

    JsonNode untranslated(Tag tag) {
        return Nodes.text(product.text(tag, Element.DEFAULT_LANGUAGE));
    }

    JsonNode pageText(Tag tag) {
        return Nodes.text(product.pageText(tag, locale.languages()));
    }

    Trails trails() {
        return view.trails(placement, locale);
    }

    JsonNode imageGroups() {
        return view.gallery(product).imageGroups(VIEWS, values, product, locale);
    }

    JsonNode firstImage() {
        return Nodes.text(view.gallery(product)
                .imageGroups(List.of("large"), values, product, locale)
                .at("/0/images/0/dis_base_link")
                .asText());
    }

    /** The display value of a variation value, else the raw custom attribute. */
    JsonNode variationValue(String id) {
        return Nodes.text(view.family
                .variation(id)
                .filter(variation -> values.containsKey(variation.id()))
                .map(variation -> variation.display(requireNonNull(values.get(variation.id())), locale))
                .orElseGet(() -> product.custom(id, locale.languages()).firstValue()));
    }

    String idIfFamily(Optional<Product> member) {
        return product.type() == Product.Type.SIMPLE
                ? ""
                : member.map(Product::id).orElse("");
    }
}
