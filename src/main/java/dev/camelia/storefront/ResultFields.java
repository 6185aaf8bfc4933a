package dev.camelia.storefront;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.Json;
import java.util.List;
import java.util.Optional;

/** For each part of a result, the paths at which a record may have it. The browser takes the first with a value. */
final class ResultFields {
    private static final int CANDIDATES = 4;
    private static final List<String> PARTS =
            List.of("title", "subtitle", "description", "image", "link", "priceText", "originalPrice");
    private static final String VARIANT = "((color)?varia(nt|tion)s\\.)?";
    private static final String IMAGE =
            "(ls|main|product|featured|small|variant)?(image|picture|photo|bild|img)s?\\.?(url|src|link)?";

    private ResultFields() {}

    static ObjectNode ofProducts(Visit visit) {
        StorefrontSettings.Fields named = visit.settings().fields();
        Sample sample = visit.survey().sample();
        ObjectNode fields = none();
        put(
                fields,
                "title",
                named.title(),
                sample.find(
                        "(product|item|article|display)?(name|title|titel|nom|bezeichnung)",
                        "headline|heading|label",
                        "[^.]*(name|title)"),
                firstSearchable(visit));
        put(
                fields,
                "subtitle",
                named.subtitle(),
                sample.find(
                        "(brand|marke|vendor|manufacturer)(\\.?name)?",
                        "(main)?(author|speaker)s?",
                        "section|(product)?type|category"),
                List.of());
        put(
                fields,
                "description",
                named.text(),
                sample.find(
                        "shortdescription|summary", "(long|product)?(description|beschreibung)", "content|body|text"),
                List.of());
        put(
                fields,
                "image",
                named.image(),
                addresses(
                        sample,
                        IMAGE,
                        VARIANT + "imagegroups\\.images\\.disbaselink",
                        VARIANT + IMAGE,
                        "thumb(nail)?(url)?"),
                List.of());
        put(
                fields,
                "link",
                named.link(),
                addresses(sample, VARIANT + "(product|page|canonical)?(url|link|href|permalink)"),
                List.of());
        String price = visit.price().orElse("");
        // Magento spells each price out in the store's own way, ranges included.
        boolean spelt = !sample.at(price + "_formated").isEmpty();
        put(fields, "priceText", Optional.empty(), spelt ? List.of(price + "_formated") : List.of(), List.of());
        put(
                fields,
                "originalPrice",
                named.originalPrice().map(visit::fill),
                spelt
                        ? List.of(price + "_original_formated")
                        : sample.find("(variant)?(compareat|original|regular|was|old)price"),
                List.of());
        return fields;
    }

    static ObjectNode ofSection(Optional<String> title, Optional<String> link) {
        ObjectNode fields = none();
        put(fields, "title", title, List.of("name", "title", "query", "value"), List.of());
        put(fields, "subtitle", Optional.empty(), List.of("path"), List.of());
        put(fields, "link", link, List.of("url"), List.of());
        return fields;
    }

    private static ObjectNode none() {
        ObjectNode fields = Json.object();
        PARTS.forEach(fields::putArray);
        return fields;
    }

    private static void put(
            ObjectNode fields, String part, Optional<String> named, List<String> likely, List<String> otherwise) {
        named.map(List::of).orElse(likely.isEmpty() ? otherwise : likely).stream()
                .limit(CANDIDATES)
                .forEach(fields.putArray(part)::add);
    }

    private static List<String> addresses(Sample sample, String... patterns) {
        return sample.find(patterns).stream()
                .filter(path -> sample.at(path).stream()
                        .anyMatch(value -> value.asText().contains("/")))
                .toList();
    }

    private static List<String> firstSearchable(Visit visit) {
        return visit.survey()
                .settings()
                .path("searchableAttributes")
                .valueStream()
                .limit(1)
                .map(name -> Facets.bare(name.asText()).replaceFirst(",.*", ""))
                .toList();
    }
}
