package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.Json;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.shop.Family;
import dev.camelia.source.sfcc.shop.Product;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.SiteLocale;
import dev.camelia.source.sfcc.shop.Variation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** A family's images. Variants of one colour get the very same nodes in a locale. */
final class Gallery {
    /** @param links the address of each image, which all locales share */
    private record Group(String viewType, Map<String, String> narrowedTo, List<Element> images, List<JsonNode> links) {
        boolean fits(Map<String, String> values) {
            for (Map.Entry<String, String> wanted : narrowedTo.entrySet()) {
                if (!wanted.getValue().equals(values.get(wanted.getKey()))) {
                    return false;
                }
            }
            return true;
        }
    }

    /** @param groups positions in {@link #groups} */
    private record Choice(List<Integer> groups, String productName, String locale) {}

    private static final JsonNode GROUP_TYPE = Nodes.text("image_group");
    private static final JsonNode IMAGE_TYPE = Nodes.text("image");

    private final Family family;
    private final String catalog;
    private final Element settings;
    private final Urls urls;
    private final List<Group> groups = new ArrayList<>();
    private final Map<Choice, JsonNode> made = new HashMap<>();

    // A record is built in each locale in turn, so the last choice is mostly the next one too.
    private List<String> lastViewTypes = List.of();
    private Map<String, String> lastValues = Map.of();
    private List<Integer> lastChosen = List.of();

    /** @param owner the product whose images these are */
    Gallery(Shop shop, Family family, Product owner, Urls urls) {
        this.family = family;
        this.urls = urls;
        catalog = owner.catalog();
        settings = shop.header(Kind.CATALOG, catalog).child(Tag.IMAGE_SETTINGS);
        for (Element group : owner.xml().child(Tag.IMAGES).all(Tag.IMAGE_GROUP)) {
            List<Element> images = group.all(Tag.IMAGE);
            if (!images.isEmpty()) {
                groups.add(new Group(group.get(Tag.VIEW_TYPE), narrowing(group), images, new ArrayList<>()));
            }
        }
    }

    private Map<String, String> narrowing(Element group) {
        Map<String, String> values = new LinkedHashMap<>();
        String value = group.get(Tag.VARIATION_VALUE);
        if (!value.isEmpty()) {
            String attribute = settings.get(Tag.VARIATION_ATTRIBUTE_ID);
            values.put(variationId(attribute.isEmpty() ? "color" : attribute), value);
        }
        for (Element variation : group.all(Tag.VARIATION)) {
            values.put(variationId(variation.get(Tag.ATTRIBUTE_ID)), variation.get(Tag.VALUE));
        }
        return values;
    }

    private String variationId(String attribute) {
        return family.variation(attribute).map(Variation::id).orElse(attribute);
    }

    /** For each view type, the most specific group that fits the variation values; null if there is none. */
    JsonNode imageGroups(List<String> viewTypes, Map<String, String> values, Product product, SiteLocale locale) {
        if (!viewTypes.equals(lastViewTypes) || !values.equals(lastValues)) {
            lastViewTypes = viewTypes;
            lastValues = values;
            lastChosen = choose(viewTypes, values);
        }
        return lastChosen.isEmpty()
                ? Nodes.NULL
                : made.computeIfAbsent(
                        new Choice(lastChosen, product.text(Tag.DISPLAY_NAME, locale.languages()), locale.id()),
                        choice -> make(choice, locale));
    }

    private List<Integer> choose(List<String> viewTypes, Map<String, String> values) {
        List<Integer> chosen = new ArrayList<>(viewTypes.size());
        for (String viewType : viewTypes) {
            int best = -1;
            for (int i = 0; i < groups.size(); i++) {
                Group group = groups.get(i);
                if (group.viewType().equals(viewType)
                        && (best < 0
                                || group.narrowedTo().size()
                                        > groups.get(best).narrowedTo().size())
                        && group.fits(values)) {
                    best = i;
                }
            }
            if (best >= 0) {
                chosen.add(best);
            }
        }
        return chosen;
    }

    private JsonNode make(Choice choice, SiteLocale locale) {
        ArrayNode all = Json.array();
        for (int position : choice.groups()) {
            Group group = groups.get(position);
            String shown = shown(group, locale);
            JsonNode alt = fill(Tag.ALT_PATTERN, group, shown, choice.productName());
            JsonNode title = fill(Tag.TITLE_PATTERN, group, shown, choice.productName());
            ObjectNode groupNode = all.addObject().set("_type", GROUP_TYPE);
            ArrayNode images = groupNode.put("view_type", group.viewType()).putArray("images");
            for (int i = 0; i < group.images().size(); i++) {
                Element image = group.images().get(i);
                if (group.links().size() == i) {
                    group.links().add(TextNode.valueOf(urls.image(catalog, image.get(Tag.PATH))));
                }
                ObjectNode node = images.addObject().set("_type", IMAGE_TYPE);
                node.set("alt", ownOr(image, Tag.ALT, alt, locale));
                node.set("title", ownOr(image, Tag.TITLE, title, locale));
                node.set("dis_base_link", group.links().get(i));
            }
        }
        return all;
    }

    private static JsonNode ownOr(Element image, Tag tag, JsonNode otherwise, SiteLocale locale) {
        String own = image.localized(tag, locale.languages());
        return own.isEmpty() ? otherwise : Nodes.text(own);
    }

    private String shown(Group group, SiteLocale locale) {
        StringJoiner shown = new StringJoiner(", ");
        group.narrowedTo()
                .forEach((id, value) -> shown.add(family.variation(id)
                        .map(variation -> variation.display(value, locale))
                        .orElse(value)));
        return shown.toString();
    }

    private JsonNode fill(Tag pattern, Group group, String shown, String productName) {
        StringBuilder text = new StringBuilder(64);
        for (String piece : urls.pieces(settings.get(pattern))) {
            text.append(
                    switch (piece) {
                        case "${viewtype}" -> group.viewType();
                        case "${variationvalue}" -> shown;
                        case "${productname}" -> productName;
                        default -> piece;
                    });
        }
        return Nodes.text(text.toString());
    }
}
