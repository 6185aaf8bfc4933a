package dev.camelia.shape;

import dev.camelia.config.DatePattern;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads dates as Unix seconds. What can be read in two ways is refused. */
public final class Dates {
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d\\d?)[-/.](\\d\\d?)");
    private static final Pattern COMPACT = Pattern.compile("((?:19|20)\\d\\d)(0\\d|1[0-2])(\\d\\d)(?!\\d)");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)[-/.] ?(\\d\\d?)[-/.] ?(\\d{4})");
    private static final List<Pattern> NAMED = List.of(
            Pattern.compile(WEEKDAY + DAY + "[ -](?<month>[a-z]{3,9})[ ,.-]+(?<year>\\d{4})", Pattern.CASE_INSENSITIVE),
            Pattern.compile(
                    WEEKDAY + "(?<month>[a-z]{3,9})\\.? " + DAY + ",? (?<year>\\d{4})", Pattern.CASE_INSENSITIVE));
    private static final Pattern TIME = Pattern.compile(
            "(?:T|,? +)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?\\h?([AP]M)? ?(Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?(?:\\[[\\w/+-]+])?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern SECONDS = Pattern.compile("\\d{9,10}");
    private static final Pattern MILLIS = Pattern.compile("\\d{13}");
    private static final Pattern COUNT = Pattern.compile("-?\\d{1,15}([.,]\\d{1,20})?");
    private static final LocalDate EXCEL_ZERO = LocalDate.of(1899, 12, 30);
    private static final int FIRST_YEAR = 1000;

    private final String format;
    private final Optional<DateTimeFormatter> formatter;
    private final ZoneId zone;

    public Dates(Optional<DatePattern> pattern, ZoneId zone) {
        this.zone = zone;
        format = pattern.map(DatePattern::text).orElse("");
        formatter = pattern.flatMap(DatePattern::formatter);
    }

    /** Whether text is a date in this format, beyond doubt. */
    public boolean reads(String text) {
        try {
            read(text);
            return true;
        } catch (Unfit e) {
            return false;
        }
    }

    /** @throws BadInput that names the field */
    public Instant instantOf(String field, String text) {
        try {
            return Instant.ofEpochSecond(read(text));
        } catch (Unfit e) {
            throw e.about(field, e.remedy);
        }
    }

    long read(String text) {
        try {
            if (formatter.isPresent()) {
                return byPattern(text, formatter.get());
            }
            return !format.isEmpty() && COUNT.matcher(text).matches()
                    ? counted(new BigDecimal(text.replace(',', '.')))
                    : bySight(text);
        } catch (DateTimeException | ArithmeticException e) {
            throw format.isEmpty()
                    ? Unfit.value(
                            text,
                            "is not a date that can be read as it stands",
                            "Correct it, or set date-format to a pattern such as dd/MM/yy, or to unix, unix-millis or excel.")
                    : Unfit.value(text, "is not a date in the format " + format, "Correct the value or date-format.");
        }
    }

    private long counted(BigDecimal count) {
        return switch (format) {
            case DatePattern.UNIX -> count.longValue();
            case DatePattern.UNIX_MILLIS -> Math.floorDiv(count.longValue(), 1000);
            default ->
                EXCEL_ZERO
                        .atStartOfDay()
                        .plusSeconds(Math.round(count.doubleValue() * 86_400))
                        .atZone(zone)
                        .toEpochSecond();
        };
    }

    private long byPattern(String text, DateTimeFormatter pattern) {
        // No pattern that puts the year elsewhere can mean anything else by a date that starts with it.
        if (!format.matches("[yYu].*") && YEAR_FIRST.matcher(text).lookingAt()) {
            return bySight(text);
        }
        ParsePosition end = new ParsePosition(0);
        TemporalAccessor read = pattern.parse(text, end);
        LocalDate date = LocalDate.from(read);
        if (date.getYear() < FIRST_YEAR) {
            throw new DateTimeException("the year lacks its century");
        }
        ZoneId stated = Objects.requireNonNullElse(read.query(TemporalQueries.zone()), zone);
        if (end.getIndex() < text.length() && read.isSupported(ChronoField.HOUR_OF_DAY)) {
            throw new DateTimeException("more follows the time");
        }
        return read.isSupported(ChronoField.HOUR_OF_DAY)
                ? date.atTime(LocalTime.from(read)).atZone(stated).toEpochSecond()
                : at(date, text.substring(end.getIndex()), stated);
    }

    private long bySight(String text) {
        for (Pattern pattern : List.of(YEAR_FIRST, COMPACT)) {
            Matcher date = pattern.matcher(text);
            if (date.lookingAt()) {
                return at(
                        LocalDate.of(number(date, 1), number(date, 2), number(date, 3)),
                        text.substring(date.end()),
                        zone);
            }
        }
        if (SECONDS.matcher(text).matches()) {
            return Long.parseLong(text);
        } else if (MILLIS.matcher(text).matches()) {
            return Long.parseLong(text) / 1000;
        }
        Matcher numeric = YEAR_LAST.matcher(text);
        if (numeric.lookingAt()) {
            int first = number(numeric, 1);
            int second = number(numeric, 2);
            if (first != second && first <= 12 && second <= 12) {
                String mark = text.substring(numeric.end(1), numeric.end(1) + 1);
                throw Unfit.value(
                        text,
                        "may have the day or the month first",
                        "Set date-format: " + String.join(mark, "dd", "MM", "yyyy") + " or date-format: "
                                + String.join(mark, "MM", "dd", "yyyy") + ".");
            }
            return at(
                    LocalDate.of(number(numeric, 3), Math.min(first, second), Math.max(first, second)),
                    text.substring(numeric.end()),
                    zone);
        }
        for (Pattern pattern : NAMED) {
            Matcher date = pattern.matcher(text);
            if (date.lookingAt()) {
                return at(
                        LocalDate.of(
                                Integer.parseInt(date.group("year")),
                                month(date.group("month")),
                                Integer.parseInt(date.group("day"))),
                        text.substring(date.end()),
                        zone);
            }
        }
        throw new DateTimeException("no known spelling");
    }

    private static Month month(String name) {
        return Arrays.stream(Month.values())
                .filter(month -> month.name().startsWith(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(() -> new DateTimeException("no such month"));
    }

    private static long at(LocalDate date, String rest, ZoneId zone) {
        if (rest.isEmpty()) {
            return date.atStartOfDay(zone).toEpochSecond();
        }
        Matcher time = TIME.matcher(rest);
        if (!time.matches()) {
            throw new DateTimeException("no time follows the date");
        }
        int hour = number(time, 1);
        if (time.group(4) != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
                    + (time.group(4).equalsIgnoreCase("PM") ? 12 : 0);
        }
        return date.atTime(hour, number(time, 2), time.group(3) == null ? 0 : number(time, 3))
                .atZone(time.group(5) == null ? zone : ZoneId.of(time.group(5).toUpperCase(Locale.ROOT)))
                .toEpochSecond();
    }

    private static int number(Matcher matcher, int group) {
        return Integer.parseInt(matcher.group(group));
    }
}
