package dev.camelia.source.feed;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The field that identifies a sample's records.
 *
 * @param grouped whether several rows make one record
 */
record Identity(Column column, boolean grouped) {
    /** In the order in which they are trusted. */
    private static final List<String> NAMES = List.of(
            "object ?id",
            "id",
            "(product|item|article|variant|part)? ?sku",
            "(product|item|article|artikel|art|offer|part) ?(id|code|no|nr|number|nummer)|reference|ref|code",
            "handle|slug|uuid|guid|key|gtin|ean|upc|isbn|mpn");

    /** A few blanks or repeats are mistakes in the file, which a sync reports, and do not rule a field out. */
    private static final double NEARLY_ALL = 0.9;

    static boolean soundsLikeId(Column column) {
        return NAMES.stream().anyMatch(column::isNamed);
    }

    static Optional<Identity> of(Sample sample) {
        List<Column> filled = sample.columns.values().stream()
                .filter(column ->
                        column.allScalar && column.distinct() > 0 && column.filled >= NEARLY_ALL * sample.rows)
                .toList();
        // In a Google feed, g:id is the offer's id and a plain id is Atom's own.
        List<Column> named = NAMES.stream()
                .flatMap(name -> filled.stream()
                        .filter(column -> column.isNamed(name))
                        .sorted(Comparator.comparing(column -> !column.name.startsWith("g:"))))
                .toList();
        Predicate<Column> unique = column -> column.distinct() == sample.rows;
        boolean shopify =
                sample.columns.values().stream().anyMatch(column -> column.isNamed("option1 value|variant price"));
        Stream<Optional<Identity>> choices = Stream.of(
                // Shopify writes a product's title on its first row only, so its rows make sense only together.
                first(named, column -> shopify && column.isNamed("handle"), true),
                first(named, column -> column.distinct() >= NEARLY_ALL * sample.rows, false),
                first(named, column -> column.distinct() > 1, true),
                first(filled, unique.and(column -> column.isNamed(".*(id|sku|code|key|number|no|nr)")), false),
                first(
                        filled,
                        unique.and(column -> !column.fractions
                                && !column.isNamed(FieldPlan.AMOUNTS)
                                && column.averageLength() < 200),
                        false));
        return choices.flatMap(Optional::stream).findFirst();
    }

    private static Optional<Identity> first(List<Column> columns, Predicate<Column> test, boolean grouped) {
        return columns.stream().filter(test).findFirst().map(column -> new Identity(column, grouped));
    }
}
