package dev.camelia.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.LongNode;
import dev.camelia.config.NumberSample;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads numbers as people and spreadsheets write them. What can be read in two ways is refused. */
public final class Numbers {
    private static final int MAX_LENGTH = 64;
    private static final int LONG_DIGITS = 18;
    private static final Pattern CURRENCY =
            Pattern.compile("[A-Z]{0,2}\\p{Sc}|[A-Z]{3}|(?:kr|Kč|zł|Ft|lei|Fr|Rs|円|元)\\.?");
    private static final Set<String> CODES = Currency.getAvailableCurrencies().stream()
            .map(Currency::getCurrencyCode)
            .collect(Collectors.toUnmodifiableSet());
    private static final Pattern POINT = digits(',', '.');
    private static final Pattern COMMA = digits('.', ',');

    private final Optional<Character> decimalMark;

    public Numbers(Optional<NumberSample> format) {
        decimalMark = format.map(NumberSample::decimalMark);
    }

    private static Pattern digits(char group, char decimal) {
        return Pattern.compile(
                "(?=[.,]?\\d)(?:\\d*|[1-9]\\d{0,2}([G '])\\d{3}(?:\\1\\d{3})*|[1-9]\\d?(?:G\\d\\d)+G\\d{3})(?:D\\d*)?|\\d(?:D\\d+)?[eE][-+]?\\d{1,2}"
                        .replace("G", "\\" + group)
                        .replace("D", "\\" + decimal));
    }

    /** Whether text is a number in this format, beyond doubt. */
    public boolean reads(String text) {
        try {
            return read(text).isNumber();
        } catch (Unfit e) {
            return false;
        }
    }

    /** @throws BadInput that names the field */
    public BigDecimal numberOf(String field, String text) {
        try {
            return read(text).decimalValue();
        } catch (Unfit e) {
            throw e.about(field, "Correct it, or set number-format to 1,299.00 or 1.299,00.");
        }
    }

    JsonNode read(String text) {
        BigDecimal number = isPlain(text) ? new BigDecimal(text) : spelt(text);
        return number.scale() <= 0 && number.precision() - number.scale() <= LONG_DIGITS
                ? LongNode.valueOf(number.longValue())
                : DecimalNode.valueOf(number);
    }

    /** Most values are digits with at most a point that cannot be mistaken, and need no pattern. */
    private boolean isPlain(String text) {
        int point = text.indexOf('.');
        for (int i = 0; i < text.length(); i++) {
            if (i != point && (text.charAt(i) < '0' || text.charAt(i) > '9')) {
                return false;
            }
        }
        return !text.isEmpty()
                && text.length() <= MAX_LENGTH
                && (point < 0
                        || (point > 0 && decimalMark.map(mark -> mark == '.').orElse(text.length() - point != 4)));
    }

    private BigDecimal spelt(String text) {
        if (text.length() > MAX_LENGTH) {
            throw notANumber(text);
        }
        String digits = withoutCurrency(text.replace('\u2212', '-')
                .replace('’', '\'')
                .replace('\u00a0', ' ')
                .replace('\u202f', ' ')
                .replace('\u2009', ' '));
        boolean negative = false;
        if (digits.endsWith(",-") || digits.endsWith(".-")) {
            digits = digits.substring(0, digits.length() - 1);
        }
        if (digits.startsWith("(") && digits.endsWith(")")) {
            negative = true;
            digits = digits.substring(1, digits.length() - 1);
        } else if (digits.startsWith("-") || digits.startsWith("+")) {
            negative = digits.startsWith("-");
            digits = digits.substring(1);
        } else if (digits.endsWith("-")) {
            negative = true;
            digits = digits.substring(0, digits.length() - 1);
        }
        BigDecimal number = unsigned(digits.strip(), text);
        return negative ? number.negate() : number;
    }

    private static String withoutCurrency(String text) {
        Matcher currency = CURRENCY.matcher(text);
        if (!currency.find() || (currency.group().matches("[A-Z]{3}") && !CODES.contains(currency.group()))) {
            return text.strip();
        }
        String before = text.substring(0, currency.start());
        String after = text.substring(currency.end());
        boolean amidDigits =
                before.chars().anyMatch(Character::isDigit) && after.chars().anyMatch(Character::isDigit);
        return amidDigits ? text : (before + after).strip();
    }

    private BigDecimal unsigned(String digits, String text) {
        Optional<BigDecimal> withPoint =
                POINT.matcher(digits).matches() ? Optional.of(decimal(digits, '.')) : Optional.empty();
        Optional<BigDecimal> withComma =
                COMMA.matcher(digits).matches() ? Optional.of(decimal(digits, ',')) : Optional.empty();
        BigDecimal either = withPoint.or(() -> withComma).orElseThrow(() -> notANumber(text));
        if (decimalMark.isPresent()) {
            return (decimalMark.get() == '.' ? withPoint : withComma)
                    .orElseThrow(() -> Unfit.value(
                            text,
                            "does not fit number-format, whose decimal mark is a "
                                    + (decimalMark.get() == '.' ? "point" : "comma"),
                            "Correct the value or number-format."));
        }
        if (withComma.isPresent() && withComma.get().compareTo(either) != 0) {
            throw Unfit.value(
                    text,
                    "may be " + either.toPlainString() + " or "
                            + withComma.get().toPlainString(),
                    "Set number-format: 1,299.00 for the first or number-format: 1.299,00 for the second.");
        }
        return either;
    }

    private static BigDecimal decimal(String digits, char mark) {
        return new BigDecimal(digits.replace(mark == '.' ? "," : ".", "")
                .replace(" ", "")
                .replace("'", "")
                .replace(',', '.'));
    }

    private static Unfit notANumber(String text) {
        return Unfit.value(
                text,
                "is not a number",
                "Correct it, or list it under the field's empty setting if it means no value.");
    }
}
