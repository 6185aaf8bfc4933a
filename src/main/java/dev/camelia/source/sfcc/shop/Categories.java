package dev.camelia.source.sfcc.shop;

import dev.camelia.model.Entry;
import dev.camelia.model.Mirror;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

    /** @throws TooDeep if it hangs from the root, but by more levels than a tree may have */
    public Optional<Category> find(String id) {
        Optional<Category> found = known.get(id);
        if (found != null) {
            return found;
        }
        Set<String> met = new HashSet<>();
        Deque<Map.Entry<String, Element>> below = new ArrayDeque<>();
        String step = id;
        do {
            Element xml = stored(step);
            if (!xml.exists() || !met.add(step)) {
                met.forEach(astray -> known.put(astray, Optional.empty()));
                return Optional.empty();
            }
            below.push(Map.entry(step, xml));
            step = step.equals(Links.ROOT_CATEGORY) ? step : Links.parentOf(xml);
        } while (!step.equals(Links.ROOT_CATEGORY) && !known.containsKey(step));
        Optional<List<Category>> above = step.equals(Links.ROOT_CATEGORY)
                ? Optional.of(List.of())
                : known.getOrDefault(step, Optional.empty()).map(Category::trail);
        found = Optional.empty();
        for (Map.Entry<String, Element> next : below) {
            if (above.filter(trail -> trail.size() >= MAX_DEPTH).isPresent()) {
                throw new TooDeep(catalog, id, MAX_DEPTH);
            }
            found = above.map(trail -> new Category(next.getKey(), next.getValue(), trail));
            known.put(next.getKey(), found);
            above = found.map(Category::trail);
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
