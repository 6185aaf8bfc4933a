package dev.camelia.storefront;

import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.LandingPage;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/**
 * Whom a configuration is for, once all that they asked for has been found.
 *
 * @param currency empty if the records do not say
 * @param group empty if the shop has none
 * @param signedUntil for how long the shop vouches for the group; empty for the one that is everybody's
 */
record Visit(
        StorefrontSettings settings,
        Store store,
        Survey survey,
        Optional<PriceKey> priceKey,
        List<String> currencies,
        String currency,
        String group,
        Optional<Instant> signedUntil,
        Optional<LandingPage> page) {

    Optional<String> price() {
        return priceKey.map(key -> key.of(currency, group));
    }

    String fill(String template) {
        return PriceKey.fill(template, currency, group);
    }

    boolean isAnyPrice(String path) {
        return priceKey.filter(key -> key.matches(path)).isPresent();
    }

    /** The prices that differ by customer group. */
    List<PriceKey> groupPrices() {
        return Stream.concat(priceKey.stream(), settings.fields().originalPrice().map(PriceKey::new).stream())
                .filter(PriceKey::dependsOnGroup)
                .toList();
    }

    /** Whether an attribute tells of another group's prices. */
    boolean hides(String path) {
        return groupPrices().stream().anyMatch(key -> key.touches(path))
                && groupPrices().stream().noneMatch(key -> key.matches(path, group));
    }

    /** The replicas that are in this visitor's order. */
    List<IndexSpec.Sort> sorts() {
        return store.products().sorts().stream()
                .filter(sort -> !hides(sort.attribute()))
                .filter(sort -> !isAnyPrice(sort.attribute())
                        || price().equals(Optional.of(sort.attribute()))
                        || (store.market().converted() && priceKey.orElseThrow().matches(sort.attribute(), group)))
                .toList();
    }

    String labelOf(String attribute) {
        return store.market().labels().getOrDefault(attribute, inWords(attribute));
    }

    /** {@code __primary_category} is "Primary category", and {@code variants.refinementColor} is "Refinement color". */
    private static String inWords(String attribute) {
        String words = Pattern.compile("(?<=\\p{Ll})\\p{Lu}")
                .matcher(attribute.replaceFirst(".*[./]", ""))
                .replaceAll(letter -> " " + letter.group().toLowerCase(Locale.ROOT))
                .replaceAll("[_-]+", " ")
                .strip();
        return StringUtils.capitalize(words);
    }
}
