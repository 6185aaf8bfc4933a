package dev.camelia.local.search;

import java.util.Locale;
import org.apache.lucene.util.FixedBitSet;

/**
 * One comparison of a filter.
 *
 * @param value for a facet or tag, in lower case
 * @param low for a number, with {@code high} the range that it must lie in, both ends included
 * @param score its weight as an optional filter
 */
record Condition(Kind kind, String attribute, String value, double low, double high, boolean negated, int score) {
    enum Kind {
        FACET,
        TAG,
        NUMBER
    }

    static Condition equalTo(String attribute, String value, int score) {
        return new Condition(
                attribute.equals("_tags") ? Kind.TAG : Kind.FACET,
                attribute,
                value.toLowerCase(Locale.ROOT),
                0,
                0,
                false,
                score);
    }

    static Condition between(String attribute, double low, double high) {
        return new Condition(Kind.NUMBER, attribute, "", low, high, false, 1);
    }

    static Condition comparing(String attribute, String operator, double number) {
        return switch (operator) {
            case "<" -> between(attribute, Double.NEGATIVE_INFINITY, Math.nextDown(number));
            case "<=" -> between(attribute, Double.NEGATIVE_INFINITY, number);
            case ">" -> between(attribute, Math.nextUp(number), Double.POSITIVE_INFINITY);
            case ">=" -> between(attribute, number, Double.POSITIVE_INFINITY);
            case "!=" -> between(attribute, number, number).negate();
            default -> between(attribute, number, number);
        };
    }

    Condition negate() {
        return new Condition(kind, attribute, value, low, high, !negated, score);
    }

    /** As in Algolia, a facet that is not declared matches nothing, and no error says so. */
    FixedBitSet on(Corpus corpus, Query query) {
        FixedBitSet found = new FixedBitSet(corpus.size());
        if (kind == Kind.NUMBER) {
            query.requireNumeric(attribute);
            Column column = corpus.column(attribute);
            found = column.documentsWith(id -> column.number(id) >= low && column.number(id) <= high);
        } else if (kind == Kind.TAG
                || attribute.equals("objectID")
                || query.faceting(attribute).isPresent()) {
            Column column = corpus.column(attribute);
            found = column.documentsWith(id -> column.text(id).equalsIgnoreCase(value));
        }
        if (negated && corpus.size() > 0) {
            found.flip(0, corpus.size());
        }
        return found;
    }
}
