package dev.camelia.shape;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KontentTextTest {
    static Stream<List<String>> texts() {
        return Stream.of(
                List.of("Press {@icon-save@} to keep it", "Press to keep it"),
                List.of("{@icon-a@}Tip{@icon-b-\nc@}", "Tip"),
                List.of("Open {~Project settings~}.", "Open Project settings."),
                List.of("a{~}b~}", "a}b"),
                List.of("a &lt;b&gt; &amp; c", "a <b> & c"),
                List.of("&quot;x&quot; &#39; {@note@}", "&quot;x&quot; &#39; {@note@}"),
                List.of("{@icon-open text", "{@icon-open text"),
                List.of("one\ntwo", "one\ntwo"),
                List.of("one\n\ttwo", "one two"),
                List.of("one\\ntwo", "one two"),
                List.of("\u00a0a\u00a0\u00a0b\u00a0c\ufeff", "a b\u00a0c"),
                List.of("\u001fa\u0085\u0085b", "\u001fa\u0085\u0085b"),
                List.of("&amp;lt;p&amp;gt;", "<p>"),
                List.of("&amp;amp;", "&amp;"),
                List.of("a &nbsp;b", "a  b"),
                List.of("C:\\new", "C: ew"),
                List.of("x {@icon-a+b@} y", "x y"),
                List.of("x {@icon-(@} y", "x y"));
    }

    @ParameterizedTest
    @MethodSource("texts")
    void givesWhatIndexSyncGave(List<String> pair) {
        assertThat(KontentText.sanitize(pair.get(0))).isEqualTo(pair.get(1));
    }
}
