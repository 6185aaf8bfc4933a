package dev.camelia.model;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * A search with an address of its own.
 *
 * @param filters by attribute: a value, a list of which one must fit, or an object with {@code min} and {@code max}
 * @param banner any of {@code title}, {@code text}, {@code image} and {@code link}, all plain text
 * @param ruleContext what its searches carry, so that its rule applies
 */
public record LandingPage(
        String key,
        String title,
        String query,
        Map<String, JsonNode> filters,
        Map<String, String> banner,
        Optional<Instant> from,
        Optional<Instant> until,
        String ruleContext) {

    public boolean isOpen(Instant now) {
        return from.filter(now::isBefore).isEmpty() && until.map(now::isBefore).orElse(true);
    }
}
