package dev.camelia.source.sfcc;

import static dev.camelia.source.sfcc.Xml.LIVE;
import static dev.camelia.source.sfcc.Xml.amount;
import static dev.camelia.source.sfcc.Xml.assign;
import static dev.camelia.source.sfcc.Xml.book;
import static dev.camelia.source.sfcc.Xml.catalog;
import static dev.camelia.source.sfcc.Xml.list;
import static dev.camelia.source.sfcc.Xml.members;
import static dev.camelia.source.sfcc.Xml.preference;
import static dev.camelia.source.sfcc.Xml.preferences;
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

import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SfccCommandsTest extends WithInstance {
    @Test
    void explainSaysWhyAProductIsMissingAndWhereAPriceComesFrom() {
        sfcc.full(
                catalog(
                        "goods",
                        product("lost", LIVE),
                        product("suit", LIVE, variations(members("variants", "v1", "v2"))),
                        variant("v1", "R", "S"),
                        product("v2", "<online-flag>false</online-flag>")),
                storeWith(assign("lost", "hidden", true), assign("suit", "tents", true)),
                book("list", price("suit", 500), price("ghost", 1)),
                book("sale"),
                list("stock", false, stock("v1", 3)));
        sfcc.delta(412, zip(book("sale", table("v1", window("", "2027-01-31T00:00:00Z"), amount("299.99")))))
                .sync();

        assertThat(explain("lost")).contains("not indexed: its only category `hidden` is offline");
        assertThat(explain("v1"))
                .contains(
                        "USD 299.99 from `sale`, archive 000412, until 31 January 2027 00:00 UTC",
                        "In stock: 3 available to sell in `stock`");
        assertThat(explain("v2"))
                .contains(
                        "`v2` is not indexed: it is offline", "USD 500 from `list`, site.zip, as the price of `suit`");
        assertThat(explain("suit-R")).contains("`suit` is a master");
        assertThat(explain("ghost")).contains("no catalog defines it, though it is named by price book list");
        assertThat(explain("store/kitchen")).contains("no online product and no online subcategory");
    }

    private String explain(String id) {
        return sfcc.run("explain", "shop", id).exits(0).out();
    }

    @Test
    void checkWarnsOfMissingCatalogDeltasAndOfFilesThatCouldNotRebuildTheMirror() throws IOException {
        sfcc.full(goods("a"), store("a"), book("list", price("a", 1)), list("stock", false));
        sfcc.delta(book("list", price("a", 2))).sync();
        assertThat(sfcc.run("check").exits(0).out())
                .contains("no location brings catalog deltas", "no export holds the price books sale")
                .doesNotContain("could not rebuild");

        sfcc.delta(goods("a"), book("sale")).sync();
        Files.delete(folder.resolve("outbox/000001.zip"));
        Files.delete(folder.resolve("full/site.zip"));
        assertThat(sfcc.run("check").exits(0).out())
                .contains(
                        "could not rebuild",
                        "no longer has 000001.zip",
                        "no longer has site.zip",
                        "price book sale, which no full export holds")
                .doesNotContain("catalog deltas");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            additional-attributes: promotionalPrice | promotion engine
            attributes: [name, ordersWeek]          | is a sales figure
            additional-attributes: fabric           | custom.<id>
            content: {attributes: [title]}          | content has no attribute
            urls: {product: "/p/{sku}"}             | unknown placeholder {sku}
            baseline-after: {prices: 3}             | baseline-after names
            imports: outbox                         | is listed twice
            locales: de_DE                          | has no locale "de_DE", only en_US, fr_FR
            site: Mian                              | only those of Main
            catalog: shop                           | no full export holds the site's catalog "shop"
            """)
    void whatCannotWorkIsRefusedWithItsReason(String setting, String reason) {
        sfcc.full(goods("a"), store("a")).configure(setting);

        Shop.Outcome outcome = sfcc.shop.clock(Clock.systemUTC()).run("sync");

        assertThat(outcome.exit()).as(outcome.all()).isIn(1, 2);
        assertThat(outcome.all()).contains(reason).doesNotContain("\tat ");
        assertThat(sfcc.algolia.operations()).isZero();
    }

    @Test
    void initWritesAPipelineThatSyncs() throws IOException {
        sfcc.drop(
                "Impex/src/instance/site.zip",
                zip(
                        goods("a"),
                        store("a"),
                        book("list", price("a", 1)),
                        preferences("<all-instances>" + preference("Algolia_AdditionalAttributes", "brand,promotions")
                                + "</all-instances>")));
        sfcc.drop("Impex/src/platform/outbox/algolia/prices/000001.zip", zip(book("list", price("a", 2))));
        sfcc.drop("Impex/src/orders/orders.xml", "<orders/>".getBytes(UTF_8));

        assertThat(initAndSync("Impex"))
                .contains("2 catalogs, 1 price book", "also indexes promotions", "No folder has catalog deltas");
        assertThat(sfcc.at("main__products__fr_FR", "a/price/USD") + sfcc.at("main__products__fr_FR", "a/brand"))
                .isEqualTo("2null");
    }

    @Test
    void initGuessesTheSiteFromBareFiles() throws IOException {
        sfcc.drop("drop/goods.xml", goods("a").getBytes(UTF_8))
                .drop("drop/store.xml", store("a").getBytes(UTF_8));
        sfcc.drop("drop/list.xml", book("list", price("a", 1)).getBytes(UTF_8));

        assertThat(initAndSync("drop")).contains("are guesses");
        assertThat(sfcc.at("shop__products__default", "a/price/USD")).isEqualTo("1");
    }

    private String initAndSync(String target) throws IOException {
        String said = sfcc.run("init", folder.resolve(target).toString(), "--force", "--local")
                .exits(0)
                .out();
        Path config = sfcc.shop.configFile();
        Files.writeString(
                config,
                Files.readString(config)
                        .replace("http://127.0.0.1:8181", sfcc.algolia.url().toString()));
        sfcc.shop.sync();
        return said;
    }

    @Test
    void aSideFileAddsWhatExportsLack() {
        sfcc.configure("", "settle: 1ms, join: {sales: {file: sales.json, key: sku}}");
        sfcc.full(goods("a", "b"), store("a", "b"))
                .drop("sales.json", "[{\"sku\": \"a\", \"ordersWeek\": 7}]".getBytes(UTF_8))
                .sync();

        assertThat(sfcc.at("a/ordersWeek")).isEqualTo("7");
    }
}
