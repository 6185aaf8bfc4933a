package dev.camelia.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadInput;
import dev.camelia.model.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvRowsTest {
    private static final String CLEAN = "sku,name,price\nA,Crème,1.50\nB,\"Tea, green\",2\n";
    private static final List<String> RECORDS =
            List.of("{'sku':'A','name':'Crème','price':'1.50'}", "{'sku':'B','name':'Tea, green','price':'2'}");

    private static Layout table(Optional<Character> separator, Optional<Integer> header, String... columns) {
        return new Layout(Optional.of("sku"), Optional.empty(), Optional.empty(), separator, header, List.of(columns));
    }

    static Stream<String> savedForms() {
        return Stream.of(
                CLEAN,
                CLEAN.strip(),
                "\uFEFF" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "\n\n,,\n"),
                CLEAN.replace("\n", ",,\n"),
                CLEAN.replace("sku", " SKU "),
                CLEAN.replace("price\n", "price,\n"),
                "Spring catalog\n\n" + CLEAN,
                "Exported,2026-03-01,\n,,\n" + CLEAN,
                "sku\n" + CLEAN,
                CLEAN + "Total,,3.50\n",
                "sep=;\nsku;name;price\nA;Crème;1.50\nB;Tea, green;2\n",
                "sku\tname\tprice\nA\tCrème\t1.50\nB\tTea, green\t2\n",
                "sku|name|price\nA|Crème|1.50\nB|Tea, green|2\n",
                "sku, name, price\nA, Crème, 1.50\nB, \"Tea, green\", 2\n",
                CLEAN.replace("B,", "\uFEFFsku,name,price\nB,"));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void readsATableTheSameHoweverItWasSaved(String content) throws IOException {
        Reads reads = Reads.of("p.csv", content);
        assertThat(reads.json()).isEqualTo(RECORDS);
        assertThat(reads.bad).isEmpty();
        assertThat(reads.openEnded).isTrue();
    }

    @Test
    void readsExcelsUnicodeText() throws IOException {
        assertThat(Reads.of("p.txt", ("\uFEFF" + CLEAN).getBytes(Charset.forName("UTF-16LE")), Layout.withId("sku"))
                        .json())
                .isEqualTo(RECORDS);
    }

    @Test
    void spellsColumnsAsTheSettingsDo() throws IOException {
        byte[] shouted = CLEAN.replace("sku,name,price", "SKU,NAME,Price").getBytes(UTF_8);
        assertThat(Reads.of("p.csv", shouted, table(Optional.empty(), Optional.empty(), "name", "price"))
                        .json())
                .isEqualTo(RECORDS);
    }

    @Test
    void takesAGivenSeparatorAndNoHeader() throws IOException {
        byte[] bare = "A~Crème~1.50\nB~Tea, green~2\n".getBytes(UTF_8);
        assertThat(Reads.of("p.csv", bare, table(Optional.of('~'), Optional.of(0), "sku", "name", "price"))
                        .json())
                .isEqualTo(RECORDS);
    }

    @Test
    void takesAGivenHeaderLine() throws IOException {
        byte[] twice = ("sku,Artikel,Preis\n" + CLEAN).getBytes(UTF_8);
        assertThat(Reads.of("p.csv", twice, table(Optional.empty(), Optional.of(2)))
                        .json())
                .isEqualTo(RECORDS);
    }

    @Test
    void keepsTheRowsThatAStrayQuoteWouldSwallow() throws IOException {
        Reads reads = Reads.of("p.csv", "sku,name\nA,\"5 inch\nB,b\nC,\"c\nc\"\nD,\"open\nE,7\" tyre x\n");
        assertThat(reads.ids()).containsExactly("B", "C", "E");
        assertThat(reads.rows).extracting(Row::line).containsExactly(3, 4, 7);
        assertThat(reads.causes())
                .containsExactly(
                        "p.csv line 2 (A) has a quote that is not closed where its cell ends",
                        "p.csv line 6 (D) has a quote that is not closed where its cell ends");
    }

    @Test
    void holdsRowsWhoseCellsHaveShifted() throws IOException {
        Reads reads = Reads.of("p.csv", "sku,name,note\nA,Tea, green,\nB,b,\nC,c\n,d,\nE,e,\n");
        assertThat(reads.ids()).containsExactly("B", "E");
        assertThat(reads.causes())
                .containsExactly(
                        "p.csv line 2 (A) has 4 cells where the header has 3",
                        "p.csv line 4 (C) has 2 cells where the header has 3",
                        "p.csv line 5 has no text or number in \"sku\"");
        assertThat(reads.bad).extracting(BadRow::certain).containsExactly(true, false, false);
    }

    @Test
    void passesOverARowThatIsTooLong() throws IOException {
        Reads reads = Reads.of("p.csv", "sku,name\nA," + "x".repeat(3 * Row.MAX_BYTES) + "\nB,b\n");
        assertThat(reads.ids()).containsExactly("B");
        assertThat(reads.causes()).containsExactly("p.csv line 2 (A) is longer than 4 MB");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "sku,name,price/A,a,1/B,b | ends in the middle of the row on line 3",
                "sku,name/A,a/B,\"half | ends in the middle of the row on line 3",
                "code,name/A,a/ | has no field \"sku\"; it has code, name",
                "sku,name,name/A,a,b/ | line 1 has two columns named \"name\"",
                "<!DOCTYPE html><html>503</html> | is a web page"
            })
    void refusesTheWholeFile(String content, String cause) {
        assertThatThrownBy(() -> Reads.of("p.csv", content.replace('/', '\n')))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("p.csv " + cause);
    }

    @Test
    void readsBackWhateverACsvWriterWrote() throws IOException {
        Random random = new Random(7);
        String[] pieces = {"a", "é", "🚲", ",", ";", "\t", "|", "\"", "\n", " ", "x".repeat(3000)};
        for (int round = 0; round < 200; round++) {
            StringWriter text = new StringWriter();
            List<ObjectNode> written = new ArrayList<>();
            CSVFormat format = CSVFormat.DEFAULT
                    .builder()
                    .setDelimiter(",;\t|".charAt(round % 4))
                    .get();
            try (CSVPrinter out = new CSVPrinter(text, format)) {
                out.printRecord("name", "sku");
                for (int row = random.nextInt(30); row >= 0; row--) {
                    String name = random.ints(random.nextInt(8), 0, pieces.length)
                            .mapToObj(i -> pieces[i])
                            .collect(Collectors.joining());
                    out.printRecord(name, "P" + row);
                    written.add(Json.object().put("name", name).put("sku", "P" + row));
                }
            }
            assertThat(Reads.of("p.csv", text.toString()).rows)
                    .as("round " + round)
                    .extracting(Row::fields)
                    .isEqualTo(written);
        }
    }
}
