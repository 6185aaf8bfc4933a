package dev.camelia.local.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The index settings that exist, with their kinds and defaults. */
public final class Settings {
    /** What Algolia reports for an index that nobody has configured. */
    static final JsonNode DEFAULTS = Trees.parse("""
            {"minWordSizefor1Typo": 4, "minWordSizefor2Typos": 8, "hitsPerPage": 20, "maxValuesPerFacet": 100,
             "paginationLimitedTo": 1000, "version": 2, "queryType": "prefixLast", "exactOnSingleWordQuery": "attribute",
             "ranking": ["typo", "geo", "words", "filters", "proximity", "attribute", "exact", "custom"],
             "separatorsToIndex": "", "removeWordsIfNoResults": "none", "highlightPreTag": "<em>",
             "highlightPostTag": "</em>", "alternativesAsExact": ["ignorePlurals", "singleWordSynonym"]}""");

    private static final Set<String> LISTS = names("""
            searchableAttributes attributesForFaceting unretrievableAttributes attributesToRetrieve ranking customRanking
            replicas attributesToHighlight attributesToSnippet disableTypoToleranceOnAttributes disableTypoToleranceOnWords
            attributesToTransliterate camelCaseAttributes indexLanguages queryLanguages disablePrefixOnAttributes
            disableExactOnAttributes numericAttributesForFiltering alternativesAsExact advancedSyntaxFeatures responseFields""");
    private static final Set<String> NUMBERS = names("""
            hitsPerPage maxValuesPerFacet paginationLimitedTo minWordSizefor1Typo minWordSizefor2Typos relevancyStrictness
            minProximity maxFacetHits version""");
    private static final Set<String> SWITCHES = names("""
            allowCompressionOfIntegerArray restrictHighlightAndSnippetArrays allowTyposOnNumericTokens decompoundQuery
            enableRules enablePersonalization advancedSyntax replaceSynonymsInHighlight
            attributeCriteriaComputedByMinProximity enableReRanking""");
    private static final Set<String> TEXTS = names("""
            attributeForDistinct separatorsToIndex keepDiacriticsOnCharacters highlightPreTag highlightPostTag
            snippetEllipsisText queryType removeWordsIfNoResults mode exactOnSingleWordQuery sortFacetValuesBy""");
    private static final Set<String> MIXED = names("""
            typoTolerance ignorePlurals removeStopWords optionalWords distinct userData customNormalization
            decompoundedAttributes renderingContent reRankingApplyFilter semanticSearch""");
    private static final Set<String> NOT_IN_VIRTUAL_REPLICAS = names("""
            ranking searchableAttributes attributesForFaceting attributeForDistinct numericAttributesForFiltering
            allowCompressionOfIntegerArray optionalWords disablePrefixOnAttributes disableExactOnAttributes
            disableTypoToleranceOnAttributes disableTypoToleranceOnWords camelCaseAttributes decompoundedAttributes
            keepDiacriticsOnCharacters customNormalization indexLanguages""");
    private static final Pattern SORT = Pattern.compile("(asc|desc)\\((.+)\\)");

    private Settings() {}

    public static Set<String> names(String spaced) {
        return Set.of(spaced.split("\\s+", -1));
    }

    public static boolean exists(String name) {
        return Stream.of(LISTS, NUMBERS, SWITCHES, TEXTS, MIXED).anyMatch(kind -> kind.contains(name));
    }

    public static boolean settableInVirtualReplica(String name) {
        return !NOT_IN_VIRTUAL_REPLICAS.contains(name);
    }

    /** The settings in force, defaults included. A virtual replica takes from its primary what it cannot set. */
    public static ObjectNode of(Index index) {
        ObjectNode settings = DEFAULTS.deepCopy();
        settings.setAll(index.settings());
        index.primary().filter(primary -> index.virtual()).ifPresent(primary -> {
            settings.remove(NOT_IN_VIRTUAL_REPLICAS);
            settings.setAll(of(primary).retain(NOT_IN_VIRTUAL_REPLICAS));
        });
        return settings;
    }

    public static void check(ObjectNode settings) {
        settings.forEachEntry((name, value) -> {
            if (!exists(name)) {
                throw ApiError.badRequest("Invalid object attributes: " + name);
            }
            if (!value.isNull() && !fits(name, value)) {
                throw ApiError.badRequest("Invalid value for \"" + name + "\": " + value);
            }
        });
    }

    private static boolean fits(String name, JsonNode value) {
        if (LISTS.contains(name)) {
            return value.isArray()
                    && value.valueStream().allMatch(item -> item.isTextual() && fitsList(name, item.asText()));
        }
        if (NUMBERS.contains(name)) {
            int most = switch (name) {
                case "paginationLimitedTo" -> 20_000;
                case "relevancyStrictness", "maxFacetHits" -> 100;
                default -> 1000;
            };
            return value.isInt() && value.intValue() >= 0 && value.intValue() <= most;
        }
        return SWITCHES.contains(name) ? value.isBoolean() : value.isTextual() || MIXED.contains(name);
    }

    private static boolean fitsList(String name, String item) {
        return switch (name) {
            case "customRanking" -> SORT.matcher(item).matches();
            case "ranking" ->
                SORT.matcher(item).matches()
                        || Trees.texts(DEFAULTS.path("ranking")).contains(item);
            default -> true;
        };
    }
}
