package dev.camelia.local.search;

import dev.camelia.local.http.ApiError;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The attributes that a query searches, in order of importance. */
final class Searchable {
    private final List<String> paths = new ArrayList<>();
    private final List<Integer> priorities = new ArrayList<>();
    private final List<Boolean> ordered = new ArrayList<>();
    private final BitSet searched = new BitSet();
    private final BitSet searchedWithTypos = new BitSet();

    Searchable(Query query) {
        List<String> declared = query.texts("searchableAttributes");
        for (int priority = 0; priority < declared.size(); priority++) {
            // Attributes that share an entry are equally important, and a word's place in them does not matter.
            String[] names = declared.get(priority).split(",", -1);
            for (String name : names) {
                paths.add(Attributes.bare(name.strip()));
                priorities.add(priority);
                ordered.add(names.length == 1 && !name.startsWith("unordered("));
            }
        }
        List<String> only = query.texts("restrictSearchableAttributes").stream()
                .filter(name -> !name.equals("*"))
                .toList();
        for (String name : only) {
            if (!paths.contains(name)) {
                throw ApiError.badRequest(
                        "Invalid restrictSearchableAttributes: " + name + " is not in searchableAttributes");
            }
        }
        for (int slot = 0; slot < Math.max(1, paths.size()); slot++) {
            String path = paths.isEmpty() ? "*" : paths.get(slot);
            searched.set(slot, only.isEmpty() || only.contains(path));
            searchedWithTypos.set(
                    slot,
                    searched.get(slot)
                            && !query.texts("disableTypoToleranceOnAttributes").contains(path));
        }
    }

    /** None means all. */
    List<String> paths() {
        return paths;
    }

    /** The attributes in which a word may be found. */
    BitSet counting(boolean withTypos) {
        return withTypos ? searchedWithTypos : searched;
    }

    /** Lower for a word that stands in a more important place. */
    int rank(int position) {
        if (paths.isEmpty()) {
            return 0;
        }
        int slot = position / WordStream.POSITIONS_AN_ATTRIBUTE;
        return priorities.get(slot) * WordStream.POSITIONS_AN_ATTRIBUTE
                + (ordered.get(slot) ? position % WordStream.POSITIONS_AN_ATTRIBUTE : 0);
    }
}
