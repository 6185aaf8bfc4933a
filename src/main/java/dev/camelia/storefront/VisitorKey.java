package dev.camelia.storefront;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.SecuredKey;
import dev.camelia.model.IndexSpec;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Derives the key that a browser gets. It allows what the visitor's configuration needs, and no other group's prices. */
final class VisitorKey {
    private static final List<String> PRICE_SUFFIXES =
            List.of("", "_formated", "_original_formated", "_max", "_tier", "_tier_formated");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^}]+)}");

    private final Visit visit;
    private final ObjectNode config;
    private final Map<String, String> restrictions = new HashMap<>();

    private VisitorKey(Visit visit, ObjectNode config) {
        this.visit = visit;
        this.config = config;
    }

    static String of(Visit visit, ObjectNode config, Instant until) {
        VisitorKey key = new VisitorKey(visit, config);
        key.restrictions.put("validUntil", Long.toString(until.getEpochSecond()));
        key.fix(
                "restrictIndices",
                config.findValuesAsText("indexName").stream(),
                visit.sorts().stream().map(IndexSpec.Sort::replica));
        String permission = visit.fill(visit.store().market().permission());
        if (!permission.isEmpty()) {
            key.restrictions.put("filters", permission);
        }
        if (!visit.groupPrices().isEmpty()) {
            key.restrictRecords();
            key.restrictFacets();
        }
        return SecuredKey.of(visit.store().searching().apiKey(), key.restrictions);
    }

    /** Records hold every group's prices, so the key names what may be read: all else, and this visitor's price. */
    private void restrictRecords() {
        Stream<String> shown = config.findValues("fields").stream()
                .flatMap(JsonNode::valueStream)
                .flatMap(VisitorKey::texts)
                .flatMap(path -> path.contains("{")
                        ? PLACEHOLDER.matcher(path).results().map(found -> found.group(1))
                        : Stream.of(path));
        Stream<String> others = visit.survey().sample().paths().stream()
                .map(path -> path.replaceFirst("\\..*", ""))
                .filter(name -> visit.groupPrices().stream().map(PriceKey::root).noneMatch(name::startsWith));
        fix(
                "attributesToRetrieve",
                Stream.concat(shown, others),
                visit.price().stream().flatMap(price -> PRICE_SUFFIXES.stream().map(price::concat)));
        // Highlights and snippets quote an attribute even if it is not retrieved.
        for (String quoting : List.of("attributesToHighlight", "attributesToSnippet")) {
            fix(quoting, texts(config.at("/fields/title")), Stream.of("name", "query", "value"));
        }
    }

    /** The counts and statistics of a facet spell out its values, whether or not it can be retrieved. */
    private void restrictFacets() {
        Facets facets = new Facets(visit);
        Stream<String> shown = config.path("facets")
                .valueStream()
                .flatMap(facet ->
                        Stream.concat(Stream.of(facet.path("attribute").asText()), texts(facet.path("levels"))));
        fix("facets", shown, facets.visible());
        if (facets.searchingRevealsPrices()) {
            restrictions.put("maxFacetHits", "0");
        }
    }

    private void fix(String parameter, Stream<String> some, Stream<String> more) {
        restrictions.put(parameter, Stream.concat(some, more).distinct().collect(Collectors.joining(",")));
    }

    private static Stream<String> texts(JsonNode list) {
        return list.valueStream().map(JsonNode::asText);
    }
}
