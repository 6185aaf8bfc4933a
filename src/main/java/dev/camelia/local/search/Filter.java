package dev.camelia.local.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.lucene.util.FixedBitSet;

/** Groups of alternatives, all of which must hold. All four of Algolia's filter parameters come down to this. */
public record Filter(List<List<Condition>> groups) {
    static final Filter NONE = new Filter(List.of());

    private static final int MOST_CONDITIONS = 1000;
    private static final Pattern FACET = Pattern.compile("(?s)([^:]+):(-|\\\\(?=-))?(.*?)(?:<score=(\\d{1,5})>)?");
    private static final Pattern NUMERIC = Pattern.compile("\\s*(.+?)\\s*((?:<=|>=|!=|<|>|=|:)[^<>=:]*)");

    public Filter {
        if (groups.stream().mapToInt(List::size).sum() > MOST_CONDITIONS) {
            throw ApiError.badRequest("Too many filters: a query can have " + MOST_CONDITIONS);
        }
    }

    public static Filter of(JsonNode parameters) {
        return new Filter(FilterParser.parse(parameters.path("filters").asText("")))
                .and(ofFacets(parameters.path("facetFilters")))
                .and(nested(parameters.path("numericFilters"), Filter::numeric))
                .and(nested(parameters.path("tagFilters"), tag -> facet("_tags:" + tag)));
    }

    public static void check(JsonNode parameters) {
        of(parameters);
    }

    static Filter ofFacets(JsonNode filters) {
        return nested(filters, Filter::facet);
    }

    /** The outer list is AND, and an inner one is OR. */
    private static Filter nested(JsonNode filters, Function<String, Condition> read) {
        List<List<Condition>> groups = new ArrayList<>();
        for (JsonNode outer : Trees.items(filters)) {
            List<Condition> group = new ArrayList<>();
            Attributes.values(
                    outer,
                    "",
                    item -> Optional.of(item.asText())
                            .filter(text -> !text.isEmpty())
                            .map(read)
                            .ifPresent(group::add));
            if (!group.isEmpty()) {
                groups.add(group);
            }
        }
        return new Filter(groups);
    }

    private static Condition facet(String text) {
        Matcher parts = FACET.matcher(text);
        if (!parts.matches()) {
            throw ApiError.badRequest("Invalid facet filter, expected attribute:value: " + text);
        }
        Condition condition = Condition.equalTo(
                parts.group(1), parts.group(3), parts.group(4) == null ? 1 : Integer.parseInt(parts.group(4)));
        return "-".equals(parts.group(2)) ? condition.negate() : condition;
    }

    // Unlike in the filters parameter, a name with spaces needs no quotes here.
    private static Condition numeric(String text) {
        Matcher parts = NUMERIC.matcher(text);
        return Optional.of(parts)
                .filter(Matcher::matches)
                .map(found -> FilterParser.parse("\"" + found.group(1).replace("\"", "\\\"") + "\"" + found.group(2))
                        .get(0)
                        .get(0))
                .filter(condition -> condition.kind() == Condition.Kind.NUMBER)
                .orElseThrow(() -> ApiError.badRequest("Invalid syntax for numeric condition: " + text));
    }

    Filter and(Filter other) {
        return new Filter(Stream.concat(groups.stream(), other.groups.stream()).toList());
    }

    public List<Condition> conditions() {
        return groups.stream().flatMap(List::stream).toList();
    }

    /** The live documents that pass. */
    FixedBitSet on(Corpus corpus, Query query) {
        FixedBitSet passing = corpus.liveSet();
        for (List<Condition> group : groups) {
            FixedBitSet any = new FixedBitSet(corpus.size());
            group.forEach(condition -> any.or(condition.on(corpus, query)));
            passing.and(any);
        }
        return passing;
    }
}
