package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Secret;
import dev.camelia.model.Text;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A pipeline's search page, and the script that brings it into a shop. */
public record StorefrontSettings(
        @JsonPropertyDescription("A key that can only search. Browsers get expiring keys derived from it.")
        Secret searchKey,

        @JsonPropertyDescription("Search keys by app-id, for stores that lie in other applications.")
        Map<String, Secret> searchKeys,

        @JsonPropertyDescription("How long a browser's key works.") @Default("24h")
        Duration keyLifetime,

        @JsonPropertyDescription("The name above the page; by default the pipeline's.")
        Optional<String> title,

        @JsonPropertyDescription("The store code or locale that is shown when none is asked for; by default the first.")
        Optional<String> store,

        @JsonPropertyDescription("Currency codes, the usual one first; by default the source's.")
        List<String> currencies,

        @JsonPropertyDescription("Customer groups, that of guests first; by default the source's.")
        List<String> groups,

        @JsonPropertyDescription("The secret with which the shop signs a request for a customer group's prices.")
        Optional<Secret> signingSecret,

        @JsonPropertyDescription(
                "Where a result's parts lie in a record. Those not named are worked out from the records.")
        Fields fields,

        @JsonPropertyDescription(
                "The facets to show, in order; by default the price and those that the index declares.")
        List<String> facets,

        @JsonPropertyDescription("Results on one page.") @Default("24")
        int hitsPerPage,

        @JsonPropertyDescription(
                "Further indices that the search box offers, such as one of Algolia's Query Suggestions.")
        List<Section> sections,

        @JsonPropertyDescription("The Recommend models to show.")
        List<Model> recommend,

        @JsonPropertyDescription("Other words for the page's own, by their English text.")
        Map<String, String> labels,

        @JsonPropertyDescription("The same, for each store code or locale.")
        Map<String, Map<String, String>> translations,

        @JsonPropertyDescription("Landing pages, by the last part of their address.")
        Map<String, LandingPageSettings> pages,

        @JsonPropertyDescription("Turns Insights events on.")
        Optional<InsightsSettings> insights) {

    public record Fields(
            @JsonPropertyDescription("The attribute with the name; dots lead into objects and lists.")
            Optional<String> title,

            @JsonPropertyDescription("A short line above it, such as the brand.")
            Optional<String> subtitle,

            @JsonPropertyDescription("A longer text, such as the description.")
            Optional<String> text,

            @JsonPropertyDescription("The picture's address, or a template with attributes in braces.")
            Optional<String> image,

            @JsonPropertyDescription("Where a click leads, or a template such as https://example.com/p/{objectID}.")
            Optional<String> link,

            @JsonPropertyDescription("The price; {currency} and {group} stand for the visitor's.")
            Optional<String> price,

            @JsonPropertyDescription("The former price, shown struck through when it is higher.")
            Optional<String> originalPrice) {}

    public record Section(
            @JsonPropertyDescription("The index; {store} stands for the store code or locale.")
            String index,

            @JsonPropertyDescription("Its heading.") @Default("Suggestions")
            String label,

            @JsonPropertyDescription("The attribute to show; by default name, title, query or value.")
            Optional<String> title,

            @JsonPropertyDescription("Where a click leads; by default url. Without one, the title is searched for.")
            Optional<String> link,

            @JsonPropertyDescription("How many to offer.") @Default("3")
            int hits) {
        public Section {
            Limits.within("hits", hits, 1, 20);
        }
    }

    public enum Model {
        RELATED_PRODUCTS,
        BOUGHT_TOGETHER,
        LOOKING_SIMILAR,
        TRENDING_ITEMS
    }

    public StorefrontSettings {
        Limits.within("key-lifetime, in minutes,", keyLifetime.toMinutes(), 5, 30 * 24 * 60);
        Limits.within("hits-per-page", hitsPerPage, 1, 200);
        pages.keySet().forEach(name -> Limits.name(name, "a landing page"));
        signingSecret.ifPresent(secret -> Limits.secret("signing-secret", secret));
        currencies =
                currencies.stream().map(code -> code.toUpperCase(Locale.ROOT)).toList();
        for (String currency : currencies) {
            if (!currency.matches("[A-Z]{3}")) {
                throw new BadUsage(
                        Text.quote(currency) + " is not a currency code", "Write three letters, such as EUR.");
            }
        }
    }

    public Secret searchKeyOf(String appId) {
        return searchKeys.getOrDefault(appId, searchKey);
    }
}
