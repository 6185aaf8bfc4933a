package dev.camelia.upkeep;

import dev.camelia.algolia.KeyRights;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares what a key may do with what a pipeline needs. */
public final class KeyCheck {
    /** @param vital whether an ordinary sync fails without it */
    public record Lack(Problem problem, boolean vital) {}

    private record Need(String right, String purpose, boolean vital) {}

    private KeyCheck() {}

    public static List<Lack> of(KeyRights key, List<Setup> setups) {
        boolean hasSettings = setups.stream().anyMatch(setup -> !setup.isEmpty());
        List<Lack> lacks = new ArrayList<>();
        Stream.of(
                        new Need("addObject", "writing records", true),
                        new Need("deleteObject", "deleting records", true),
                        new Need("search", "explain and --dry-run", false),
                        new Need("browse", "verify and taking an index over", false),
                        new Need("settings", "reading settings, and reindex", hasSettings),
                        new Need("editSettings", "settings, synonyms, rules and replicas", hasSettings),
                        new Need("deleteIndex", "reindex and deleting replicas", false))
                .filter(need -> !key.has(need.right()))
                .forEach(need -> lacks.add(new Lack(
                        new Problem(
                                "the key lacks the right " + need.right() + ", which is needed for " + need.purpose(),
                                "Add it in Algolia's dashboard."),
                        need.vital())));
        for (Setup setup : setups) {
            IndexSpec index = setup.index();
            cover(key, index.name(), "the index", true, lacks);
            cover(key, index.temporaryName(), "the temporary index", false, lacks);
            setup.sorts().forEach(sort -> cover(key, sort.replica(), "the replica", true, lacks));
        }
        return lacks;
    }

    /** Whatever a storefront's key may do, every visitor may. */
    public static Optional<Problem> ofSearchKey(KeyRights key) {
        List<String> excess = key.acl().stream()
                .filter(right ->
                        !List.of("search", "browse", "listIndexes", "settings").contains(right))
                .sorted()
                .toList();
        if (key.has("search") && !key.admin() && excess.isEmpty()) {
            return Optional.empty();
        }
        String fault = key.admin()
                ? "is the admin key"
                : excess.isEmpty() ? "may not search" : "also has the rights " + String.join(", ", excess);
        return Optional.of(new Problem(
                "the storefront's search-key " + fault,
                "Give it the search-only key from Algolia's dashboard, since browsers get keys derived from it."));
    }

    private static void cover(KeyRights key, String name, String role, boolean vital, List<Lack> lacks) {
        if (!key.covers(name)) {
            lacks.add(new Lack(
                    new Problem("the key does not cover " + role + " " + name, "Add that name to the key's indices."),
                    vital));
        }
    }
}
