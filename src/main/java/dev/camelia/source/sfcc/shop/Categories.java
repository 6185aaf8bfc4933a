package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Entry;
import dev.camelia.model.Mirror;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The site's category tree. A category whose ancestors do not lead to the root does not count. */
public final class Categories {
    private static final int MAX_DEPTH = 100;

    private final Mirror mirror;
    private final String catalog;
    private final Lookup<Entry> entries;
    private final Map<String, Optional<Category>> known = new HashMap<>();

    Categories(Mirror mirror, String catalog) {
        this.mirror = mirror;
        this.catalog = catalog;
        entries = new Lookup<>(500, ids -> mirror.get(Kind.CATEGORY.stored(), ids));
    }

    public void expect(Collection<String> ids) {
        entries.expect(ids);
    }

    public Optional<Category> find(String id) {
        return find(id, 0).filter(category -> category.trail().size() <= MAX_DEPTH);
    }

    private Optional<Category> find(String id, int depth) {
        Optional<Category> found = known.get(id);
        if (found != null) {
            return found;
        }
        Element xml = stored(id);
        String parent = Links.parentOf(xml);
        if (!xml.exists() || depth > MAX_DEPTH) {
            return Optional.empty();
        }
        if (id.equals(Links.ROOT_CATEGORY) || parent.equals(Links.ROOT_CATEGORY)) {
            found = Optional.of(new Category(id, xml, List.of()));
        } else {
            found = find(parent, depth + 1).map(above -> new Category(id, xml, above.trail()));
        }
        if (found.isPresent()) {
            known.put(id, found);
        }
        return found;
    }

    /** As the export has it, whether or not it hangs from the root. */
    public Element stored(String id) {
        return Kind.inPart(entries.get(id), catalog).map(Bodies::decode).orElse(Element.NONE);
    }

    public List<String> childIds(String id) {
        List<String> ids = new ArrayList<>();
        mirror.forEachLinkTo(Links.PARENT, Links.within(catalog, id), child -> ids.add(child.key()));
        return ids;
    }

    /** By position, and those without one last. */
    public List<Category> children(Category parent) {
        List<String> ids = childIds(parent.id());
        expect(ids);
        BigDecimal last = BigDecimal.valueOf(Long.MAX_VALUE);
        return ids.stream()
                .flatMap(id -> find(id).stream())
                .sorted(Comparator.comparing((Category child) -> child.xml().number(Tag.POSITION, last))
                        .thenComparing(Category::id))
                .toList();
    }

    public void forEachAssignedProduct(String id, Consumer<String> action) {
        mirror.forEachLinkTo(Links.ASSIGNED, Links.within(catalog, id), address -> action.accept(address.key()));
    }
}
