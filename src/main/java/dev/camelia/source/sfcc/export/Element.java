package dev.camelia.source.sfcc.export;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * An element of an export, with its XML attributes among its children. Exports write what is unset as an empty
 * element, so absent and empty read alike: as empty text, or as {@link #NONE}.
 */
public record Element(Tag tag, String text, List<Element> children) {
    public static final Element NONE = new Element(Tag.NONE, "", List.of());

    /** The languages of a look-up that wants no translation. */
    public static final List<String> DEFAULT_LANGUAGE = List.of("");

    static Element leaf(Tag tag, String text) {
        return new Element(tag, text, List.of());
    }

    public boolean exists() {
        return tag != Tag.NONE;
    }

    public Element child(Tag wanted) {
        for (int i = 0; i < children.size(); i++) {
            if (children.get(i).tag == wanted) {
                return children.get(i);
            }
        }
        return NONE;
    }

    public List<Element> all(Tag wanted) {
        List<Element> found = new ArrayList<>();
        for (Element child : children) {
            if (child.tag == wanted) {
                found.add(child);
            }
        }
        return found;
    }

    public String get(Tag wanted) {
        return child(wanted).text;
    }

    public boolean is(Tag flag) {
        return get(flag).equals("true");
    }

    public BigDecimal number(Tag wanted, BigDecimal otherwise) {
        String digits = get(wanted);
        return digits.isEmpty() ? otherwise : new BigDecimal(digits);
    }

    /** The text in the first of these languages that has one. */
    public String localized(Tag wanted, List<String> languages) {
        String found = "";
        int rank = languages.size();
        for (int i = 0; i < children.size() && rank > 0; i++) {
            Element child = children.get(i);
            if (child.tag == wanted && !child.text.isEmpty()) {
                String language = child.get(Tag.LANG);
                for (int better = 0; better < rank; better++) {
                    if (language.equalsIgnoreCase(languages.get(better))) {
                        found = child.text;
                        rank = better;
                    }
                }
            }
        }
        return found;
    }

    /** The site's own value, else the one for all sites. */
    public String forSite(Tag wanted, String site) {
        String general = "";
        for (Element child : children) {
            if (child.tag == wanted && !child.text.isEmpty()) {
                String only = child.get(Tag.SITE_ID);
                if (only.isEmpty()) {
                    general = child.text;
                } else if (only.equals(site)) {
                    return child.text;
                }
            }
        }
        return general;
    }

    /** A custom attribute that has a value, by language first and then by site. */
    public Element custom(String id, List<String> languages, String site) {
        List<Element> attributes = child(Tag.CUSTOM_ATTRIBUTES).children;
        for (String language : languages) {
            Element general = NONE;
            for (Element attribute : attributes) {
                if (attribute.get(Tag.ATTRIBUTE_ID).equals(id) && attribute.isIn(language) && attribute.hasValue()) {
                    String only = attribute.get(Tag.SITE_ID);
                    if (only.isEmpty()) {
                        general = attribute;
                    } else if (only.equals(site)) {
                        return attribute;
                    }
                }
            }
            if (general.exists()) {
                return general;
            }
        }
        return NONE;
    }

    /** The values of a custom attribute or preference, which may have one or many. */
    public List<String> values() {
        return text.isEmpty() ? all(Tag.VALUE).stream().map(Element::text).toList() : List.of(text);
    }

    public String firstValue() {
        return text.isEmpty() ? get(Tag.VALUE) : text;
    }

    /** The {@code product-id}s in one of its lists. */
    public List<String> productIds(Tag list) {
        List<String> ids = new ArrayList<>();
        for (Element item : child(list).children) {
            String id = item.get(Tag.PRODUCT_ID);
            if (!id.isEmpty()) {
                ids.add(id);
            }
        }
        return ids;
    }

    Element keeping(Set<Tag> tags) {
        List<Element> kept = new ArrayList<>(children.size());
        for (Element child : children) {
            if (tags.contains(child.tag)) {
                kept.add(child);
            }
        }
        return new Element(tag, text, kept);
    }

    Element without(Tag... tags) {
        return keeping(EnumSet.complementOf(EnumSet.copyOf(List.of(tags))));
    }

    private boolean hasValue() {
        return !firstValue().isEmpty();
    }

    private boolean isIn(String language) {
        return get(Tag.LANG).equalsIgnoreCase(language);
    }
}
