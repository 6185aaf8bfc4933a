package dev.camelia.shape;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.Json;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SplitterTest {
    @Test
    void cutsBetweenWords() {
        assertThat(Splitter.split(" one two three  four ", 9)).containsExactly("one two", "three", "four");
        assertThat(Splitter.head("one two three", 11)).isEqualTo("one two");
        assertThat(Splitter.split("  ", 9)).isEmpty();
    }

    @Test
    void keepsAnAccentWithItsLetter() {
        assertThat(Splitter.split("abcde\u0301f", 6)).containsExactly("abcd", "e\u0301f");
    }

    @Test
    void everyPieceFitsAndNothingIsLostInAnyScript() {
        List<String> alphabet = List.of("a", "é", "語", "😀", "e\u0301", "\"", "\\", "\n", "\u0001", " ", "ก\u0e34");
        Random random = new Random(7);
        for (int round = 0; round < 2000; round++) {
            String text = random.ints(random.nextInt(200), 0, 1 + random.nextInt(alphabet.size()))
                    .mapToObj(alphabet::get)
                    .collect(Collectors.joining());
            int limit = Splitter.MIN_BYTES + random.nextInt(60);

            List<String> pieces = Splitter.split(text, limit);

            assertThat(pieces).allSatisfy(piece -> {
                assertThat(Json.bytes(TextNode.valueOf(piece)).length - 2).isBetween(1, limit);
                assertThat(UTF_8.newEncoder().canEncode(piece)).isTrue();
            });
            assertThat(String.join("", pieces).replaceAll("\\s", "")).isEqualTo(text.replaceAll("\\s", ""));
        }
    }
}
