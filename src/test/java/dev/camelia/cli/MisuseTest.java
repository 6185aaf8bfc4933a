package dev.camelia.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.app.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a newcomer types first. */
class MisuseTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            help                        | 0 | Commands:
            help queue clear            | 0 | Usage: camelia queue clear
            version                     | 0 | camelia
            synk                        | 2 | there is no command "synk"
            queue                       | 2 | needs one of: list, process, clear
            queue lst                   | 2 | there is no command "lst"
            --config a.yml status       | 2 | --config goes after the command's name
            approve                     | 2 | camelia status lists the pipelines
            approve a b                 | 2 | "b" is one word too many
            sync --dryrun               | 2 | --dry-run
            sync --timeout soon         | 2 | "soon" is not a duration such as 30s
            preview a --out b --as-of 1 | 2 | "1" is not a moment such as
            demo --port abc             | 2 | "abc" is not a whole number
            local --port 99999          | 2 | --port
            status --config .           | 2 | . cannot be read: Is a directory
            """)
    void theAnswerSaysWhatToType(String typed, int exit, String answer) {
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        assertThat(Main.run(Map.of(), Clock.systemUTC(), java.io.Reader.nullReader(), out, out, typed.split(" ")))
                .isEqualTo(exit);
        assertThat(text.toString()).contains(answer).doesNotContain("Exception", "Unmatched");
    }
}
