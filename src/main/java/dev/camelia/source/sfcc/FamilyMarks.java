package dev.camelia.source.sfcc;

import dev.camelia.model.Address;
import dev.camelia.model.Mirror;
import dev.camelia.source.sfcc.export.Bodies;
import dev.camelia.source.sfcc.export.Element;
import dev.camelia.source.sfcc.export.Kind;
import dev.camelia.source.sfcc.export.Links;
import dev.camelia.source.sfcc.export.Tag;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** From product ids to the families whose records depend on them. */
final class FamilyMarks {
    private final Mirror mirror;
    private final Consumer<String> mark;

    /** @param mark takes the id of a master or simple product */
    FamilyMarks(Mirror mirror, Consumer<String> mark) {
        this.mirror = mirror;
        this.mark = mark;
    }

    /** Marks the family of each. */
    void containing(Collection<String> ids) {
        markMasters(ids).forEach(mark);
    }

    /** For a change of price or stock, which a variant can inherit and a set or bundle can pass on. */
    void sold(Collection<String> ids) {
        Set<String> seen = new HashSet<>(ids);
        for (Collection<String> round = ids; !round.isEmpty(); ) {
            Map<String, List<Address>> masters = mirror.linksTo(Links.FAMILY, round);
            Set<String> reached = new HashSet<>(round);
            masters.values().forEach(found -> found.forEach(master -> reached.add(master.key())));
            Set<String> roots = new HashSet<>(reached);
            roots.removeAll(masters.keySet());
            // Prices and stock often name products that no catalog has; those have nothing to build.
            mirror.get(Kind.PRODUCT.stored(), roots).forEach((id, entries) -> {
                mark.accept(id);
                Element root = Bodies.decode(entries.get(0));
                reached.addAll(
                        seen.contains(id)
                                ? Links.familyMembers(root)
                                : root.child(Tag.VARIATIONS).productIds(Tag.VARIATION_GROUPS));
            });
            round = holders(reached).stream().filter(seen::add).toList();
        }
    }

    /** For changed products, deleted ones too. Returns the other members of their families, who may inherit from them. */
    Set<String> edited(Collection<String> ids) {
        containing(ids);
        sold(ids);
        Set<String> masters = new HashSet<>();
        mirror.linksTo(Links.FAMILY, ids).values().forEach(found -> found.forEach(master -> masters.add(master.key())));
        Set<String> relatives = new HashSet<>();
        mirror.get(Kind.PRODUCT.stored(), masters)
                .values()
                .forEach(entries -> relatives.addAll(Links.familyMembers(Bodies.decode(entries.get(0)))));
        return relatives;
    }

    /** Marks the sets and bundles that hold any of these. */
    void withSets(Collection<String> ids) {
        sold(holders(ids));
    }

    private Set<String> holders(Collection<String> ids) {
        Set<String> holders = new HashSet<>();
        for (String link : List.of(Links.SET, Links.BUNDLE)) {
            mirror.linksTo(link, ids).values().forEach(found -> found.forEach(holder -> holders.add(holder.key())));
        }
        return holders;
    }

    /** Returns the ids that have no master. */
    private List<String> markMasters(Collection<String> ids) {
        Map<String, List<Address>> masters = mirror.linksTo(Links.FAMILY, ids);
        masters.values().forEach(found -> found.forEach(master -> mark.accept(master.key())));
        return ids.stream().filter(id -> !masters.containsKey(id)).toList();
    }
}
