package dev.camelia.storefront;

import dev.camelia.config.AlgoliaSettings;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.LandingPage;
import dev.camelia.model.Market;
import dev.camelia.model.Mirror;
import dev.camelia.sync.Pipeline;
import dev.camelia.upkeep.Setup;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One store view or locale of a pipeline. A source with a single index has one, whose code is empty.
 *
 * @param others its indices of other kinds
 * @param searching its application, with the search key
 */
record Store(Setup products, List<IndexSpec> others, Market market, AlgoliaSettings searching) {

    static List<Store> allOf(Pipeline pipeline, StorefrontSettings settings, Mirror mirror) {
        List<IndexSpec> indices = pipeline.source().indices(mirror);
        return Setup.of(pipeline.indexing(), indices).stream()
                .filter(setup -> isMain(setup.index(), indices))
                .map(setup -> {
                    IndexSpec main = setup.index();
                    return new Store(
                            setup,
                            indices.stream()
                                    .filter(other -> other.scope().equals(main.scope()) && !other.equals(main))
                                    .toList(),
                            pipeline.source().market(main.scope(), mirror),
                            searching(
                                    pipeline, settings, pipeline.algoliaOf(main).appId()));
                })
                .toList();
    }

    static boolean isMain(IndexSpec index, List<IndexSpec> all) {
        boolean hasProducts = all.stream().anyMatch(other -> other.kind().equals("products"));
        return index.kind().equals(hasProducts ? "products" : all.get(0).kind());
    }

    static AlgoliaSettings searching(Pipeline pipeline, StorefrontSettings settings, String appId) {
        return pipeline.algolia().with(new IndexSpec.Credentials(appId, settings.searchKeyOf(appId)));
    }

    /** Where browsers reach Algolia, if not at its own hosts. */
    Optional<String> algoliaOrigin() {
        return searching
                .url()
                .map(url -> url.getScheme() + "://" + url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()));
    }

    String code() {
        return products.index().scope();
    }

    String index() {
        return products.index().name();
    }

    String fill(String template) {
        return template.replace("{store}", code());
    }

    boolean speaks(String locale) {
        String tag = locale.replace('_', '-');
        return code().equals(locale)
                || market.locale()
                        .filter(own -> own.toLanguageTag().equalsIgnoreCase(tag))
                        .isPresent();
    }

    List<String> currencies(StorefrontSettings settings) {
        return settings.currencies().isEmpty() ? market.currencies() : settings.currencies();
    }

    /** Ours hide the source's of the same address. */
    List<LandingPage> openPages(StorefrontSettings settings, Instant now) {
        Map<String, LandingPage> pages = new LinkedHashMap<>();
        Stream.concat(
                        settings.pages().entrySet().stream()
                                .filter(page -> page.getValue().isFor(code()))
                                .map(page -> page.getValue().named(page.getKey())),
                        market.landingPages().stream())
                .filter(page -> page.isOpen(now))
                .forEach(page -> pages.putIfAbsent(page.key(), page));
        return List.copyOf(pages.values());
    }
}
