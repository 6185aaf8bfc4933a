package dev.camelia.local.store;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the key of a call allows.
 *
 * @param indexPatterns an index must fit one pattern of each list: the key's own, and a secured key's
 * @param forced search parameters that the caller cannot lift: the key's own, and a secured key's
 * @param maxHits zero for no limit
 */
public record Access(
        boolean admin, Set<String> rights, List<List<String>> indexPatterns, List<ObjectNode> forced, int maxHits) {
    /** The right that every valid key has. */
    public static final String ANY = "";

    public static final Access ADMIN = new Access(true, Set.of(), List.of(), List.of(), 0);

    private static final Pattern STARS = Pattern.compile("^\\*|\\*$");

    public boolean has(String right) {
        return admin || right.equals(ANY) || rights.contains(right);
    }

    public void require(String right) {
        if (!has(right)) {
            throw ApiError.forbidden("Method not allowed with this API key");
        }
    }

    public boolean covers(String index) {
        return indexPatterns.stream().allMatch(patterns -> fits(patterns, index));
    }

    /** No patterns means no restriction. A star may lead, trail or both. */
    public static boolean fits(List<String> patterns, String text) {
        return patterns.isEmpty()
                || patterns.stream().anyMatch(pattern -> {
                    String fixed = STARS.matcher(pattern).replaceAll("");
                    if (pattern.startsWith("*")) {
                        return pattern.endsWith("*") ? text.contains(fixed) : text.endsWith(fixed);
                    }
                    return pattern.endsWith("*") ? text.startsWith(fixed) : text.equals(fixed);
                });
    }
}
