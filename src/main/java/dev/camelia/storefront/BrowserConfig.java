package dev.camelia.storefront;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.algolia.Insights;
import dev.camelia.config.StorefrontSettings;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes {@code window.algoliaConfig}. Its type is in {@code storefront/src/config.ts}. */
final class BrowserConfig {
    private static final Map<String, String> SECTIONS =
            Map.of("suggestions", "Suggestions", "categories", "Categories", "pages", "Pages", "contents", "Pages");
    private static final Pattern SECTION_OF = Pattern.compile(".*_section_(.+)");
    private static final int HITS_A_SECTION = 3;

    private final Visit visit;
    private final StorefrontSettings settings;
    private final Store store;
    private final ObjectNode config = Json.object();

    private BrowserConfig(Visit visit) {
        this.visit = visit;
        settings = visit.settings();
        store = visit.store();
    }

    static ObjectNode of(Visit visit, String title, List<Store> stores, Instant now) {
        BrowserConfig writer = new BrowserConfig(visit);
        writer.config.put("title", title).set("stores", list(stores.stream().map(Store::code)));
        writer.writeVisitor();
        writer.writeSearch();
        writer.writeSections();
        writer.writePages(now);
        writer.writeAccess(now);
        return writer.config;
    }

    private void writeVisitor() {
        config.put("store", store.code())
                .put("priceGroup", visit.group())
                .set("currencies", list(visit.currencies().stream()));
        store.market().locale().ifPresent(locale -> config.put("locale", locale.toLanguageTag()));
        if (!visit.currency().isEmpty()) {
            config.put("currencyCode", visit.currency());
        }
        visit.price().ifPresent(path -> config.put("priceKey", path));
        ObjectNode translations = config.putObject("translations");
        settings.labels().forEach(translations::put);
        settings.translations().getOrDefault(store.code(), Map.of()).forEach(translations::put);
        settings.insights().ifPresent(insights -> {
            ObjectNode on = config.putObject("insights");
            insights.consentCookie().ifPresent(name -> on.put("consentCookie", name));
            Insights.regionOf(store.searching()).ifPresent(region -> on.put("region", region));
        });
    }

    private void writeSearch() {
        config.put("indexName", store.index())
                .put("hitsPerPage", settings.hitsPerPage())
                .put("filters", Filters.of(visit));
        config.set("fields", ResultFields.ofProducts(visit));
        config.putArray("facets").addAll(new Facets(visit).all());
        config.set("ruleContexts", list(store.market().ruleContexts().stream()));
        config.set(
                "recommend",
                list(settings.recommend().stream()
                        .map(model -> model.name().toLowerCase(Locale.ROOT).replace('_', '-'))));
        ArrayNode sorts = config.putArray("sortingIndices");
        visit.sorts()
                .forEach(sort -> sorts.addObject().put("name", sort.replica()).put("label", labelOf(sort)));
    }

    private String labelOf(IndexSpec.Sort sort) {
        String attribute = visit.isAnyPrice(sort.attribute()) ? "price" : sort.attribute();
        String own = store.market().labels().get(attribute + (sort.descending() ? " desc" : " asc"));
        if (own != null) {
            return own;
        } else if (attribute.matches("(?i)(date_?)?(created|added|published)(_?(at|on|date))?")) {
            return sort.descending() ? "Newest first" : "Oldest first";
        } else if (visit.survey().sample().holdsOnly(sort.attribute(), JsonNode::isTextual)) {
            return visit.labelOf(attribute) + (sort.descending() ? ": Z to A" : ": A to Z");
        }
        return visit.labelOf(attribute) + (sort.descending() ? ": high to low" : ": low to high");
    }

    private void writeSections() {
        ArrayNode sections = config.putArray("sections");
        settings.sections().stream()
                .filter(section -> !visit.survey().missing().contains(store.fill(section.index())))
                .forEach(section -> sections.addObject()
                        .put("indexName", store.fill(section.index()))
                        .put("label", section.label())
                        .put("hits", section.hits())
                        .set("fields", ResultFields.ofSection(section.title(), section.link())));
        List<String> named = sections.findValuesAsText("indexName");
        store.others().stream()
                .filter(index -> !visit.survey().missing().contains(index.name()) && !named.contains(index.name()))
                .sorted(Comparator.comparing(index -> !index.kind().equals("suggestions")))
                .forEach(index -> {
                    ObjectNode section = sections.addObject()
                            .put("indexName", index.name())
                            .put("label", SECTIONS.getOrDefault(index.kind(), visit.labelOf(index.kind())))
                            .put("hits", HITS_A_SECTION)
                            .put("categories", index.kind().equals("categories"))
                            .set("fields", ResultFields.ofSection(Optional.empty(), Optional.empty()));
                    Matcher values = SECTION_OF.matcher(index.name());
                    if (values.matches()) {
                        section.put("attribute", values.group(1)).put("label", visit.labelOf(values.group(1)));
                    }
                });
    }

    private void writePages(Instant now) {
        ArrayNode menu = config.putArray("landingPages");
        store.openPages(settings, now)
                .forEach(page -> menu.addObject().put("key", page.key()).put("title", page.title()));
        visit.page()
                .ifPresent(page -> config.putObject("landingPage")
                        .put("key", page.key())
                        .put("title", page.title())
                        .put("query", page.query())
                        .put("ruleContext", page.ruleContext())
                        .set("banner", Json.MAPPER.valueToTree(page.banner())));
    }

    private void writeAccess(Instant now) {
        Instant usual = now.plus(settings.keyLifetime());
        Instant until = visit.signedUntil().filter(usual::isAfter).orElse(usual);
        config.put("applicationId", store.searching().appId())
                .put("apiKey", VisitorKey.of(visit, config, until))
                .put("validFor", Duration.between(now, until).toSeconds());
        store.algoliaOrigin().ifPresent(origin -> config.put("host", origin));
    }

    private static ArrayNode list(Stream<String> texts) {
        ArrayNode list = Json.array();
        texts.forEach(list::add);
        return list;
    }
}
