package dev.camelia.storefront;

import dev.camelia.config.InsightsSettings;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.routes.Extension;
import dev.camelia.routes.Fleet;
import dev.camelia.sync.Engine;
import jakarta.annotation.PostConstruct;
import java.util.Optional;

/** Gives each pipeline with Insights its routes. */
public final class InsightsRoutes implements Extension {
    private final Fleet fleet;
    private final Storefronts storefronts;

    public InsightsRoutes(Fleet fleet, Storefronts storefronts) {
        this.fleet = fleet;
        this.storefronts = storefronts;
    }

    @PostConstruct
    void register() {
        fleet.extendWith(this);
    }

    @Override
    public void extend(Engine engine, Routes routes) {
        Optional<StorefrontSettings> settings = engine.pipeline().storefront();
        Optional<InsightsSettings> insights = settings.flatMap(StorefrontSettings::insights);
        boolean readsOrders = insights.flatMap(InsightsSettings::orders).isPresent();
        new EventHolds(engine.workspace())
                .lift(hold -> insights.isEmpty() || (!readsOrders && OrderFolder.concerns(hold)));
        if (insights.isPresent()) {
            routes.add("insights", new EventSender(engine, settings.orElseThrow()));
        }
        if (readsOrders) {
            routes.add(
                    "orders",
                    new OrderFolder(
                            storefronts.of(engine.pipeline()), insights.orElseThrow(), engine, fleet.folders()));
        }
    }
}
