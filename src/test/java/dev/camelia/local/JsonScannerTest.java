package dev.camelia.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.JsonScanner;
import dev.camelia.local.http.Trees;
import dev.camelia.local.store.RecordDigest;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonScannerTest {
    @Test
    void acceptsWhatJacksonAccepts() {
        byte[] sound = """
                {"name": "A long name, with \\"quotes\\" and \\u00e9 é € 😀", "n": [0, -1.50, 2e+3, true, false, null, {}, []],
                 "o": {"": "x"}}""".getBytes(UTF_8);
        byte[] others = "{}[]\",:\\ \n0123-+.eEu/tx\u0001".getBytes(UTF_8);
        Random random = new Random(1);
        int accepted = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] json = Arrays.copyOf(sound, i % 10 == 0 ? 3 + random.nextInt(sound.length) : sound.length);
            json[1 + random.nextInt(json.length - 1)] = others[random.nextInt(others.length)];
            Throwable refusal = catchThrowable(() -> {
                JsonScanner scanner = new JsonScanner(json);
                scanner.skip();
                scanner.end();
            });
            if (catchThrowable(() -> Trees.parse(json)) == null) {
                assertThat(refusal).as(new String(json, UTF_8)).isNull();
                accepted++;
            } else {
                assertThat(refusal).as(new String(json, UTF_8)).isInstanceOf(ApiError.class);
            }
        }
        assertThat(accepted).isBetween(2_000, 18_000);
    }

    @Test
    void aDigestKnowsContentAndNotSpelling() {
        assertThat(digest("{'a':[1.50,100,0,-0.02,12345678901234567890],'é':'\\n€'}"))
                .isEqualTo(digest(
                        "{ '\\u00e9': '\\u000a\\u20ac', 'a': [15e-1, 1E2, -0.0, -2e-2, 1234567890123456789e1] }"));
        assertThat(Stream.of(
                                "1", "10", "0.1", "-1", "'1'", "true", "'true'", "null", "[]", "{}", "[1,2]", "[2,1]",
                                "1e30")
                        .map(value -> digest("{'a':" + value + "}")))
                .doesNotHaveDuplicates();
    }

    private static long digest(String json) {
        return RecordDigest.of(json.replace('\'', '"').getBytes(UTF_8));
    }
}
