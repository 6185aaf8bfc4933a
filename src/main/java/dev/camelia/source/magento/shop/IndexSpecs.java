package dev.camelia.source.magento.shop;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.source.magento.shop.Unit.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The indices of one store view, with the settings, rules and replicas that the extension would give them. */
final class IndexSpecs {
    private static final String INSTANT = "algoliasearch_instant/";
    private static final String CATEGORIES = "categories";
    private static final String TOP_CATEGORIES = "categories.level0";

    private final StoreView store;
    private final Config config;
    private final Optional<IndexSpec.Credentials> credentials;

    IndexSpecs(StoreView store, Optional<IndexSpec.Credentials> credentials) {
        this.store = store;
        this.credentials = credentials;
        config = store.config();
    }

    List<IndexSpec> all() {
        List<IndexSpec> specs = new ArrayList<>();
        specs.add(spec(store.index(Kind.PRODUCT), Kind.PRODUCT, productSettings()));
        specs.add(spec(
                store.index(Kind.CATEGORY),
                Kind.CATEGORY,
                settingsOf(store.content().categoryAttributes(), Listed.CATEGORY_RANKING)));
        if (store.content().pages()) {
            specs.add(spec(store.index(Kind.PAGE), Kind.PAGE, fixed("""
                    {"searchableAttributes": ["unordered(slug)", "unordered(name)", "unordered(content)"],
                     "attributesToSnippet": ["content:7"]}""")));
        }
        if (store.content().suggestions()) {
            specs.add(spec(store.index(Kind.SUGGESTION), Kind.SUGGESTION, fixed("""
                    {"searchableAttributes": ["query"], "typoTolerance": false, "attributesToRetrieve": ["query"],
                     "customRanking": ["desc(popularity)", "desc(number_of_results)", "asc(date)"]}""")));
        }
        for (String section : store.content().sections()) {
            specs.add(spec(store.sectionIndex(section), Kind.SECTION, fixed("""
                    {"searchableAttributes": ["unordered(value)"]}""")));
        }
        return specs;
    }

    private static ObjectNode fixed(String json) {
        return (ObjectNode) Json.parse(json);
    }

    private IndexSpec spec(String name, Kind kind, ObjectNode settings) {
        String extra = kind == Kind.SECTION ? "additional_sections" : kind.plural();
        settings.setAll(config.object("algoliasearch_extra_settings/extra_settings/" + extra + "_extra_settings"));
        return new IndexSpec(
                name,
                kind.plural(),
                store.code(),
                name + "_tmp",
                settings,
                kind == Kind.PRODUCT ? sorts(name) : List.of(),
                kind == Kind.PRODUCT ? rules() : List.of(),
                Set.of(Outcome.STAMP),
                credentials);
    }

    private ObjectNode settingsOf(Map<String, Listed> listed, String rankingPath) {
        ObjectNode settings = Json.object();
        ArrayNode searchable = settings.putArray("searchableAttributes");
        ArrayNode ranking = settings.putArray("customRanking");
        ArrayNode unretrievable = settings.putArray("unretrievableAttributes");
        for (Listed attribute : listed.values()) {
            if (attribute.searchable()) {
                (attribute.code().equals(CATEGORIES)
                                ? List.of(CATEGORIES, "categories_without_path")
                                : List.of(attribute.code()))
                        .forEach(name -> searchable.add(attribute.ordered() ? name : "unordered(" + name + ")"));
            }
            if (!attribute.retrievable()) {
                unretrievable.add(attribute.code());
            }
        }
        for (Config.Row row : config.rows(rankingPath)) {
            if (!row.text("attribute").equals(Listed.CUSTOM)) {
                ranking.add((row.descending("order") ? "desc(" : "asc(") + row.text("attribute") + ")");
            }
        }
        return settings;
    }

    private ObjectNode productSettings() {
        ObjectNode settings = settingsOf(store.products().listed(), Listed.PRODUCT_RANKING);
        Map<String, String> facets = facets();
        Map<String, String> declared = new LinkedHashMap<>(facets);
        if (config.flag(INSTANT + "instant/replace_categories")) {
            declared.putIfAbsent(CATEGORIES, CATEGORIES);
        }
        if (declared.containsKey(CATEGORIES)) {
            declared.putIfAbsent(TOP_CATEGORIES, TOP_CATEGORIES);
        }
        declared.putIfAbsent("categoryIds", "categoryIds");
        store.products().categoryPageId().ifPresent(name -> declared.put(name, "searchable(" + name + ")"));
        declared.values().forEach(settings.putArray("attributesForFaceting")::add);
        settings.put("maxValuesPerFacet", config.number(INSTANT + "instant_facets/max_values_per_facet"));
        settings.put(
                "removeWordsIfNoResults", config.text("algoliasearch_advanced/advanced/remove_words_if_no_result"));
        if (config.flag(INSTANT + "instant_facets/enable_dynamic_facets")) {
            ObjectNode ordering = settings.putObject("renderingContent").putObject("facetOrdering");
            ArrayNode order = ordering.putObject("facets").putArray("order");
            ObjectNode values = ordering.putObject("values");
            for (String facet : facets.keySet()) {
                String name = facet.equals(CATEGORIES) ? TOP_CATEGORIES : facet;
                order.add(name);
                values.putObject(name).put("sortRemainingBy", "count");
            }
        }
        return settings;
    }

    /** Each configured facet, and how it is declared. */
    private Map<String, String> facets() {
        Map<String, String> facets = new LinkedHashMap<>();
        for (Config.Row row : config.rows(Listed.FACETS)) {
            String attribute = row.text("attribute");
            if (attribute.equals("price")) {
                for (String currency : store.pricing().rates().keySet()) {
                    Stream.concat(Stream.of("default"), store.pricing().keys().stream())
                            .map(key -> "price." + currency + "." + key)
                            .forEach(name -> facets.put(name, name));
                }
            } else if (row.text("searchable", "").equals("3")) {
                facets.put(attribute, "filterOnly(" + attribute + ")");
            } else {
                facets.put(attribute, row.flag("searchable", false) ? "searchable(" + attribute + ")" : attribute);
            }
        }
        return facets;
    }

    private List<ObjectNode> rules() {
        return config.rows(Listed.FACETS).stream()
                .filter(row -> row.flag("create_rule", false))
                .map(row -> row.text("attribute"))
                .distinct()
                .map(IndexSpecs::facetRule)
                .toList();
    }

    private static ObjectNode facetRule(String attribute) {
        String pattern = "{facet:" + attribute + "}";
        ObjectNode rule = Json.object()
                .put("objectID", "filter_" + attribute)
                .put("description", "Filter facet \"" + attribute + "\"");
        rule.putArray("conditions")
                .addObject()
                .put("anchoring", "contains")
                .put("pattern", pattern)
                .put("context", "magento_filters");
        ObjectNode params = rule.putObject("consequence").putObject("params");
        params.putArray("automaticFacetFilters").add(attribute);
        params.putObject("query").putArray("remove").add(pattern);
        return rule;
    }

    private List<IndexSpec.Sort> sorts(String primary) {
        if (!config.flag(INSTANT + "instant/is_instant_enabled")) {
            return List.of();
        }
        Map<String, IndexSpec.Sort> sorts = new LinkedHashMap<>();
        for (Config.Row row : config.rows(Listed.SORTS)) {
            String attribute = row.text("attribute");
            boolean descending = row.descending("sort");
            boolean virtual = row.flag("virtualReplica", false);
            BiConsumer<String, String> add = (label, field) -> {
                String name = primary + "_" + label + (descending ? "_desc" : "_asc");
                sorts.putIfAbsent(name, new IndexSpec.Sort(name, field, descending, virtual));
            };
            if (attribute.equals("price")) {
                store.pricing()
                        .keys()
                        .forEach(key -> add.accept(
                                "price_" + key, "price." + store.pricing().displayCurrency() + "." + key));
            } else {
                add.accept(attribute, attribute);
            }
        }
        checkLimit(sorts.values().stream().filter(IndexSpec.Sort::virtual).toList());
        return List.copyOf(sorts.values());
    }

    private void checkLimit(List<IndexSpec.Sort> virtual) {
        String path = "algoliasearch_advanced/advanced/max_replicas_limit";
        int limit = config.number(path);
        if (virtual.size() > limit) {
            long ofGroups = virtual.stream()
                    .filter(sort -> sort.attribute().contains(".group_"))
                    .count();
            throw config.malformed(
                    Listed.SORTS,
                    "asks for " + virtual.size() + " virtual replicas, and " + path + " allows " + limit
                            + (ofGroups > limit ? "; the prices of customer groups alone take " + ofGroups : ""));
        }
    }
}
