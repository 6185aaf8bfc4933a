package dev.camelia.source.sfcc;

import static dev.camelia.source.sfcc.Xml.LIVE;
import static dev.camelia.source.sfcc.Xml.book;
import static dev.camelia.source.sfcc.Xml.catalog;
import static dev.camelia.source.sfcc.Xml.list;
import static dev.camelia.source.sfcc.Xml.name;
import static dev.camelia.source.sfcc.Xml.price;
import static dev.camelia.source.sfcc.Xml.product;
import static dev.camelia.source.sfcc.Xml.stock;
import static dev.camelia.source.sfcc.Xml.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Exports that come from jobs and clocks which do not keep step. */
class UnevenExportsTest extends WithInstance {
    @BeforeEach
    void export() {
        sfcc.full(goods("a", "b"), store("a", "b"), book("list", price("a", 10)), list("stock", false, stock("a", 1)));
    }

    private void dateAhead(String file, Duration by) throws IOException {
        Files.setLastModifiedTime(
                folder.resolve(file), FileTime.from(sfcc.clock.instant().plus(by)));
    }

    @Test
    void aProductStaysWhenItsFormerCatalogReportsTheMoveLate() {
        sfcc.delta(catalog("outlet", product("a", LIVE, name("Moved")))).sync();

        sfcc.delta(catalog("goods", "<product product-id='a' mode='delete'/>")).sync();
        assertThat(sfcc.at("a/name")).isEqualTo("'Moved'");

        sfcc.delta(catalog("outlet", "<product product-id='a' mode='delete'/>")).sync();
        assertThat(sfcc.products()).containsOnlyKeys("b");
    }

    @Test
    void aFullExportDatedAheadDoesNotSilenceTheDeltasAfterIt() throws IOException {
        dateAhead("full/site.zip", Duration.ofHours(9));
        sfcc.sync();

        sfcc.delta(book("list", price("a", 7))).sync();

        assertThat(sfcc.at("a/price/USD")).isEqualTo("7");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void deltasWrittenWhileAnExportDatedAheadRanAreAppliedOverIt(boolean takenInBefore) throws IOException {
        sfcc.shop.pipelines(
                "shop: {index-prefix: shop, source: {type: sfcc, full: full, deltas: outbox, overlap: 1h}}");
        sfcc.delta(book("list", price("b", 3)));
        sfcc.clock.advance(Duration.ofHours(2));
        sfcc.delta(book("list", price("a", 7)));
        if (takenInBefore) {
            sfcc.sync();
        }
        sfcc.full(goods("a", "b"), store("a", "b"), book("list", price("a", 10), price("b", 4)));
        dateAhead("full/site.zip", Duration.ofHours(9));

        assertThat(sfcc.sync().notes()).anyMatch(note -> note.contains("site.zip is dated ahead"));
        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD")).isEqualTo("74");
    }

    @Test
    void anExportDatedAheadCoversNoLaterGap() throws IOException {
        dateAhead("full/site.zip", Duration.ofHours(9));
        sfcc.sync();
        sfcc.delta(1, zip(book("list", price("a", 8)))).delta(3, zip(book("list", price("a", 6))));
        assertThat(sfcc.held()).singleElement().asString().contains("delta 2 is missing");
    }

    private void exportWith(String... books) {
        sfcc.full(Stream.concat(Stream.of(goods("a", "b"), store("a", "b")), Stream.of(books))
                .toArray(String[]::new));
    }

    @Test
    void aBookInUseThatLeavesTheArchiveGoesOnceApproved() {
        exportWith(book("list", price("a", 10)), book("sale", price("a", 9)));
        sfcc.sync();
        exportWith(book("list", price("a", 10)));
        assertThat(sfcc.held()).isNotEmpty().allMatch(hold -> hold.contains("price book sale"));
        exportWith(book("list", price("a", 10)), book("sale", price("a", 9)));
        sfcc.sync();

        exportWith(book("list", price("a", 10)));
        assertThat(sfcc.held()).isNotEmpty();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("9");
        sfcc.rig().approve();
        sfcc.sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("10");
        exportWith(book("list", price("a", 11)));
        sfcc.sync();
    }

    @Test
    void aBookThatTheSiteDoesNotUseGoesUnaskedAndLeavesNoGapOpen() {
        exportWith(book("list", price("a", 10)), book("summer", price("a", 1)));
        sfcc.delta(1, zip(book("summer", price("a", 2)))).delta(3, zip(book("list", price("a", 6))));
        assertThat(sfcc.held()).hasSize(1);
        exportWith(book("list", price("a", 6)));
        sfcc.sync();
        sfcc.configure("price-books: [list, summer]").sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("6");
    }

    @Test
    void anArchiveWithoutAnyBookOrUnderAnotherNameTakesNoBookAway() {
        exportWith(book("list", price("a", 10)), book("sale", price("a", 9)));
        sfcc.sync();
        exportWith();
        sfcc.sync();
        sfcc.drop("full/list.zip", zip(book("list", price("a", 12)))).sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("9");
    }

    @Test
    void filesDatedByTheSameWrongClockKeepTheirOrder() throws IOException {
        sfcc.delta(book("list", price("a", 7)));
        dateAhead("outbox/000001.zip", Duration.ofHours(8));
        dateAhead("full/site.zip", Duration.ofHours(9));

        sfcc.sync();

        assertThat(sfcc.at("a/price/USD")).isEqualTo("10");
    }

    @Test
    void aHeldPriceBookDoesNotMakeEachStockDeltaBuildEverything() {
        sfcc.sync();
        sfcc.drop("full/none.xml", book("list").getBytes(UTF_8));
        assertThat(sfcc.held()).hasSize(1);

        Report report = sfcc.delta(list("stock", false, stock("a", 0))).rig().sync();

        assertThat(sfcc.at("a/in_stock")).isEqualTo("false");
        assertThat(report.get(Report.Figure.BUILT)).isOne();
    }

    @Test
    void aGapSaysWhichBookTheNewerExportLacks() {
        sfcc.drop("full/sale.xml", book("sale", price("a", 9)).getBytes(UTF_8));
        sfcc.delta(1, zip(book("list", price("a", 8)), book("sale", price("a", 7))))
                .delta(3, zip(book("list", price("a", 6))));
        assertThat(sfcc.held()).singleElement().asString().doesNotContain("lacks");

        sfcc.drop("full/list.xml", book("list", price("a", 6)).getBytes(UTF_8));
        assertThat(sfcc.held()).singleElement().asString().contains("the newer full export lacks price book sale");

        sfcc.drop("full/sale.xml", book("sale", price("a", 5)).getBytes(UTF_8)).sync();
        assertThat(sfcc.at("a/price/USD")).isEqualTo("5");
    }

    @Test
    void checkNamesAnOutboxThatHasNeverHadAnArchive() {
        assertThat(sfcc.run("check").exits(0).out()).contains("no archive has ever come to");

        sfcc.delta(book("list", price("a", 7)));

        assertThat(sfcc.run("check").exits(0).out()).doesNotContain("no archive has ever come to");
    }
}
