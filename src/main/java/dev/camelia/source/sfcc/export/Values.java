package dev.camelia.source.sfcc.export;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Optional;

/** The stored spelling of typed values. Each method gives nothing for text that is not of its type. */
public final class Values {
    private static final int MAX_DIGITS = 40;

    private Values() {}

    public static Optional<String> flag(String text) {
        if (text.equalsIgnoreCase("true") || text.equals("1")) {
            return Optional.of("true");
        }
        return text.equalsIgnoreCase("false") || text.equals("0") ? Optional.of("false") : Optional.empty();
    }

    static Optional<String> number(String text) {
        try {
            return text.length() <= MAX_DIGITS && Math.abs((long) new BigDecimal(text).scale()) <= MAX_DIGITS
                    ? Optional.of(text)
                    : Optional.empty();
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    /** A time without a zone is UTC, as the platform reads it. */
    static Optional<String> instant(String text) {
        try {
            var parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(text, OffsetDateTime::from, LocalDateTime::from);
            Instant instant =
                    parsed instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(parsed);
            return Optional.of(Long.toString(instant.toEpochMilli()));
        } catch (DateTimeException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    /** Index names write {@code fr_FR} where XML writes {@code fr-FR}. The default language is empty. */
    static String language(String text) {
        return text.equalsIgnoreCase("x-default") || text.equals("default") ? "" : text.replace('-', '_');
    }
}
