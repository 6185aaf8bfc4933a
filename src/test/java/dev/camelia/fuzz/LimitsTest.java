package dev.camelia.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.app.Sources;
import dev.camelia.config.ConfigFile;
import dev.camelia.config.Configuration;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Blobs;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each limit that the manual states for files: what is at it is indexed, and one more is held in words that name it. */
@Tag("capped")
@Timeout(180)
class LimitsTest {
    private static final int MB = 1 << 20;
    private static final String FEED = "source: {type: feed, snapshots: in}, drop: x";
    private static final String GROUPED = "source: {type: feed, snapshots: in, group: x}, drop: x";
    private static final String SFCC =
            "index-prefix: shop, source: {type: sfcc, full: in, site: Main, catalog: c, price-books: b, inventory-list: i, locales: en_US}";
    private static final String CATALOG =
            "<catalog xmlns='http://www.demandware.com/xml/impex/catalog/2006-10-31' catalog-id='c'>";
    private static final String PRODUCT = CATALOG + "<product product-id='p'>";

    private record Times(String text, int count) {}

    private interface Input {
        void write(Path folder, int size) throws IOException;
    }

    /** The sizes are in the limit's own unit, less what the file needs around them. */
    @SuppressWarnings("ImmutableEnumChecker")
    enum Limit {
        CSV_ROW(
                FEED,
                4 * MB - 100,
                4 * MB + 1,
                "longer than 4 MB",
                (in, n) -> write(in.resolve("a.csv"), "objectID,x\nA,", new Times("x", n), "\n")),
        NDJSON_ROW(
                FEED,
                4 * MB - 100,
                4 * MB + 1,
                "longer than 4 MB",
                (in, n) -> write(in.resolve("a.ndjson"), "{\"objectID\":1,\"x\":\"", new Times("x", n), "\"}\n")),
        ROW_OF_MANY_VALUES(
                FEED,
                (4 * MB - 100) / 3,
                4 * MB / 3 + 1,
                "longer than 4 MB",
                (in, n) -> write(in.resolve("a.json"), "[{\"objectID\":1,\"x\":[", new Times("{},", n), "1]}]")),
        XML_ROW(
                FEED,
                4 * MB - 100,
                4 * MB + 1,
                "longer than 4 MB",
                (in, n) -> write(
                        in.resolve("a.xml"),
                        "<a><item><objectID>A</objectID><x>",
                        new Times("x", n),
                        "</x></item></a>")),
        GROUP(
                GROUPED,
                400,
                420,
                "4 MB",
                (in, n) -> write(in.resolve("a.csv"), "objectID,y\n", new Times("A," + "y".repeat(10_000) + "\n", n))),
        ID(
                FEED,
                1024,
                1025,
                "1,024 bytes",
                (in, n) -> write(in.resolve("a.csv"), "objectID,x\n", new Times("A", n), ",1\n")),
        NESTING(
                FEED,
                99,
                100,
                "100 levels",
                (in, n) -> write(
                        in.resolve("a.ndjson"), "{\"objectID\":1,\"y\":", new Times("[", n), new Times("]", n), "}\n")),
        XML_NESTING(
                FEED,
                98,
                101,
                "100 levels",
                (in, n) -> write(
                        in.resolve("a.xml"),
                        "<a><item><objectID>A</objectID>",
                        new Times("<y>", n),
                        "1",
                        new Times("</y>", n),
                        "</item></a>")),
        UNPACKED_SIZE(
                FEED,
                32 * MB - 16,
                32 * MB - 15,
                "500 times",
                (in, n) -> write(in.resolve("a.json.gz"), "[{\"objectID\":1}", new Times(" ", n), "]")),
        ZIP_ENTRIES(FEED, 200_000, 200_001, "200,000 entries", LimitsTest::zip),
        SIDE_ROWS(FEED + ", join: {side: {file: in/side, key: k, list: x}}", 400, 420, "4 MB", (in, n) -> {
            write(in.resolve("a.csv"), "objectID,y\nA,1\n");
            write(in.resolve("side/a.csv"), "k,y\n", new Times("A," + "y".repeat(10_000) + "\n", n));
        }),
        BLOB("source: {type: kontent, blobs: in}", 10_000_000, 10_000_001, "10,000,000", (in, n) -> {
            String blob = Blobs.update("a", "text");
            write(in.resolve("a.json"), blob, new Times(" ", n - blob.length()));
        }),
        TRANSFORM(
                FEED + ", transform: 'range(.x) | {objectID: .}'",
                10_000,
                10_001,
                "10,000 results",
                (in, n) -> write(in.resolve("a.json"), "[{\"objectID\":1,\"x\":" + n + "}]")),
        RANGE(
                FEED + ", transform: '.y = ([range(.x)] | length)'",
                100_000,
                100_001,
                "100,000",
                (in, n) -> write(in.resolve("a.json"), "[{\"objectID\":1,\"x\":" + n + "}]")),
        SPLIT(
                FEED + ", max-record-bytes: 1000, oversize: {split: y}",
                1000,
                1001,
                "1,000",
                (in, n) -> write(
                        in.resolve("a.json"),
                        "[{\"objectID\":1,\"y\":[",
                        new Times("\"" + "y".repeat(600) + "\",", n - 1),
                        "\"" + "y".repeat(600) + "\"]}]")),
        SFCC_ELEMENTS(
                SFCC,
                249_990,
                250_001,
                "500,000 elements",
                (in, n) -> sfcc(
                        in,
                        PRODUCT + "<images><image-group view-type='large'>",
                        new Times("<image path='a'/>", n),
                        "</image-group></images></product>")),
        SFCC_CHARACTERS(
                SFCC,
                15_999_900,
                16_000_001,
                "16,?000,?000",
                (in, n) ->
                        sfcc(in, PRODUCT + "<long-description>", new Times("x", n), "</long-description></product>")),
        SFCC_NESTING(
                SFCC,
                98,
                99,
                "100",
                (in, n) -> sfcc(in, PRODUCT, new Times("<a>", n), new Times("</a>", n), "</product>"));

        private final String pipeline;
        private final int at;
        private final int past;
        private final String words;
        private final Input input;

        Limit(String pipeline, int at, int past, String words, Input input) {
            this.pipeline = pipeline;
            this.at = at;
            this.past = past;
            this.words = words;
            this.input = input;
        }
    }

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @ParameterizedTest
    @EnumSource
    void takesWhatIsAtALimitAndHoldsWhatIsPastIt(Limit limit) throws IOException {
        assertThat(held(limit, limit.at)).as("at %s", limit).isEmpty();
        assertThat(algolia.operations()).as("at %s", limit).isPositive();
        assertThat(String.join("\n", held(limit, limit.past)))
                .as("past %s", limit)
                .containsPattern(limit.words);
    }

    private List<String> held(Limit limit, int size) throws IOException {
        Shop shop = new Shop(folder.resolve("size" + size), algolia).pipelines("shop: {" + limit.pipeline + "}");
        limit.input.write(Files.createDirectories(shop.path("in")), size);
        try (Rig rig = new Rig(shop, "shop", new TestClock(Instant.now()))) {
            rig.sync();
            return rig.held();
        }
    }

    @Test
    void theConfigurationHasLimitsOfSizeDepthAndName() throws IOException {
        String sound = "pipelines: {%s: {source: {type: feed, snapshots: in}, settings: {userData: %s}}}\n";
        String small = sound.formatted("a", 1);
        IntFunction<String> large = size -> small + "\n".repeat(size - small.length());
        IntFunction<String> deep = levels -> sound.formatted("a", "[".repeat(levels - 4) + 1 + "]".repeat(levels - 4));
        IntFunction<String> named = length -> sound.formatted("a".repeat(length), 1);
        for (String yaml : List.of(large.apply(3_000_000), deep.apply(50), named.apply(64))) {
            assertThat(read(yaml).pipelines()).hasSize(1);
        }
        assertThatThrownBy(() -> read(large.apply(3_000_001))).hasMessageContaining("3,000,000 bytes");
        assertThatThrownBy(() -> read(deep.apply(51))).hasMessageContaining("50");
        assertThatThrownBy(() -> read(named.apply(65))).hasMessageContaining("up to 64");
    }

    private Configuration read(String yaml) throws IOException {
        return ConfigFile.read(Files.writeString(folder.resolve("camelia.yml"), yaml), Sources.all(), Map.of());
    }

    private static void sfcc(Path in, Object... pieces) throws IOException {
        write(in.resolve("b.xml"), """
                <pricebooks xmlns='http://www.demandware.com/xml/impex/pricebook/2006-10-31'><pricebook>
                <header pricebook-id='b'><currency>USD</currency><online-flag>true</online-flag></header></pricebook></pricebooks>""");
        write(in.resolve("i.xml"), """
                <inventory xmlns='http://www.demandware.com/xml/impex/inventory/2007-05-31'><inventory-list>
                <header list-id='i'><default-instock>true</default-instock></header></inventory-list></inventory>""");
        write(
                in.resolve("a.xml"),
                Stream.concat(Stream.of(pieces), Stream.of("""
                <product product-id='q'><online-flag>true</online-flag><searchable-flag>true</searchable-flag></product>
                <category category-id='top'><online-flag>true</online-flag><parent>root</parent></category>
                <category-assignment category-id='top' product-id='q'/></catalog>""")).toArray());
    }

    private static void zip(Path in, int entries) throws IOException {
        try (ZipOutputStream zip =
                new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(in.resolve("a.zip"))))) {
            zip.putNextEntry(new ZipEntry("a.csv"));
            zip.write("objectID,y\nA,1\n".getBytes(UTF_8));
            for (int number = 1; number < entries; number++) {
                ZipEntry empty = new ZipEntry("images/" + number + ".jpg");
                empty.setMethod(ZipEntry.STORED);
                empty.setSize(0);
                empty.setCrc(0);
                zip.putNextEntry(empty);
            }
        }
    }

    /** Streams, so that the test leaves the heap to the product. */
    private static void write(Path file, Object... pieces) throws IOException {
        Files.createDirectories(file.getParent());
        try (OutputStream plain = Files.newOutputStream(file);
                Writer out = new java.io.BufferedWriter(new java.io.OutputStreamWriter(
                        file.toString().endsWith(".gz") ? new GZIPOutputStream(plain) : plain, UTF_8))) {
            for (Object piece : pieces) {
                Times times = piece instanceof Times many ? many : new Times(piece.toString(), 1);
                for (int i = 0; i < times.count(); i++) {
                    out.write(times.text());
                }
            }
        }
    }
}
