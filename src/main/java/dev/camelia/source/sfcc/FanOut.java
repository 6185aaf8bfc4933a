package dev.camelia.source.sfcc;

import dev.camelia.model.Entry;
import dev.camelia.model.Marks;
import dev.camelia.model.Mirror;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.records.Attributes;
import dev.camelia.source.sfcc.shop.Shop;
import dev.camelia.source.sfcc.shop.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Marks the units that changed entries feed. It gets the old and the new version of each, and sees only the new mirror. */
final class FanOut {
    private final Shop shop;
    private final Site site;
    private final Mirror mirror;
    private final Attributes attributes;
    private final Marks marks;
    private final FamilyMarks families;

    private final Set<String> sold = new HashSet<>();
    private final Set<String> edited = new HashSet<>();
    private final Set<String> members = new HashSet<>();
    private final Set<String> moved = new HashSet<>();
    private final Set<String> refilled = new HashSet<>();
    private final Set<String> subtrees = new HashSet<>();
    /** The parent that each version of a changed price book header names. */
    private final Map<String, List<String>> books = new HashMap<>();

    private final Set<String> sharedAttributes = new HashSet<>();
    private final Set<String> contents = new HashSet<>();
    private boolean everything;

    FanOut(Shop shop, Attributes attributes, Marks marks) {
        this.shop = shop;
        this.attributes = attributes;
        this.marks = marks;
        site = shop.site();
        mirror = shop.mirror();
        families = new FamilyMarks(mirror, id -> mark(Unit.Type.PRODUCT, id));
    }

    void mark(List<Entry> changed) {
        changed.forEach(this::sort);
        if (everything) {
            marks.everything();
            return;
        }
        markEdited();
        families.sold(sold);
        moved.forEach(id -> mark(Unit.Type.PRODUCT, id));
        families.containing(moved);
        markSubtrees();
        refilled.forEach(this::markWithParent);
        markBooks();
        try (Pages masters = new Pages(families::sold)) {
            sharedAttributes.forEach(
                    key -> mirror.forEachLinkTo(Links.SHARED, key, master -> masters.add(master.key())));
        }
        markContents();
    }

    private void sort(Entry entry) {
        String key = entry.address().key();
        String part = entry.address().part();
        switch (Kind.of(entry.address())) {
            case PRODUCT -> {
                Element product = Bodies.decode(entry);
                edited.add(key);
                members.addAll(Links.familyMembers(product));
                moved.addAll(Links.setMembers(product));
                moved.addAll(product.productIds(Tag.BUNDLED_PRODUCTS));
            }
            // Even a book that is not the site's: the same input may have ended its being a parent.
            case PRICE -> sold.add(key);
            case STOCK -> {
                if (usesList(part)) {
                    sold.add(key);
                }
            }
            case ASSIGNMENTS -> {
                if (part.equals(site.catalog())) {
                    moved.add(key);
                    Bodies.decodeAll(entry.body()).forEach(assignment -> refilled.add(assignment.get(Tag.CATEGORY_ID)));
                }
            }
            case CATEGORY -> {
                if (part.equals(site.catalog())) {
                    subtrees.add(key);
                    refilled.add(Links.parentOf(Bodies.decode(entry)));
                }
            }
            case BOOK ->
                books.computeIfAbsent(key, absent -> new ArrayList<>())
                        .add(Bodies.decode(entry).get(Tag.PARENT));
            case SHARED_ATTRIBUTE -> sharedAttributes.add(key);
            case CONTENT -> contents.add(key);
            case LIST -> everything |= usesList(key);
            case STORE -> everything |= attributes.readsStores();
            case DEFINITION -> everything |= attributes.readsCustom(key);
            case SITE ->
                everything |= key.isEmpty()
                        || key.equals(site.id())
                        || site.settings().site().isEmpty();
            case CATALOG, LIBRARY -> everything = true;
        }
    }

    private boolean usesList(String list) {
        return list.equals(site.inventoryList())
                || (attributes.readsStores() && shop.storeLists().contains(list));
    }

    private void markEdited() {
        members.addAll(families.edited(edited));
        families.withSets(members);
        // Only what has a category of its own can be a record by itself, or keep a category from being empty.
        Set<String> all = new HashSet<>(edited);
        all.addAll(members);
        mirror.get(Kind.ASSIGNMENTS.stored(), all)
                .forEach((id, entries) -> Kind.inPart(entries, site.catalog()).ifPresent(entry -> {
                    mark(Unit.Type.PRODUCT, id);
                    Bodies.decodeAll(entry.body()).forEach(assignment -> refilled.add(assignment.get(Tag.CATEGORY_ID)));
                }));
    }

    private void markSubtrees() {
        Deque<String> waiting = new ArrayDeque<>(subtrees);
        try (Pages assigned = new Pages(families::containing)) {
            while (!waiting.isEmpty()) {
                String id = waiting.remove();
                mark(Unit.Type.CATEGORY, id);
                shop.categories().forEachAssignedProduct(id, assigned::add);
                if (!id.equals(Links.ROOT_CATEGORY)) {
                    shop.categories().childIds(id).stream()
                            .filter(subtrees::add)
                            .forEach(waiting::add);
                }
            }
        }
    }

    /** Whether a category is empty decides its own record, and its place in its parent's. */
    private void markWithParent(String category) {
        mark(Unit.Type.CATEGORY, category);
        mark(Unit.Type.CATEGORY, Links.parentOf(shop.categories().stored(category)));
    }

    // Headers change seldom, so a scan then is cheaper than a link from every price.
    private void markBooks() {
        Set<String> affected = affectedBooks();
        if (!affected.isEmpty()) {
            try (Pages priced = new Pages(families::sold)) {
                mirror.forEach(Kind.PRICE.stored(), entry -> {
                    if (affected.contains(entry.address().part())) {
                        priced.add(entry.address().key());
                    }
                });
            }
        }
    }

    /** The site's books whose header changed, and those that it may have gained or lost as their ancestors. */
    private Set<String> affectedBooks() {
        Set<String> affected = new HashSet<>();
        Set<String> used = books.isEmpty() ? Set.of() : shop.withAncestors(site.priceBooks());
        Set<String> usedAnyway = new HashSet<>(site.priceBooks());
        books.forEach((book, parents) -> {
            if (used.contains(book)) {
                affected.add(book);
            }
            if (parents.size() == 2 && parents.get(0).equals(parents.get(1))) {
                return;
            }
            Element header = shop.header(Kind.BOOK, book);
            for (String parent : parents) {
                boolean isCurrent = header.get(Tag.PARENT).equals(parent);
                // A book that the site no longer uses has lost its ancestors by another header's change.
                if (!isCurrent || used.contains(book)) {
                    shop.withAncestors(List.of(parent)).stream()
                            .takeWhile(ancestor -> !usedAnyway.contains(ancestor))
                            .filter(ancestor -> isCurrent || !used.contains(ancestor))
                            .forEach(affected::add);
                }
            }
        });
        return affected;
    }

    private void markContents() {
        if (contents.isEmpty()) {
            return;
        }
        String library = site.library(mirror).orElse("");
        for (Deque<String> waiting = new ArrayDeque<>(contents); !waiting.isEmpty(); ) {
            String id = waiting.remove();
            mark(Unit.Type.CONTENT, id);
            mirror.forEachLinkTo(Links.COMPONENT, Links.within(library, id), holder -> {
                if (contents.add(holder.key())) {
                    waiting.add(holder.key());
                }
            });
        }
    }

    private void mark(Unit.Type type, String id) {
        boolean isRoot = type == Unit.Type.CATEGORY && id.equals(Links.ROOT_CATEGORY);
        if (type.isIndexed(site.settings()) && !isRoot) {
            marks.unit(type.key(id));
        }
    }
}
