package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.camelia.model.Problem;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.lifecycle.AroundTryHook;
import net.jqwik.api.lifecycle.TryExecutionResult;
import net.jqwik.api.lifecycle.TryExecutor;
import net.jqwik.api.lifecycle.TryLifecycleContext;

/** Damages sound inputs, and judges what is said of them. Damaged text has one character for each byte. */
public final class Fuzz {
    private static final Pattern WORD = Pattern.compile("[\\w.:+-]+");
    private static final Pattern UNFORESEEN =
            Pattern.compile("\\b(java|com|org|net|dev)\\.[a-z]+\\.[\\w.$]*(Exception|Error)");
    private static final List<String> AWKWARD = List.of(
            "",
            " ",
            "\n",
            "\r",
            "\t",
            "\0",
            "\"",
            "'",
            "\\",
            ",",
            ";",
            ":",
            "{",
            "}",
            "[",
            "]",
            "<",
            ">",
            "&",
            "/",
            "*",
            "%",
            "(",
            "null",
            "true",
            "{}",
            "[]",
            "0",
            "-1",
            "0.0",
            ".",
            "2147483648",
            "9223372036854775807",
            "99999999999999999999",
            "1e999999999",
            "1e-999999999",
            "1e99999999999",
            "NaN",
            "\\ud800",
            "\\u0000",
            "&#0;",
            "&#xD800;",
            "\u00ff",
            "\u00c3",
            "\u00ff\u00fe",
            "\u00ef\u00bb\u00bf",
            "\u00ed\u00a0\u0080",
            "\u00f0\u009f\u0098\u0080",
            "0000-00-00",
            "+999999999-12-31T23:59:59Z",
            "-999999999-01-01T00:00:00Z",
            "x".repeat(1100),
            "9".repeat(1100));

    private Fuzz() {}

    private enum Kind {
        INSERT,
        REPLACE_WORD,
        SWAP_WORD,
        DELETE,
        COPY,
        REPEAT,
        FLIP,
        CUT
    }

    private record Damage(Kind kind, int position, int other, String text) {
        String applyTo(String sound) {
            int from = position % (sound.length() + 1);
            int to = Math.min(sound.length(), from + 1 + other % 40);
            List<java.util.regex.MatchResult> words =
                    WORD.matcher(sound).results().toList();
            if (from == to || words.isEmpty()) {
                return sound + text;
            }
            var word = words.get(position % words.size());
            StringBuilder damaged = new StringBuilder(sound);
            return switch (kind) {
                case INSERT -> damaged.insert(from, text).toString();
                case REPLACE_WORD ->
                    damaged.replace(word.start(), word.end(), text).toString();
                case SWAP_WORD ->
                    damaged.replace(
                                    word.start(),
                                    word.end(),
                                    words.get(other % words.size()).group())
                            .toString();
                case DELETE -> damaged.delete(from, to).toString();
                case COPY ->
                    damaged.insert(other % sound.length(), sound, from, to).toString();
                case REPEAT ->
                    damaged.insert(
                                    from,
                                    sound.substring(from, Math.min(to, from + 1 + other % 8))
                                            .repeat(5000))
                            .toString();
                case FLIP ->
                    damaged.replace(from, from + 1, Character.toString(sound.charAt(from) ^ (1 << (other % 8))))
                            .toString();
                case CUT -> sound.substring(0, from);
            };
        }
    }

    /** @param words what else means something in this format */
    public static Arbitrary<String> damaged(String sound, String... words) {
        Arbitrary<Integer> anywhere = Arbitraries.randomValue(random -> random.nextInt(Integer.MAX_VALUE));
        Arbitrary<Kind> kinds =
                Arbitraries.oneOf(Arbitraries.of(Kind.class), Arbitraries.of(Kind.REPLACE_WORD, Kind.SWAP_WORD));
        Arbitrary<String> texts =
                Arbitraries.of(Stream.concat(AWKWARD.stream(), Stream.of(words)).toList());
        return Combinators.combine(kinds, anywhere, anywhere, texts)
                .as(Damage::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3)
                .withoutEdgeCases()
                .map(damages -> {
                    String text = sound;
                    for (Damage damage : damages) {
                        text = damage.applyTo(text);
                    }
                    return text;
                });
    }

    public static byte[] bytes(String damaged) {
        return damaged.getBytes(ISO_8859_1);
    }

    public static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    /** A problem is clear if it was foreseen, is short, has a remedy and names one of these places. */
    public static void assertClear(Problem problem, String... places) {
        assertThat(problem.cause())
                .doesNotContainPattern(UNFORESEEN)
                .hasSizeLessThan(20_000)
                .containsAnyOf(places);
        assertThat(problem.remedy()).as("the remedy for: %s", problem.cause()).isNotBlank();
    }

    public static final class TimeLimit implements AroundTryHook {
        @Override
        public TryExecutionResult aroundTry(TryLifecycleContext context, TryExecutor attempt, List<Object> inputs) {
            try {
                return assertTimeoutPreemptively(Duration.ofMinutes(1), () -> attempt.execute(inputs));
            } catch (AssertionError | OutOfMemoryError e) {
                return TryExecutionResult.falsified(e);
            }
        }
    }
}
