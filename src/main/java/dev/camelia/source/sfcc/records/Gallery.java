package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

/** A family's images in one locale. Variants of one colour get the very same nodes. */
final class Gallery {
    private record Group(Element xml, Map<String, String> narrowedTo) {}

    /** @param groups positions in {@link #groups} */
    private record Choice(List<Integer> groups, String productName) {}

    private final Family family;
    private final Product owner;
    private final Element settings;
    private final Urls urls;
    private final SiteLocale locale;
    private final List<Group> groups = new ArrayList<>();
    private final Map<Choice, JsonNode> made = new HashMap<>();

    /** @param owner the product whose images these are */
    Gallery(Shop shop, Family family, Product owner, Urls urls, SiteLocale locale) {
        this.family = family;
        this.owner = owner;
        this.urls = urls;
        this.locale = locale;
        settings = shop.header(Kind.CATALOG, owner.catalog()).child(Tag.IMAGE_SETTINGS);
        for (Element group : owner.xml().child(Tag.IMAGES).all(Tag.IMAGE_GROUP)) {
            if (group.child(Tag.IMAGE).exists()) {
                groups.add(new Group(group, narrowing(group)));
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
    JsonNode imageGroups(List<String> viewTypes, Map<String, String> values, Product product) {
        List<Integer> chosen = new ArrayList<>(viewTypes.size());
        for (String viewType : viewTypes) {
            int best = -1;
            for (int i = 0; i < groups.size(); i++) {
                Group group = groups.get(i);
                if (group.xml().get(Tag.VIEW_TYPE).equals(viewType)
                        && (best < 0
                                || group.narrowedTo().size()
                                        > groups.get(best).narrowedTo().size())
                        && values.entrySet().containsAll(group.narrowedTo().entrySet())) {
                    best = i;
                }
            }
            if (best >= 0) {
                chosen.add(best);
            }
        }
        return chosen.isEmpty()
                ? Nodes.NULL
                : made.computeIfAbsent(
                        new Choice(chosen, product.text(Tag.DISPLAY_NAME, locale.languages())), this::make);
    }

    private JsonNode make(Choice choice) {
        ArrayNode all = Json.array();
        for (int position : choice.groups()) {
            Group group = groups.get(position);
            String alt = fill(Tag.ALT_PATTERN, group, choice.productName());
            String title = fill(Tag.TITLE_PATTERN, group, choice.productName());
            ArrayNode images = all.addObject()
                    .put("_type", "image_group")
                    .put("view_type", group.xml().get(Tag.VIEW_TYPE))
                    .putArray("images");
            for (Element image : group.xml().all(Tag.IMAGE)) {
                ObjectNode node = images.addObject().put("_type", "image");
                node.set("alt", ownOr(image, Tag.ALT, alt));
                node.set("title", ownOr(image, Tag.TITLE, title));
                node.put("dis_base_link", urls.image(owner.catalog(), image.get(Tag.PATH)));
            }
        }
        return all;
    }

    private JsonNode ownOr(Element image, Tag tag, String otherwise) {
        String own = image.localized(tag, locale.languages());
        return Nodes.text(own.isEmpty() ? otherwise : own);
    }

    // The name goes in last, so that a name that looks like a placeholder stays as it is.
    private String fill(Tag pattern, Group group, String productName) {
        StringJoiner shown = new StringJoiner(", ");
        group.narrowedTo()
                .forEach((id, value) -> shown.add(family.variation(id)
                        .map(variation -> variation.display(value, locale))
                        .orElse(value)));
        return settings.get(pattern)
                .replace("${viewtype}", group.xml().get(Tag.VIEW_TYPE))
                .replace("${variationvalue}", shown.toString())
                .replace("${productname}", productName);
    }
}
