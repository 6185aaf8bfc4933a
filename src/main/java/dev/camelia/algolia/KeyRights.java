package dev.camelia.algolia;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a key may do.
 *
 * @param indices patterns of the index names that it is limited to; none if it is not limited
 */
public record KeyRights(boolean admin, Set<String> acl, List<String> indices) {
    /** The admin key is not in the list of keys, so it is known by being accepted and yet not found. */
    static final KeyRights ADMIN = new KeyRights(true, Set.of(), List.of());

    static KeyRights from(JsonNode key) {
        return new KeyRights(
                false,
                key.path("acl").valueStream().map(JsonNode::asText).collect(Collectors.toSet()),
                key.path("indexes").valueStream().map(JsonNode::asText).toList());
    }

    public boolean has(String right) {
        return admin || acl.contains(right);
    }

    public boolean covers(String index) {
        return indices.isEmpty()
                || indices.stream()
                        .anyMatch(
                                pattern -> index.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q")));
    }
}
