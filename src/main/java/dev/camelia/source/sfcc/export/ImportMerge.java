package dev.camelia.source.sfcc.export;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The platform's MERGE import: what a file leaves out is kept, and a list that it states replaces the old one. */
final class ImportMerge {
    private static final String MERGE = "merge";

    /** Elements whose children are merged one by one unless their {@code merge-mode} says otherwise. */
    private static final Set<Tag> MERGED = EnumSet.of(
            Tag.PAGE_ATTRIBUTES,
            Tag.CUSTOM_ATTRIBUTES,
            Tag.VARIATIONS,
            Tag.IMAGES,
            Tag.VARIATION_ATTRIBUTE,
            Tag.VARIATION_ATTRIBUTE_VALUE);

    /** What tells an element from its siblings of the same name. */
    private static final Set<Tag> IDENTITY = EnumSet.of(
            Tag.LANG,
            Tag.SITE_ID,
            Tag.ATTRIBUTE_ID,
            Tag.VARIATION_ATTRIBUTE_ID,
            Tag.PRODUCT_ID,
            Tag.PREFERENCE_ID,
            Tag.VIEW_TYPE,
            Tag.VARIATION_VALUE,
            Tag.VARIATION);

    private record Identity(Tag tag, Set<Element> marks) {}

    private ImportMerge() {}

    static Element marked(Element change) {
        List<Element> children = new ArrayList<>(change.children());
        children.add(Element.leaf(Tag.MERGE_MODE, MERGE));
        return new Element(change.tag(), change.text(), children);
    }

    static boolean isMarked(Element change) {
        return change.child(Tag.MERGE_MODE).exists();
    }

    static Element merge(Element old, Element change) {
        Element base = old;
        if (change.tag() == Tag.RECORD) {
            // The exported figure no longer holds, and a new allocation starts the count of sales again.
            if (change.child(Tag.ALLOCATION).exists()) {
                base = old.without(Tag.ATS, Tag.TURNOVER);
            } else if (Stream.of(
                            Tag.PREORDER_BACKORDER_ALLOCATION,
                            Tag.PREORDER_BACKORDER_HANDLING,
                            Tag.TURNOVER,
                            Tag.ON_ORDER)
                    .anyMatch(tag -> change.child(tag).exists())) {
                base = old.without(Tag.ATS);
            }
        }
        return merge(base, change, MERGE);
    }

    private static Element merge(Element old, Element change, String mode) {
        Map<Identity, Element> before = new LinkedHashMap<>();
        old.children().forEach(child -> before.put(identity(child), child));
        Map<Identity, Element> after = mode.equals("replace") ? new LinkedHashMap<>() : before;
        for (Element child : change.without(Tag.MERGE_MODE).children()) {
            Identity identity = identity(child);
            if (mode.equals("remove")) {
                after.remove(identity);
            } else {
                if (child.tag() == Tag.VARIANT && child.is(Tag.DEFAULT)) {
                    after.replaceAll((key, other) -> other.without(Tag.DEFAULT));
                }
                after.put(identity, mergeChild(before.getOrDefault(identity, Element.NONE), child));
            }
        }
        return new Element(change.tag(), change.text(), List.copyOf(after.values()));
    }

    private static Element mergeChild(Element old, Element change) {
        if (isMarked(change)) {
            return merge(old, change, change.get(Tag.MERGE_MODE));
        }
        if (change.tag() == Tag.ATTRIBUTES) {
            return merge(old, change, "replace");
        }
        return MERGED.contains(change.tag()) ? merge(old, change, MERGE) : change;
    }

    private static Identity identity(Element element) {
        Set<Element> marks = new HashSet<>(element.keeping(IDENTITY).children());
        if (element.tag() == Tag.VARIATION_ATTRIBUTE_VALUE) {
            marks.add(element.child(Tag.VALUE));
        }
        return new Identity(element.tag(), marks);
    }
}
