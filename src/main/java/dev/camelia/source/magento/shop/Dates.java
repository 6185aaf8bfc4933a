package dev.camelia.source.magento.shop;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;

/** Dates as the database prints them. */
public final class Dates {
    private Dates() {}

    /** Empty for a zero date. */
    public static Optional<LocalDateTime> parse(String text) {
        // Every price block has dates, and a formatter costs many times this.
        try {
            return Optional.of(LocalDateTime.of(
                    digits(text, 0, 4),
                    digits(text, 5, 7),
                    digits(text, 8, 10),
                    digits(text, 11, 13),
                    digits(text, 14, 16),
                    digits(text, 17, 19)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    private static int digits(String text, int from, int to) {
        return to > text.length() ? 0 : Integer.parseInt(text, from, to, 10);
    }

    public static Optional<Long> seconds(String text) {
        return parse(text).map(time -> time.toEpochSecond(ZoneOffset.UTC));
    }
}
