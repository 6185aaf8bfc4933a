package dev.camelia.source.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.inbox.Unpacked;
import dev.camelia.model.Report;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadFeedTest extends FeedFixture {
    @Test
    void holdsOnlyTheRowThatIsNotUtf8UntilTheEncodingIsSet() throws IOException {
        feed("");
        byte[] latin = table(1000).replace("Part 51,", "Crème,").getBytes(ISO_8859_1);
        drop("full/a.csv", latin);
        assertThat(live()).hasSize(999).doesNotContainKey("P-51");
        assertThat(rig.held()).singleElement().asString().contains("a.csv line 52 (P-51)", "not UTF-8", "set encoding");

        feed("encoding: windows-1252");
        rig.sync();
        assertThat(live().get("P-51").path("name").asText()).isEqualTo("Crème");
        assertThat(rig.held()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "csv | sku,name/A,%s/B,%s/",
                "ndjson | {'sku':'A','name':'%s'}/{'sku':'B','name':'%s'}/",
                "json | [{'sku':'A','name':'%s'},{'sku':'B','name':'%s'}]",
                "xml | <all><p sku='A' name='%s'\\><p sku='B' name='%s'\\><\\all>"
            })
    void aHeldRowIsNoDeletion(String extension, String template) throws IOException {
        String file = quoted(template).replace('/', '\n').replace('\\', '/');
        feed("");
        drop("full/a." + extension, file.formatted("old", "old"));
        drop("full/a." + extension, file.formatted("thé", "new").getBytes(ISO_8859_1));
        assertLive("{'objectID':'A','sku':'A','name':'old'}", "{'objectID':'B','sku':'B','name':'new'}");
        assertThat(rig.held()).singleElement().asString().contains("(A) has bytes that are not UTF-8");

        drop("changes/1.csv", "sku,name\nA,thé\n");
        assertThat(live().get("A").path("name").asText()).isEqualTo("thé");
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void aRowWithoutAnIdHoldsTheSnapshotsRemovals() throws IOException {
        feed("");
        drop("full/a.csv", table(10));
        drop("full/b.csv", table(10).replace("P-3,", ",").replace("Part 4,10", "Part 4,11"));
        assertThat(live()).hasSize(10);
        assertThat(algolia.operations()).isEqualTo(1);
        assertThat(String.join("\n", rig.held()))
                .contains("b.csv line 4 has no text or number in \"sku\"", "would remove 1 (P-3)");

        drop("full/c.csv", table(9));
        assertThat(live()).hasSize(9);
        assertThat(rig.held()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"full/b.csv", "changes/1.csv"})
    void aGroupNeverGoesOutWithARowMissing(String file) throws IOException {
        feed("group: sizes");
        drop("full/a.csv", "sku,size,price\nA,S,1\nA,M,2\n");
        drop(file, "sku,size,price\nA,S,3\nA,M\nstray\n");
        assertThat(algolia.operations()).isZero();
        assertThat(rig.held()).anyMatch(held -> held.contains("line 3 (A) has 2 cells"));

        drop(file, "sku,size,price\nA,S,3\nA,M,4\n");
        assertThat(live().get("A").path("sizes").findValuesAsText("price")).containsExactly("3", "4");
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void aBadRowInAMergingDeltaLosesNoField() throws IOException {
        feed("merge: true");
        drop("full/a.csv", table(1));
        drop("changes/1.csv", "sku,name\nP-1,thé\n".getBytes(ISO_8859_1));
        drop("changes/2.csv", "sku,price\nP-1,11\n");
        assertLive("{'objectID':'P-1','sku':'P-1','name':'Part 1','price':'11'}");
        assertThat(rig.held()).singleElement().asString().contains("1.csv line 2");
    }

    @Test
    void reportsARepeatedIdAndHoldsItIfTheRowsDiffer() throws IOException {
        feed("");
        drop("full/a.csv", table(2));
        Report report = drop("full/b.csv", table(2) + "P-1,Part 1,10\nP-2,Part 2,99\n");
        assertThat(report.notes()).anyMatch(note -> note.contains("b.csv: the id \"P-1\" is repeated on lines 2, 4"));
        assertThat(rig.held())
                .singleElement()
                .asString()
                .contains("\"P-2\" is repeated on lines 3, 5", "different content");
        assertThat(algolia.operations()).isZero();
    }

    static Stream<Arguments> untrustworthyFiles() throws IOException {
        String changed = table(100).replace(",10", ",11");
        byte[] gzip = gzip(changed);
        byte[] zip = zip("a.csv", changed);
        byte[] damaged = zip.clone();
        damaged[zip.length / 2] ^= 4;
        String padding = "sku,name,price\n" + " ".repeat(40 << 20);
        return Stream.of(
                file("b.csv", changed.substring(0, changed.length() - 8), "cut short"),
                file("b.ndjson", "{'sku':'P-1'}\n{'sku':'P-2','na", "cut short"),
                file("b.json", "[{'sku':'P-1'},", "cut short"),
                file("b.xml", "<all><p sku='P-1'/>", "cut short"),
                Arguments.of("b.csv.gz", Arrays.copyOf(gzip, gzip.length - 6), "cut short"),
                Arguments.of("b.zip", Arrays.copyOf(zip, zip.length - 30), "cut short"),
                Arguments.of("b.zip", damaged, "damaged"),
                file("b.csv", "", "keeps 0 of the 100"),
                file("b.csv", "sku,name,price\n", "keeps 0 of the 100"),
                file("b.csv", "code,name\nP-1,a\n", "has no field \"sku\""),
                file("b.xml", "<html><body>Bad gateway</body></html>", "is a web page"),
                Arguments.of("b.xlsx", zip("xl/workbook.xml", "<w/>"), "Save it as CSV"),
                Arguments.of("b.csv.gz", gzip(padding), "more than 500 times its size"),
                Arguments.of("b.zip", zip("a.csv", padding), "more than 500 times its size"),
                Arguments.of("b.zip", zip("inner.zip", "PK", "README.txt", "Hello"), "has no CSV, JSON or XML file"),
                Arguments.of("b.zip", zip("a.csv", changed, "../../b.csv", changed), "path leaves the archive"),
                Arguments.of("b.zip", zip("..\\b.csv", changed), "path leaves the archive"),
                Arguments.of("b.zip", zip("/b.csv", changed), "path leaves the archive"),
                Arguments.of(
                        "b.zip",
                        zip(IntStream.rangeClosed(0, Unpacked.MAX_ENTRIES)
                                .boxed()
                                .flatMap(n -> Stream.of(n + ".csv", ""))
                                .toArray(String[]::new)),
                        "more than 200,000 entries"),
                file(
                        "b.xml",
                        "<!DOCTYPE a [<!ENTITY x 'x'><!ENTITY y '&x;&x;&x;'>]><a><p sku='&y;'/></a>",
                        "declares XML entities"),
                file("b.xml", "<a><p sku='P-1'>" + "<n>".repeat(50_000), "nested more than 100 levels"),
                file("b.json", "[{'sku':'P-1','a':" + "[".repeat(50_000), "nested more than 100 levels"),
                file(
                        "b.csv",
                        "sku,name,price\n" + ("P-1," + "x".repeat(10_000) + ",1\n").repeat(2000),
                        "2,000 rows with the id \"P-1\""));
    }

    private static Arguments file(String name, String content, String cause) {
        return Arguments.of(name, quoted(content).getBytes(UTF_8), cause);
    }

    @ParameterizedTest(name = "{0}: {2}")
    @MethodSource("untrustworthyFiles")
    void aFileThatCannotBeTrustedChangesNothingUntilAGoodOneComes(String name, byte[] content, String cause)
            throws IOException {
        feed("");
        drop("full/a.csv", table(100));
        drop("full/" + name, content);
        assertThat(algolia.operations()).isZero();
        assertThat(rig.held()).singleElement().asString().contains(name, cause);

        drop("full/c.csv", table(101));
        assertThat(algolia.operations()).isEqualTo(1);
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void readsNoOtherFileThatXmlPointsTo() throws IOException {
        feed("");
        URI names = shop.write("names.dtd", "<!ENTITY name 'private'>").toUri();
        drop("full/a.xml", "<!DOCTYPE all SYSTEM '" + names + "'><all><p sku='A'><name>&name;</name></p></all>");
        assertThat(live()).isEmpty();
        assertThat(rig.held())
                .singleElement()
                .asString()
                .contains("a.xml line 1 is not valid XML")
                .doesNotContain("private");

        drop("full/a.xml", "<!DOCTYPE all SYSTEM '" + names + "'><all><p sku='A'/></all>");
        assertLive("{'objectID':'A','sku':'A'}");
    }

    @Test
    void ignoresWhatMacsEditorsAndUploadersLeaveBehind() throws IOException {
        feed("");
        put(
                "full/a.zip",
                zip(
                        "./a.csv",
                        table(2),
                        "__MACOSX/._a.csv",
                        "\0\5",
                        "._a.csv",
                        "\0\5",
                        ".DS_Store",
                        "\0",
                        "README.txt",
                        "Hello",
                        "logo.png",
                        "\0"));
        for (String name : List.of(
                "._a.csv",
                ".DS_Store",
                "~$a.csv",
                ".~lock.a.csv#",
                ".a.csv.swp",
                "a.csv~",
                "b.csv.part",
                "b.csv.filepart",
                "b.csv.crdownload",
                "b.tmp",
                "b.tmp.csv",
                "Thumbs.db",
                "README.md",
                "README.txt")) {
            put("full/" + name, "sku\nwrong\n".getBytes(UTF_8));
            put("changes/" + name, "sku\nwrong\n".getBytes(UTF_8));
        }
        rig.sync();
        assertThat(live()).containsOnlyKeys("P-1", "P-2");
        assertThat(rig.held()).isEmpty();
    }
}
