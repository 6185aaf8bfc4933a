package dev.camelia.console;

import dev.camelia.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** How the templates write numbers and times. */
public record Formats(Supplier<Instant> clock) {
    /** Read as the page is written, or a run that began while it was being put together would lie in the future. */
    public Instant now() {
        return clock.get();
    }

    public String number(long number) {
        return Text.number(number);
    }

    public String count(long number, String noun) {
        return Text.count(number, noun);
    }

    public String duration(Duration duration) {
        return wording(duration);
    }

    static String wording(Duration duration) {
        return duration.toMillis() < 1000
                ? duration.toMillis() + " ms"
                : Text.duration(duration).replaceFirst(" 0 (s|min)$", "");
    }

    /** {@code 5 min ago}, or {@code in 2 h}. */
    public String relative(Instant moment) {
        Instant now = now();
        long seconds = Math.abs(Duration.between(moment, now).toSeconds());
        String span = seconds < 60
                ? seconds + " s"
                : seconds < 3600
                        ? seconds / 60 + " min"
                        : seconds < 172_800 ? seconds / 3600 + " h" : seconds / 86_400 + " days";
        return seconds == 0 ? "just now" : moment.isAfter(now) ? "in " + span : span + " ago";
    }

    public String exact(Instant moment) {
        return moment.truncatedTo(java.time.temporal.ChronoUnit.SECONDS)
                .toString()
                .replace("T", " ")
                .replace("Z", " UTC");
    }

    public String brief(String text) {
        return Text.shorten(text, 120);
    }

    /** A message in pieces, of which every second stood in backticks. */
    public List<String> pieces(String message) {
        return List.of(message.split("`", -1));
    }

    /** A cause at the start of a line. One that begins with a name keeps that name's spelling. */
    public String opening(String cause) {
        return cause.matches("(?s)(the|a|an|no|record|row|line) .*") ? sentence(cause) : cause;
    }

    public String sentence(Object words) {
        return org.springframework.util.StringUtils.capitalize(words.toString());
    }
}
