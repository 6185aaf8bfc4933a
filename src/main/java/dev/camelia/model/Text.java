package dev.camelia.model;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Wording that reports share. */
public final class Text {
    private Text() {}

    public static String number(long n) {
        return String.format(Locale.ROOT, "%,d", n);
    }

    /** {@code 1 record}, {@code 2,356 records}. */
    public static String count(long n, String noun) {
        return number(n) + " " + noun + (n == 1 ? "" : "s");
    }

    /** Users' text for a message: in quotes, on one line and not too long. */
    public static String quote(String text) {
        return '"' + shorten(text, 80) + '"';
    }

    public static String shorten(String text, int characters) {
        String line = text.codePoints()
                .limit(characters)
                .map(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE ? ' ' : c)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
        return line.length() < text.length() ? line + "..." : line;
    }

    /** The first few of many: {@code a, b, c, d, e and 12 more}. */
    public static String some(List<String> examples, long total) {
        List<String> shown =
                examples.stream().limit(5).map(example -> shorten(example, 80)).toList();
        return String.join(", ", shown)
                + (total > shown.size() ? " and " + number(total - shown.size()) + " more" : "");
    }

    public static String duration(Duration duration) {
        long seconds = duration.toSeconds();
        if (seconds < 60) {
            return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0);
        }
        if (seconds < 3600) {
            return seconds / 60 + " min " + seconds % 60 + " s";
        }
        return seconds < 172_800 ? seconds / 3600 + " h " + seconds % 3600 / 60 + " min" : seconds / 86_400 + " days";
    }
}
