package dev.camelia.local.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Access;
import dev.camelia.local.store.Index;
import dev.camelia.local.store.Settings;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a search asks for: the index's settings, overridden by the caller, then by rules, then by the caller's key. */
public final class Query {
    private static final int LONGEST_BYTES = 512;
    private static final int LARGEST_PAGE = 1000;
    private static final Set<String> ONLY_IN_SEARCHES = Settings.names("""
            query similarQuery filters facetFilters optionalFilters numericFilters tagFilters sumOrFiltersScores
            restrictSearchableAttributes facets facetingAfterDistinct page offset length aroundLatLng aroundLatLngViaIP
            aroundRadius aroundPrecision minimumAroundRadius insideBoundingBox insidePolygon naturalLanguages ruleContexts
            personalizationImpact userToken getRankingInfo synonyms clickAnalytics analytics analyticsTags
            percentileComputation enableABTest extensions facetQuery""");
    private static final Set<String> ONLY_IN_SETTINGS = Settings.names("""
            searchableAttributes attributesForFaceting unretrievableAttributes attributeForDistinct replicas
            paginationLimitedTo numericAttributesForFiltering customRanking""");

    private final ObjectNode values;
    private final Map<String, String> facets = new LinkedHashMap<>();
    private final Rules rules;
    private final Filter filter;
    private final Filter forced;
    private final int maxHits;

    public Query(Index index, ObjectNode asked, Access access, Instant now) {
        asked.fieldNames().forEachRemaining(name -> {
            if (!ONLY_IN_SEARCHES.contains(name) && (!Settings.exists(name) || ONLY_IN_SETTINGS.contains(name))) {
                throw ApiError.badRequest("Unknown parameter: " + name);
            }
        });
        values = Settings.of(index);
        values.setAll(asked.deepCopy().removeNulls());
        access.forced().forEach(values::setAll);
        if (text().getBytes(UTF_8).length > LONGEST_BYTES) {
            throw ApiError.badRequest(
                    "Invalid value for \"query\" parameter, expected a string of at most " + LONGEST_BYTES + " bytes");
        }
        forced = access.forced().stream().map(Filter::of).reduce(Filter.NONE, Filter::and);
        Filter own = Filter.of(asked).and(forced);
        rules = new Rules(
                flag("enableRules", true) ? index.rules().values() : List.of(),
                text(),
                texts("ruleContexts"),
                own,
                now);
        filter = own.and(rules.rewrite(values));
        access.forced().forEach(values::setAll);
        texts("attributesForFaceting").forEach(declared -> facets.putIfAbsent(Attributes.bare(declared), declared));
        maxHits = access.maxHits() > 0 ? Math.min(LARGEST_PAGE, access.maxHits()) : LARGEST_PAGE;
    }

    public JsonNode get(String name) {
        return values.path(name);
    }

    public List<String> texts(String name) {
        return Trees.texts(get(name));
    }

    public boolean flag(String name, boolean otherwise) {
        return get(name).asBoolean(otherwise);
    }

    public int number(String name, int otherwise) {
        int value = get(name).isMissingNode() ? otherwise : get(name).asInt(-1);
        if (value < 0) {
            throw ApiError.badRequest("Invalid value for \"" + name + "\" parameter, expected a whole number");
        }
        return value;
    }

    public String text() {
        return get("query").asText();
    }

    public int pageSize() {
        return Math.min(maxHits, number(get("offset").isMissingNode() ? "hitsPerPage" : "length", 20));
    }

    long firstHit() {
        return get("offset").isMissingNode() ? (long) number("page", 0) * pageSize() : number("offset", 0);
    }

    public Rules rules() {
        return rules;
    }

    public Filter filter() {
        return filter;
    }

    /** The part of the filter that the key imposes, which even a promoted record must pass. */
    public Filter forced() {
        return forced;
    }

    /** The entry of {@code attributesForFaceting} for an attribute, or for the one that holds it. */
    Optional<String> faceting(String attribute) {
        String holder = null;
        for (String name : facets.keySet()) {
            if (Attributes.covers(name, attribute) && (holder == null || name.length() > holder.length())) {
                holder = name;
            }
        }
        return Optional.ofNullable(holder).map(facets::get);
    }

    /** The attributes of {@code attributesForFaceting}. */
    Set<String> declaredFacets() {
        return facets.keySet();
    }

    void requireNumeric(String attribute) {
        List<String> allowed = texts("numericAttributesForFiltering");
        if (!allowed.isEmpty()
                && allowed.stream().noneMatch(name -> Attributes.covers(Attributes.bare(name), attribute))) {
            throw ApiError.badRequest(
                    "Invalid numeric attribute " + attribute + ": it is not in numericAttributesForFiltering");
        }
    }
}
