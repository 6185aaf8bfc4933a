package dev.camelia.storefront;

import static java.util.Objects.requireNonNull;

import dev.camelia.algolia.Applications;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Problem;
import dev.camelia.routes.Roster;
import dev.camelia.state.Database;
import dev.camelia.sync.Pipeline;
import jakarta.annotation.PostConstruct;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The storefronts of the pipelines that the service runs now, on whichever node. */
public final class Storefronts {
    private final Roster roster;
    private final Database database;
    private final Applications applications;
    private final Clock clock;
    private final Map<String, Storefront> open = new ConcurrentHashMap<>();

    public Storefronts(Roster roster, Database database, Applications applications, Clock clock) {
        this.roster = roster;
        this.database = database;
        this.applications = applications;
        this.clock = clock;
    }

    /** A key that Algolia cannot be asked about does not stop the indexing. It is asked about again before it is used. */
    @PostConstruct
    void refuseKeysThatCanWrite() {
        for (Pipeline pipeline : roster.pipelines()) {
            pipeline.storefront()
                    .ifPresent(settings -> Stream.concat(
                                    Stream.of(pipeline.algolia().appId()), settings.searchKeys().keySet().stream())
                            .flatMap(appId -> knownFault(pipeline, Store.searching(pipeline, settings, appId)).stream())
                            .findFirst()
                            .ifPresent(fault -> {
                                throw new BadUsage(pipeline.name() + ": " + fault.cause(), fault.remedy());
                            }));
        }
    }

    private Optional<Problem> knownFault(Pipeline pipeline, AlgoliaSettings searching) {
        try {
            return of(pipeline).faultOfKey(searching);
        } catch (Rejection alreadyLogged) {
            return Optional.empty();
        }
    }

    Storefront named(String name) {
        return roster.pipelines().stream()
                .filter(pipeline ->
                        pipeline.name().equals(name) && pipeline.storefront().isPresent())
                .findFirst()
                .map(this::of)
                .orElseThrow(() -> Rejection.unknown("storefront", name));
    }

    Storefront of(Pipeline pipeline) {
        return requireNonNull(open.compute(
                pipeline.name(),
                (name, known) -> known != null && known.pipeline().equals(pipeline)
                        ? known
                        : new Storefront(pipeline, database.pipeline(name), applications, clock)));
    }
}
