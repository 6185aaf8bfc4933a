package dev.camelia.storefront;

import org.springframework.context.annotation.Import;

/** What the service needs for its storefronts. */
@Import({Storefronts.class, PageEndpoint.class, EventsEndpoint.class, InsightsRoutes.class})
public final class StorefrontBeans {}
