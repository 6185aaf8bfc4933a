package dev.camelia.source.magento.shop;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.IndexSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What our own file says about the shop.
 *
 * @param only the codes of the store views to index; all if empty
 * @param config values by path for every store view
 * @param storeConfig the same by store code
 * @param credentials by store code
 * @param shopKeys whether a store without credentials here has those that the shop stores
 */
public record Choices(
        Optional<String> tablePrefix,
        Optional<String> indexPrefix,
        List<String> only,
        Map<String, JsonNode> config,
        Map<String, Map<String, JsonNode>> storeConfig,
        Map<String, IndexSpec.Credentials> credentials,
        boolean shopKeys) {
    /** Nothing but which tables to read. */
    public static Choices ofTables(String prefix) {
        return new Choices(Optional.of(prefix), Optional.empty(), List.of(), Map.of(), Map.of(), Map.of(), false);
    }
}
