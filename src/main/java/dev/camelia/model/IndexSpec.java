package dev.camelia.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An index that a source fills.
 *
 * @param kind what it holds, such as {@code products}; shaping and settings can be limited to a kind
 * @param scope the locale or store that it serves, or empty
 * @param temporaryName where a reindex builds its replacement
 * @param settings index settings that the source wants; not to be modified
 * @param stampFields top-level fields that say when a record was built, and so do not count as a change
 * @param credentials where it lies, if not in the pipeline's application
 */
public record IndexSpec(
        String name,
        String kind,
        String scope,
        String temporaryName,
        ObjectNode settings,
        List<Sort> sorts,
        List<ObjectNode> rules,
        Set<String> stampFields,
        Optional<Credentials> credentials) {

    public static IndexSpec of(String name, String kind, String scope, String temporaryName) {
        return new IndexSpec(
                name, kind, scope, temporaryName, Json.object(), List.of(), List.of(), Set.of(), Optional.empty());
    }

    public IndexSpec withRules(List<ObjectNode> more) {
        return new IndexSpec(
                name,
                kind,
                scope,
                temporaryName,
                settings,
                sorts,
                Stream.concat(rules.stream(), more.stream()).toList(),
                stampFields,
                credentials);
    }

    /** A replica that sorts by one attribute. */
    public record Sort(String replica, String attribute, boolean descending, boolean virtual) {}

    public record Credentials(String appId, Secret apiKey) {}
}
