package dev.camelia.config;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** How a file writes dates: a {@link DateTimeFormatter} pattern, or the name of a way to count them. */
public record DatePattern(@Shorthand String text) {
    public static final String UNIX = "unix";
    public static final String UNIX_MILLIS = "unix-millis";
    public static final String EXCEL = "excel";

    public DatePattern {
        if (!isCount(text) && !readsBack(text)) {
            throw new BadUsage(
                    Text.quote(text) + " is not a pattern that gives a date and, if it has one, a time",
                    "Write yyyy for the year, MM for the month, dd for the day, HH for the hour and mm for the minute, as in dd/MM/yyyy.");
        }
    }

    /** Empty for the formats that are plain numbers. */
    public Optional<DateTimeFormatter> formatter() {
        return isCount(text) ? Optional.empty() : Optional.of(formatter(text));
    }

    private static boolean isCount(String text) {
        return Set.of(UNIX, UNIX_MILLIS, EXCEL).contains(text);
    }

    // To Java, YYYY is the year of the week and DD the day of the year, which nobody who types DD/MM/YYYY means.
    private static DateTimeFormatter formatter(String text) {
        return new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .parseLenient()
                .appendPattern(text.replace("YY", "yy").replace("DD", "dd"))
                .parseDefaulting(ChronoField.ERA, 1)
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }

    private static boolean readsBack(String text) {
        ZonedDateTime sample = ZonedDateTime.of(2027, 11, 23, 17, 0, 0, 0, ZoneId.of("Europe/Paris"));
        try {
            DateTimeFormatter formatter = formatter(text);
            TemporalAccessor read = formatter.parse(formatter.format(sample));
            boolean hasTime = !formatter.format(sample).equals(formatter.format(sample.minusMinutes(61)));
            return LocalDate.from(read).equals(sample.toLocalDate())
                    && (!hasTime || LocalTime.from(read).equals(sample.toLocalTime()));
        } catch (IllegalArgumentException | DateTimeException e) {
            return false;
        }
    }
}
