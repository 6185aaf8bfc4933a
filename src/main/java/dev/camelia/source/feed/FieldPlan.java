package dev.camelia.source.feed;

import dev.camelia.model.IndexRecord;
import dev.camelia.model.Text;
import dev.camelia.rows.Rows;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What {@code init} proposes for one field.
 *
 * @param name its name in the index
 * @param type as the configuration spells it; empty to leave the value as it is
 * @param format a further setting that the type needs
 * @param doubt why it stays text although it looks like more
 */
record FieldPlan(Column column, String name, String type, String format, String doubt) {
    static final String AMOUNTS = ".*(price|preis|prix|cost|amount|stock|qty|quantity|weight|rating|count).*";
    static final String HTML = "html-text";
    static final String HIERARCHY = "hierarchy";

    private static final String CODES =
            "(.* )?(id|sku|code|barcode|gtin|ean|upc|isbn|mpn|zip|postcode|plz|phone|no|nr|number|\\w*nummer|ref|version|model|size|name|title|option\\d value)";

    /** JSON has types of its own, so its records go out as they are. */
    static FieldPlan of(Column column, Sample sample, Identity identity) {
        boolean typed = sample.format == Rows.Format.JSON || sample.format == Rows.Format.NDJSON;
        if (typed
                || column.equals(identity.column())
                || column.filled == 0
                || column.name.equals(IndexRecord.OBJECT_ID)) {
            return plain(column, "");
        } else if (column.html && column.allScalar) {
            // Algolia's settings give parentheses a meaning.
            boolean rename = column.isNamed("body html")
                    && sample.columns.keySet().stream().noneMatch("description"::equalsIgnoreCase);
            return new FieldPlan(column, rename ? "description" : column.name, HTML, "", "");
        } else if (column.is(Look.BOOLEAN)) {
            return plain(column, "boolean");
        } else if (2 * column.paths > column.filled && column.averageLength() < 300 && column.words) {
            return plain(column, HIERARCHY);
        } else if (column.commas && column.isNamed("tags|keywords|labels|categories|colou?rs|sizes")) {
            return plain(column, "list");
        } else if (column.isNamed(CODES)) {
            return plain(column, "");
        }
        return reading(column, "date", Look.DATE, Look.DAY_FIRST, Look.MONTH_FIRST, Look.DAY_FIRST_DOTS)
                .or(() -> reading(column, "number", Look.NUMBER, Look.POINT_NUMBER, Look.COMMA_NUMBER))
                .orElse(plain(column, ""));
    }

    private static FieldPlan plain(Column column, String type) {
        return new FieldPlan(column, column.name, type, "", "");
    }

    private static Optional<FieldPlan> reading(Column column, String type, Look unaided, Look... formats) {
        List<String> fitting = Stream.of(formats)
                .filter(column::is)
                .map(look -> type + "-format: \"" + look.format + '"')
                .toList();
        if (fitting.isEmpty() && !column.is(unaided)) {
            return Optional.empty();
        } else if (type.equals("number") && column.currencies().size() > 1) {
            return doubtful(
                    column,
                    "its amounts are in "
                            + Text.some(column.currencies(), column.currencies().size()));
        } else if (fitting.size() == 1 || column.is(unaided)) {
            // A format that the values prove also settles the ambiguous ones that come later.
            return Optional.of(new FieldPlan(column, column.name, type, fitting.size() == 1 ? fitting.get(0) : "", ""));
        }
        return doubtful(
                column, "it can be read in two ways. Give it type: " + type + " with " + String.join(" or ", fitting));
    }

    private static Optional<FieldPlan> doubtful(Column column, String doubt) {
        return Optional.of(new FieldPlan(column, column.name, "", "", doubt));
    }

    /** Whether it holds words that a shopper might type. */
    boolean isProse() {
        return column.words
                && !column.is(Look.LINK)
                && doubt.isEmpty()
                && List.of("", "list", HTML).contains(type);
    }
}
