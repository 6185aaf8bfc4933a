package dev.camelia.storefront;

import dev.camelia.routes.Extension;
import dev.camelia.routes.Fleet;
import dev.camelia.sync.Engine;
import jakarta.annotation.PostConstruct;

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
        engine.pipeline()
                .storefront()
                .ifPresent(settings -> settings.insights().ifPresent(insights -> {
                    routes.add("insights", new EventSender(engine, settings));
                    if (insights.orders().isPresent()) {
                        routes.add(
                                "orders",
                                new OrderFolder(storefronts.of(engine.pipeline()), insights, engine, fleet.folders()));
                    }
                }));
    }
}
