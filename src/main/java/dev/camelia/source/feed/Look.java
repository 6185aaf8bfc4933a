package dev.camelia.source.feed;

import static java.util.Objects.requireNonNull;

import dev.camelia.config.DatePattern;
import dev.camelia.config.NumberSample;
import dev.camelia.shape.Dates;
import dev.camelia.shape.Numbers;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A way to read a text value. Numbers and dates are tried with the very readers that a sync will use. */
enum Look {
    NUMBER(""),
    POINT_NUMBER("1,299.00"),
    COMMA_NUMBER("1.299,00"),
    DATE(""),
    DAY_FIRST("dd/MM/yyyy"),
    MONTH_FIRST("MM/dd/yyyy"),
    DAY_FIRST_DOTS("dd.MM.yyyy"),
    BOOLEAN(""),
    LINK("");

    /** A leading zero, an exponent or more digits than a price has: a code, which must keep its spelling. */
    private static final Pattern CODE = Pattern.compile("^0\\d|^\\+|\\d[eE][-+]?\\d|\\d{12}");

    private static final Pattern HAS_PARTS = Pattern.compile("\\d[-/. ]");
    private static final Pattern TRUTH = Pattern.compile("(?i)true|false|yes|no");
    private static final Pattern ADDRESS = Pattern.compile("(?i)https?://\\S+");
    private static final Map<Look, Predicate<String>> TESTS =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(look -> look, Look::test));

    /** What {@code number-format} or {@code date-format} must say; empty if the values speak for themselves. */
    final String format;

    Look(String format) {
        this.format = format;
    }

    boolean fits(String text) {
        return requireNonNull(TESTS.get(this)).test(text);
    }

    private Predicate<String> test() {
        Optional<String> given = Optional.of(format).filter(text -> !text.isEmpty());
        return switch (this) {
            case NUMBER, POINT_NUMBER, COMMA_NUMBER ->
                CODE.asPredicate().negate().and(new Numbers(given.map(NumberSample::new))::reads);
            case DATE, DAY_FIRST, MONTH_FIRST, DAY_FIRST_DOTS ->
                HAS_PARTS.asPredicate().and(new Dates(given.map(DatePattern::new), ZoneOffset.UTC)::reads);
            case BOOLEAN -> TRUTH.asMatchPredicate();
            case LINK -> ADDRESS.asMatchPredicate();
        };
    }
}
