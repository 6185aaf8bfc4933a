package dev.camelia.sync;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.config.GuardSettings;
import dev.camelia.config.IndexingSettings;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Schedule;
import dev.camelia.model.Shaper;
import dev.camelia.model.Source;
import java.time.Duration;
import java.util.Optional;

/**
 * One named source and all that its engine needs to know.
 *
 * @param schedule how often its locations are listed
 * @param settle how long a file that cannot show its own end must stay unchanged
 * @param mapping changes whenever the same truth may give other records, which has every unit built again
 * @param definition changes with any of its settings, so that a command can tell that a service runs other ones
 */
public record Pipeline(
        String name,
        Source source,
        Shaper shaper,
        AlgoliaSettings algolia,
        GuardSettings guard,
        int maxRecordBytes,
        Schedule schedule,
        Duration settle,
        IndexingSettings indexing,
        Sharing sharing,
        Optional<StorefrontSettings> storefront,
        String mapping,
        String definition) {

    /** The application in which one of its indices lies. */
    public AlgoliaSettings algoliaOf(IndexSpec index) {
        return index.credentials().map(algolia::with).orElse(algolia);
    }
}
