package dev.camelia.source.sfcc;

import static dev.camelia.source.sfcc.Xml.LIVE;
import static dev.camelia.source.sfcc.Xml.assign;
import static dev.camelia.source.sfcc.Xml.book;
import static dev.camelia.source.sfcc.Xml.bookWith;
import static dev.camelia.source.sfcc.Xml.books;
import static dev.camelia.source.sfcc.Xml.catalog;
import static dev.camelia.source.sfcc.Xml.category;
import static dev.camelia.source.sfcc.Xml.colors;
import static dev.camelia.source.sfcc.Xml.custom;
import static dev.camelia.source.sfcc.Xml.list;
import static dev.camelia.source.sfcc.Xml.members;
import static dev.camelia.source.sfcc.Xml.name;
import static dev.camelia.source.sfcc.Xml.price;
import static dev.camelia.source.sfcc.Xml.product;
import static dev.camelia.source.sfcc.Xml.stock;
import static dev.camelia.source.sfcc.Xml.table;
import static dev.camelia.source.sfcc.Xml.variant;
import static dev.camelia.source.sfcc.Xml.variations;
import static dev.camelia.source.sfcc.Xml.window;
import static dev.camelia.source.sfcc.Xml.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class OutboxTest extends WithInstance {
    @BeforeEach
    void export() {
        sfcc.full(goods("a", "b"), store("a", "b"), book("list", price("a", 10), price("b", 10)));
    }

    private static byte[] prices(String id, Object amount) {
        return zip(book("list", price(id, amount)));
    }

    @Test
    void aNewFirstArchiveIsAppliedAndReported() {
        sfcc.delta(1, prices("a", 1)).delta(2, prices("a", 2)).sync();

        Report report = sfcc.delta(1, prices("a", 3)).sync();

        assertThat(sfcc.at("a/price/USD")).isEqualTo("3");
        assertThat(report.notes()).anyMatch(note -> note.contains("started again at 000001.zip"));
        sfcc.delta(2, prices("a", 4)).sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("4");
    }

    private static byte[] pricesMade(int minute, String... tables) {
        return Xml.zipMadeAt(Instance.START.plusSeconds(60L * minute), book("list", tables));
    }

    private void skip() {
        assertThat(sfcc.held()).hasSize(1);
        sfcc.rig().requests().skip();
        sfcc.sync();
    }

    @ParameterizedTest
    @CsvSource({"cut short, 1", "cut short, 0", "missing, 1", "missing, 0", "applied, 1"})
    void aFirstArchiveThatComesLateIsNoNewNumbering(String atFirst, int minutesApart) {
        switch (atFirst) {
            case "cut short" -> sfcc.delta(1, Arrays.copyOf(prices("a", 1), 40));
            case "applied" -> sfcc.delta(1, prices("a", 1));
            default -> {}
        }
        sfcc.delta(2, pricesMade(minutesApart, price("a", 2))).delta(3, pricesMade(2 * minutesApart, price("a", 3)));
        if (atFirst.equals("cut short")) {
            skip();
        }
        sfcc.sync();

        Report late = sfcc.delta(1, pricesMade(0, price("a", 1), price("b", 1))).sync();
        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD")).isEqualTo("31");
        assertThat(late.notes()).noneMatch(note -> note.contains("started again"));
        sfcc.delta(4, prices("a", 4)).sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("4");
    }

    @Test
    void aNewNumberingIsNotTakenForTheFirstArchiveThatWasSkipped() {
        sfcc.delta(1, Arrays.copyOf(prices("a", 1), 40)).delta(2, pricesMade(2, price("a", 2)));
        skip();
        Report report = sfcc.delta(1, pricesMade(30, price("a", 5))).sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("5");
        assertThat(report.notes()).anyMatch(note -> note.contains("started again"));
    }

    @Test
    void aNewNumberingWhoseFirstArchiveIsSkippedDoesNotReplayTheOldOne() {
        sfcc.delta(1, prices("a", 1))
                .delta(2, prices("a", 2))
                .delta(3, prices("a", 3))
                .sync();
        sfcc.delta(1, Arrays.copyOf(prices("a", 4), 40));
        skip();
        sfcc.delta(2, prices("a", 5)).sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("5");
    }

    @Test
    void anArchiveCutShortHoldsOnlyItsOwnOutboxUntilASoundCopyComes() {
        sfcc.shop.pipelines("""
                shop: {index-prefix: shop, source: {type: sfcc, full: full, deltas: [outbox, stock]}}
                other: {index-prefix: other, source: {type: sfcc, full: full, deltas: stock}}""");
        byte[] eighth = zip(book("list", price("a", 8), price("b", 8)));
        sfcc.delta(7, prices("a", 7))
                .delta(8, Arrays.copyOf(eighth, eighth.length - 30))
                .delta(9, prices("a", 9));
        sfcc.drop("stock/000001.zip", zip(list("stock", false, stock("a", 1))));

        assertThat(sfcc.held()).singleElement().asString().contains("000008.zip is cut short");
        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD") + sfcc.at("a/in_stock"))
                .isEqualTo("710true");
        assertThat(sfcc.run("status").exits(3).all()).contains("000008.zip");
        sfcc.run("sync", "other").exits(0);
        assertThat(sfcc.at("other__products__en_US", "a/in_stock")).isEqualTo("true");

        sfcc.delta(8, eighth).sync();
        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD")).isEqualTo("98");
    }

    @Test
    void aGapAndALongSilenceAreHeld() {
        sfcc.delta(1, prices("a", 1)).delta(3, prices("a", 3));
        assertThat(sfcc.held()).singleElement().asString().contains("delta 2 is missing");
        assertThat(sfcc.at("a/price/USD")).isEqualTo("1");

        sfcc.delta(2, prices("a", 2)).sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("3");

        sfcc.clock.advance(Duration.ofDays(8));
        assertThat(sfcc.held()).singleElement().asString().contains("changes may have been lost");
    }

    @Test
    void deltasOlderThanTheFullExportDoNotPutOldValuesBack() {
        sfcc.delta(1, prices("a", 1));
        export();
        sfcc.delta(2, prices("b", 2)).sync();

        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD")).isEqualTo("102");
    }

    @Test
    @Timeout(60)
    void anArchiveAfterACopiedOneIsStillRead() {
        byte[] first = prices("a", 1);
        sfcc.delta(1, first).sync();

        sfcc.delta(1, first).delta(2, prices("a", 2)).run("sync").exits(0);

        assertThat(sfcc.at("a/price/USD")).isEqualTo("2");
    }

    @Test
    void aBaselineSaysWhichArchivesTheExportContains() {
        sfcc.configure("baseline-after: {outbox: 1}")
                .delta(1, prices("a", 1))
                .delta(2, prices("b", 2))
                .sync();

        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD")).isEqualTo("102");
    }

    static Stream<List<String>> faults() {
        return Stream.of(
                List.of(book("sale", price("a", "12,50")), "1.xml, line 2: amount is \"12,50\", not a number"),
                List.of(book("sale", price("a", "1e999999")), "not a number"),
                List.of(book("sale", table("a", window("31/01/2027", ""))), "line 2: online-from is \"31/01/2027\""),
                List.of(book("sale", "<price-table/>"), "has no product-id"),
                List.of(book("sale", "<price-table product-id='a' mode='remove'/>"), "has the mode \"remove\""),
                List.of(bookWith("sale", ""), "has no currency"),
                List.of(
                        books("<header pricebook-id='sale'><currency>USD</currency></header>" + price("a", 1)),
                        "where <price-tables> belongs"),
                List.of(
                        catalog("goods", product("a", name("bell\u0007"))),
                        "Filter Invalid XML Characters during Export"),
                List.of(
                        catalog("goods", product("a", name("bell&#7;"))),
                        "Filter Invalid XML Characters during Export"),
                List.of(catalog("goods", product("a", "<online-flag>yes</online-flag>")), "not true or false"),
                List.of(catalog("goods", product("a", name("<b>bold</b>"))), "where text belongs"),
                List.of(catalog("goods", product("a", "<x>".repeat(200))), "Maximum Element Depth"),
                List.of(
                        catalog("goods", product("a", "<variations><variants merge-mode='add'/></variations>")),
                        "listed under imports"),
                List.of(goods("a").replace("</catalog>", ""), "cut short"),
                List.of(goods("a") + goods("b"), "is not sound XML"),
                List.of(goods("a").replace("2006", "1999"), "is not in the namespace"),
                List.of(
                        "<!DOCTYPE c [<!ENTITY e 'x'>]>" + catalog("goods", product("a", name("&e;"))),
                        "Undeclared general entity"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void anArchiveThatFailsAnywhereChangesNothing(List<String> fault) {
        sfcc.delta(book("list", price("a", 1)), fault.get(0));

        assertThat(sfcc.held()).singleElement().asString().contains("000001.zip/export/", ", line ", fault.get(1));
        assertThat(sfcc.at("a/price/USD")).isEqualTo("10");
    }

    @Test
    void aFullExportOfAFewProductsOrOfAnEmptyBookMeetsTheGuard() {
        String[] ids = IntStream.range(0, 60).mapToObj(i -> "p" + i).toArray(String[]::new);
        sfcc.full(goods(ids), store(ids), book("list", price("p1", 5))).sync();

        sfcc.drop("full/few.xml", goods("p1", "p2").getBytes(UTF_8))
                .drop("full/none.xml", book("list").getBytes(UTF_8));

        assertThat(String.join("\n", sfcc.held()))
                .contains("keeps 2 of the 60 entries of catalog goods", "keeps 0 of the 1 entries of price book list");
        assertThat(sfcc.products()).hasSize(60);
        assertThat(sfcc.at("p1/price/USD")).isEqualTo("5");

        sfcc.rig().approve();
        sfcc.sync();
        assertThat(sfcc.products()).containsOnlyKeys("p1", "p2");
    }

    @Test
    void referencesMayComeFirstAndAProductMayMoveToAnotherCatalog() {
        sfcc.delta(book("list", price("c", 3)), catalog("store", assign("c", "later", true)))
                .sync();
        sfcc.delta(goods("c")).sync();
        assertThat(sfcc.products()).containsOnlyKeys("a", "b");

        sfcc.delta(
                        catalog("store", category("later", "root", true)),
                        catalog("outlet", product("a", LIVE, name("Moved"))),
                        catalog("goods", "<product product-id='a' mode='delete'/>"))
                .sync();
        assertThat(sfcc.at("c/price/USD") + sfcc.at("a/name")).isEqualTo("3'Moved'");
    }

    @Test
    void aFileWrittenForImportIsMerged() throws IOException {
        Files.createDirectory(folder.resolve("imports"));
        sfcc.configure("imports: imports, additional-attributes: [brand, custom.fit, custom.care, color]");
        sfcc.delta(
                        catalog(
                                "goods",
                                product(
                                        "a",
                                        name("Tee"),
                                        LIVE,
                                        "<brand>Acme</brand>",
                                        custom("fit", "slim", "care", "cold"),
                                        variations(members("variants", "v1", "v2"))),
                                variant("v1", "R", "S"),
                                variant("v2", "R", "M"),
                                variant("v3", "B", "S"),
                                colors("Red")),
                        list("stock", false, stock("v1", 5, "<ats>0</ats><turnover>5</turnover>")))
                .sync();

        sfcc.drop(
                        "imports/1.zip",
                        zip(
                                catalog(
                                        "goods",
                                        product(
                                                "a",
                                                "<display-name xml:lang='fr'>Maillot</display-name><brand/>",
                                                custom("fit", "loose"),
                                                "<variations><variants merge-mode='add'><variant product-id='v3'/></variants></variations>"),
                                        product(
                                                "a",
                                                "<variations><variants merge-mode='remove'><variant product-id='v2'/></variants></variations>")),
                                catalog("store", "<category-assignment category-id='tents' product-id='a'/>"),
                                list("stock", false, stock("v1", 2))))
                .sync();

        assertThat(sfcc.products()).containsOnlyKeys("v1", "v3", "b");
        assertThat(Stream.of("name", "brand", "custom", "color", "in_stock", "__primary_category/0")
                        .map(name -> sfcc.at("v1/" + name)))
                .containsExactly("'Tee'", "null", "{'fit':'loose','care':'cold'}", "'Red'", "true", "'Outdoor'");
        assertThat(sfcc.at("shop__products__fr_FR", "v1/name")).isEqualTo("'Maillot'");
    }
}
