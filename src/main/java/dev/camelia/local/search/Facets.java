package dev.camelia.local.search;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Counts the values of attributes among the records that a search found. */
public record Facets(Search search) {
    private static final int MOST_VALUES = 1000;
    private static final int MOST_FACET_HITS = 100;

    /** Adds {@code facets} and {@code facets_stats}, if the query asks for any facet. */
    public void addTo(ObjectNode answer) {
        Query query = search.query();
        if (query.texts("facets").isEmpty()) {
            return;
        }
        ObjectNode facets = answer.putObject("facets");
        for (String name : names(query.texts("facets"))) {
            Column column = search.corpus().column(name);
            int[] counts = counts(name);
            int limit = Math.min(MOST_VALUES, query.number("maxValuesPerFacet", 0));
            ObjectNode values = Trees.object();
            for (int value : top(column, counts, limit, any -> true)) {
                values.put(column.text(value), counts[value]);
            }
            if (!values.isEmpty()) {
                facets.set(name, values);
            }
            stats(column, counts)
                    .ifPresent(
                            stats -> answer.withObjectProperty("facets_stats").set(name, stats));
        }
    }

    /** The declared facets that these names stand for. A name may end in a star, or be that of an object. */
    public List<String> names(List<String> asked) {
        return search.query().declaredFacets().stream()
                .flatMap(this::withChildren)
                .distinct()
                .filter(name -> search.query()
                        .faceting(name)
                        .filter(declared -> !declared.contains("filterOnly("))
                        .isPresent())
                .filter(name -> asked.stream()
                        .anyMatch(pattern -> Attributes.covers(pattern, name) || Access.fits(List.of(pattern), name)))
                .toList();
    }

    private Stream<String> withChildren(String name) {
        List<String> children = List.copyOf(search.corpus().column(name).children());
        search.corpus().prepare(children);
        return Stream.concat(Stream.of(name), children.stream().flatMap(this::withChildren));
    }

    /** The values of one facet that have a word beginning with each word of {@code facetQuery}. */
    public ObjectNode searchValues(String name) {
        Query query = search.query();
        if (query.faceting(name)
                .filter(declared -> declared.contains("searchable("))
                .isEmpty()) {
            throw ApiError.badRequest("Cannot search in `" + name + "` attribute, you need to add `searchable(" + name
                    + ")` to attributesForFaceting.");
        }
        Column column = search.corpus().column(name);
        int[] counts = counts(name);
        List<String> typed = Words.of(query.get("facetQuery").asText());
        Highlighter highlighter = new Highlighter(
                query,
                typed,
                word -> typed.stream()
                        .filter(word::startsWith)
                        .map(start -> new TextMatch.Spelling(start, start.length()))
                        .toList());
        IntPredicate fits = value -> typed.isEmpty()
                || highlighter
                        .highlight(column.text(value))
                        .path("matchLevel")
                        .asText()
                        .equals("full");
        ObjectNode answer = Trees.object().put("exhaustiveFacetsCount", true).put("processingTimeMS", 1);
        ArrayNode hits = answer.putArray("facetHits");
        for (int value : top(column, counts, Math.min(MOST_FACET_HITS, query.number("maxFacetHits", 10)), fits)) {
            hits.addObject()
                    .put("value", column.text(value))
                    .put("count", counts[value])
                    .set(
                            "highlighted",
                            highlighter.highlight(column.text(value)).get("value"));
        }
        return answer;
    }

    /** By value: how many of the records found have it. */
    public int[] counts(String name) {
        boolean distinct = search.query().flag("facetingAfterDistinct", false)
                || search.query().faceting(name).orElse("").contains("afterDistinct(");
        return search.corpus().column(name).count(search.documents(distinct));
    }

    public List<Integer> top(Column column, int[] counts, int limit, IntPredicate fits) {
        int[] ranks = column.ranks();
        boolean byCount = !search.query().get("sortFacetValuesBy").asText().equals("alpha");
        // Each value's count and rank are packed into one number that sorts as the value should.
        long[] keys = new long[counts.length];
        int size = 0;
        for (int value = 0; value < counts.length; value++) {
            if (counts[value] > 0 && fits.test(value)) {
                keys[size++] = ((byCount ? (long) -counts[value] : 0) << Integer.SIZE) | ranks[value];
            }
        }
        Arrays.sort(keys, 0, size);
        List<Integer> top = new ArrayList<>();
        for (int i = 0; i < Math.min(size, limit); i++) {
            top.add(column.ofRank((int) keys[i]));
        }
        return top;
    }

    private static Optional<ObjectNode> stats(Column column, int[] counts) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        double sum = 0;
        long total = 0;
        for (int value = 0; value < counts.length; value++) {
            if (counts[value] > 0 && Double.isFinite(column.number(value)) && !column.isBoolean(value)) {
                min = Math.min(min, column.number(value));
                max = Math.max(max, column.number(value));
                sum += column.number(value) * counts[value];
                total += counts[value];
            }
        }
        return total == 0
                ? Optional.empty()
                : Optional.of(Trees.object()
                        .put("min", min)
                        .put("max", max)
                        .put("avg", sum / total)
                        .put("sum", sum));
    }
}
