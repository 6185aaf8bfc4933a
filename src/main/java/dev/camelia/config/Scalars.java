package dev.camelia.config;

import dev.camelia.model.Place;
import dev.camelia.model.Remote;
import dev.camelia.model.Schedule;
import dev.camelia.model.Secret;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.quartz.CronExpression;

/** The types that one YAML value can be read as. */
final class Scalars {
    /**
     * @param schemaType its type in a JSON Schema
     * @param expected how to write it, for messages
     * @param parser takes the text and the configuration file, and throws if the text does not fit
     */
    record Kind(String schemaType, String expected, BiFunction<String, Path, Object> parser) {}

    private static final Pattern URL = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+://.*");
    static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d)");
    private static final Map<Class<?>, Kind> KINDS = new HashMap<>();

    static {
        add("string", "text", text -> text, String.class);
        add("string", "text", Secret::new, Secret.class);
        add("string", "one character", Scalars::character, char.class, Character.class);
        add("integer", "a whole number", text -> Integer.valueOf(text.replace("_", "")), int.class, Integer.class);
        add("integer", "a whole number", text -> Long.valueOf(text.replace("_", "")), long.class, Long.class);
        add("number", "a number such as 0.25", text -> new BigDecimal(text).doubleValue(), double.class, Double.class);
        add("number", "a number such as 0.25", BigDecimal::new, BigDecimal.class);
        add("boolean", "true or false", Scalars::truth, boolean.class, Boolean.class);
        add("string", "a duration such as 250ms, 2s, 5m, 1h or 7d", Scalars::duration, Duration.class);
        add(
                "string",
                "an interval such as 30s, or a Quartz cron, seconds first, such as \"0 0 3 * * ?\"",
                Scalars::schedule,
                Schedule.class);
        add("string", "a URL such as https://example.com", Scalars::uri, URI.class);
        add("string", "a time zone such as Europe/Paris or UTC", ZoneId::of, ZoneId.class);
        add(
                "string",
                "an instant such as 2027-01-31T08:00:00Z",
                text -> OffsetDateTime.parse(text).toInstant(),
                Instant.class);
        add("string", "an encoding such as UTF-8 or windows-1252", Charset::forName, Charset.class);
        add("string", "a regular expression", Pattern::compile, Pattern.class);
        KINDS.put(Path.class, new Kind("string", "a path", Scalars::path));
        KINDS.put(
                Place.class,
                new Kind(
                        "string",
                        "a path or a URL",
                        (text, file) -> isUrl(text) ? Remote.kindOf(text) : Place.of(path(text, file))));
    }

    private Scalars() {}

    private static void add(String schemaType, String expected, Function<String, Object> parser, Class<?>... types) {
        for (Class<?> type : types) {
            KINDS.put(type, new Kind(schemaType, expected, (text, file) -> parser.apply(text)));
        }
    }

    static Optional<Kind> of(Class<?> type) {
        if (type.isEnum()) {
            Map<String, Object> constants = constants(type);
            return Optional.of(new Kind(
                    "string",
                    "one of: " + String.join(", ", constants.keySet()),
                    (text, file) ->
                            Optional.ofNullable(constants.get(kebab(text))).orElseThrow()));
        }
        return Optional.ofNullable(KINDS.get(type));
    }

    /** An enum's constants by the names that users type. */
    static Map<String, Object> constants(Class<?> type) {
        Map<String, Object> constants = new LinkedHashMap<>();
        for (Object constant : type.getEnumConstants()) {
            constants.put(kebab(((Enum<?>) constant).name()), constant);
        }
        return constants;
    }

    private static String kebab(String constant) {
        return constant.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static boolean isUrl(String text) {
        return URL.matcher(text).matches();
    }

    static Path path(String text, Path file) {
        require(!text.isBlank());
        return text.startsWith("~/")
                ? Path.of(System.getProperty("user.home"), text.substring(2)).normalize()
                : file.resolveSibling(text).normalize();
    }

    private static char character(String text) {
        if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
            return '\t';
        }
        require(text.matches("[^\"\r\n]") && text.length() == 1);
        return text.charAt(0);
    }

    private static boolean truth(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        boolean yes = Set.of("true", "yes", "on").contains(word);
        require(yes || Set.of("false", "no", "off").contains(word));
        return yes;
    }

    private static Duration duration(String text) {
        Matcher parts = DURATION.matcher(text.equals("0") ? "0s" : text);
        require(parts.matches());
        ChronoUnit unit = switch (parts.group(2)) {
            case "ms" -> ChronoUnit.MILLIS;
            case "s" -> ChronoUnit.SECONDS;
            case "m" -> ChronoUnit.MINUTES;
            case "h" -> ChronoUnit.HOURS;
            default -> ChronoUnit.DAYS;
        };
        return Duration.of(Long.parseLong(parts.group(1)), unit);
    }

    private static Schedule schedule(String text) {
        if (DURATION.matcher(text).matches()) {
            Duration interval = duration(text);
            require(!interval.isZero());
            return new Schedule.Every(interval);
        }
        try {
            CronExpression.validateExpression(text);
            return new Schedule.Cron(text);
        } catch (ParseException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static URI uri(String text) {
        require(isUrl(text) || text.startsWith("jdbc:"));
        return URI.create(text);
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException();
        }
    }
}
