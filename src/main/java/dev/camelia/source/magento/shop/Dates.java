package dev.camelia.source.magento.shop;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Dates as the database prints them. */
public final class Dates {
    private Dates() {}

    /** Empty for a zero date. */
    public static Optional<LocalDateTime> parse(String text) {
        try {
            return Optional.of(LocalDateTime.parse(text.replace(' ', 'T')));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }

    public static Optional<Long> seconds(String text) {
        return parse(text).map(time -> time.toEpochSecond(ZoneOffset.UTC));
    }
}
