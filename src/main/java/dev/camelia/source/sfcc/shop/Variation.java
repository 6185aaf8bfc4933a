package dev.camelia.source.sfcc.shop;

import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Tag;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One way in which a master's variants differ.
 *
 * @param id its name, such as {@code color}
 * @param attribute the custom attribute in which a variant keeps its value
 * @param values by their id, in the catalog's order
 */
public record Variation(String id, String attribute, Map<String, Element> values) {
    static Variation of(Element element) {
        Map<String, Element> values = new LinkedHashMap<>();
        element.child(Tag.VARIATION_ATTRIBUTE_VALUES)
                .all(Tag.VARIATION_ATTRIBUTE_VALUE)
                .forEach(value -> values.put(value.get(Tag.VALUE), value));
        String attribute = element.get(Tag.ATTRIBUTE_ID);
        String id = element.get(Tag.VARIATION_ATTRIBUTE_ID);
        return new Variation(id.isEmpty() ? attribute : id, attribute, values);
    }

    public String display(String value, SiteLocale locale) {
        String label = values.getOrDefault(value, Element.NONE).localized(Tag.DISPLAY_VALUE, locale.languages());
        return label.isEmpty() ? value : label;
    }
}
