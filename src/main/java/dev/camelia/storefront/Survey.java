package dev.camelia.storefront;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Application;
import dev.camelia.algolia.Refusal;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What Algolia has for a store, since settings may come from its dashboard and records from any shaping.
 *
 * @param missing indices that do not exist yet, any of which would fail a search of several
 */
record Survey(ObjectNode settings, Set<String> missing, Sample sample) {
    /** @param indexing the application with the pipeline's own key */
    static Survey of(Store store, StorefrontSettings storefront, Application indexing, Sample sample) {
        ObjectNode settings = Json.object();
        Set<String> missing = new HashSet<>();
        try {
            indexing.index(store.index()).settings().ifPresent(settings::setAll);
            Stream.concat(
                            store.others().stream().map(IndexSpec::name),
                            storefront.sections().stream().map(section -> store.fill(section.index())))
                    .filter(name -> indexing.index(name).settings().isEmpty())
                    .forEach(missing::add);
        } catch (Refusal refusal) {
            // A key that may only write records still leaves us what the configuration says.
            if (!refusal.lasting()) {
                throw refusal;
            }
        }
        return new Survey(settings.setAll(store.products().settings()), missing, sample);
    }
}
