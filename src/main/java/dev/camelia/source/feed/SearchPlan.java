package dev.camelia.source.feed;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The attributes that {@code init} proposes to search, in their order of weight, and to filter by. */
record SearchPlan(List<String> searchable, List<String> facets) {
    private static final String NAMES = "(product |item |article )?(name|title|titel|nom|bezeichnung)";
    private static final String TRAITS =
            "brand|marke|vendor|manufacturer|(product )?type|(product )?categor(y|ies)|kategorie|tags|keywords|colou?r|material|genres?|authors?|speakers?";
    private static final String CODES = "(.* )?(sku|gtin|ean|isbn|mpn)";
    private static final String TEXTS =
            "(short |long |product )?(description|beschreibung|summary|body|body html|content|text)";
    private static final String FILTERS = TRAITS + "|availability|condition|size|gender";

    static SearchPlan of(List<FieldPlan> all, Optional<String> group) {
        // A comma or a parenthesis in a name would be read as Algolia's own syntax.
        List<FieldPlan> fields = all.stream()
                .filter(field -> field.name().matches("[^,()]+") && field.column().filled > 0)
                .toList();
        List<FieldPlan> prose = fields.stream().filter(FieldPlan::isProse).toList();
        boolean hasName = named(prose, NAMES).findAny().isPresent();
        List<String> searchable = Stream.of(
                        (hasName
                                        ? named(prose, NAMES)
                                        : prose.stream()
                                                .filter(field -> !Identity.soundsLikeId(field.column()))
                                                .limit(3))
                                .map(FieldPlan::name),
                        named(prose, TRAITS).map(FieldPlan::name),
                        named(fields, CODES)
                                .map(field -> group.map(list -> list + ".").orElse("") + field.name()),
                        named(prose, TEXTS).map(FieldPlan::name))
                .flatMap(names -> names)
                .distinct()
                .toList();
        List<String> facets = fields.stream().flatMap(SearchPlan::facets).toList();
        return new SearchPlan(searchable, facets);
    }

    private static Stream<String> facets(FieldPlan field) {
        Column column = field.column();
        if (field.type().equals(FieldPlan.HIERARCHY)) {
            return IntStream.range(0, column.levels).mapToObj(level -> field.name() + ".lvl" + level);
        }
        boolean list = field.type().equals("list") || !column.allScalar;
        return column.isNamed(FILTERS) && (column.hasFewValues() || (list && column.words))
                ? Stream.of(field.name())
                : Stream.empty();
    }

    private static Stream<FieldPlan> named(List<FieldPlan> fields, String regex) {
        return fields.stream().filter(field -> field.column().isNamed(regex));
    }
}
