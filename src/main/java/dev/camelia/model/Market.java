package dev.camelia.model;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * How one store or locale presents its catalog, as far as its source knows.
 *
 * @param currencies the usual one first
 * @param converted whether all prices come from one currency at a rate, and so sort alike
 * @param price the attribute, with {@code {currency}} and {@code {group}} where they stand in it
 * @param groups customer groups; the first is that of a visitor who has not signed in
 * @param filters what every search is limited to
 * @param permission a filter that the visitor must not be able to lift; it may hold {@code {group}}
 * @param labels by attribute, by replica or by index
 */
public record Market(
        Optional<Locale> locale,
        List<String> currencies,
        boolean converted,
        Optional<String> price,
        List<String> groups,
        String filters,
        String permission,
        List<String> ruleContexts,
        String categorySeparator,
        Map<String, String> labels,
        List<LandingPage> landingPages) {

    public static Market of(Optional<Locale> locale, List<String> currencies) {
        return new Market(
                locale, currencies, false, Optional.empty(), List.of(), "", "", List.of(), " > ", Map.of(), List.of());
    }
}
