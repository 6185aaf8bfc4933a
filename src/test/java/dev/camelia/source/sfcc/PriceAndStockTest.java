package dev.camelia.source.sfcc;

import static dev.camelia.source.sfcc.Xml.LIVE;
import static dev.camelia.source.sfcc.Xml.amount;
import static dev.camelia.source.sfcc.Xml.assign;
import static dev.camelia.source.sfcc.Xml.book;
import static dev.camelia.source.sfcc.Xml.bookWith;
import static dev.camelia.source.sfcc.Xml.books;
import static dev.camelia.source.sfcc.Xml.catalog;
import static dev.camelia.source.sfcc.Xml.category;
import static dev.camelia.source.sfcc.Xml.custom;
import static dev.camelia.source.sfcc.Xml.list;
import static dev.camelia.source.sfcc.Xml.members;
import static dev.camelia.source.sfcc.Xml.name;
import static dev.camelia.source.sfcc.Xml.price;
import static dev.camelia.source.sfcc.Xml.product;
import static dev.camelia.source.sfcc.Xml.stock;
import static dev.camelia.source.sfcc.Xml.stores;
import static dev.camelia.source.sfcc.Xml.table;
import static dev.camelia.source.sfcc.Xml.variant;
import static dev.camelia.source.sfcc.Xml.variations;
import static dev.camelia.source.sfcc.Xml.window;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PriceAndStockTest extends WithInstance {
    private static final String USD = "<currency>USD</currency><online-flag>true</online-flag>";
    private static final String NOON = "2027-01-10T12:00:00Z";

    @Test
    void theLowestPriceOfTheSitesOnlineBooksAndTheirParentsWins() {
        String[] ids = {"parent", "zero", "tiers", "bulk", "latest", "share"};
        sfcc.full(
                goods(ids),
                store(ids),
                bookWith(
                        "sale",
                        USD + "<parent>middle</parent>",
                        price("parent", 30),
                        price("zero", "0.00"),
                        table("tiers", "<amount quantity='10'>1</amount>", amount(9)),
                        table("bulk", "<amount quantity='2'>1</amount>"),
                        price("latest", 5),
                        table("latest", window("2027-01-02T00:00:00Z", ""), amount(7)),
                        table("latest", window("2027-01-01T00:00:00+02:00", ""), amount(6)),
                        table("share", "<percentage quantity='1'>50</percentage>")),
                bookWith("middle", USD + "<parent>base</parent>"),
                bookWith(
                        "base",
                        USD + "<parent>sale</parent>",
                        price("parent", 25),
                        price("zero", 3),
                        price("share", "10.05")),
                bookWith("list", "<currency>USD</currency><online-flag>false</online-flag>", price("parent", 1)),
                book("other-site", price("parent", 2)));
        sfcc.sync();

        assertThat(Stream.of(ids).map(id -> sfcc.at(id + "/price")))
                .containsExactly("{'USD':25}", "{'USD':0}", "{'USD':9}", "null", "{'USD':7}", "{'USD':5.03}");
    }

    @Test
    void aSaleOpensAndClosesWithNoNewInputEvenAcrossADowntime() {
        sfcc.configure("additional-attributes: pricebooks");
        sfcc.full(
                goods("P-11"),
                store("P-11"),
                book("list", price("P-11", 50)),
                book("sale", table("P-11", window("2027-01-10T10:00:00Z", NOON), amount(40))));
        sfcc.sync();
        assertThat(sfcc.at("P-11/price/USD")).isEqualTo("50");

        sfcc.clock.set(Instant.parse("2027-01-10T10:00:00Z"));
        sfcc.rig().step();
        assertThat(sfcc.at("P-11/price/USD")).isEqualTo("40");
        assertThat(sfcc.at("P-11/pricebooks/USD"))
                .isEqualTo("[{'price':50,'pricebookID':'list'},"
                        + "{'price':40,'pricebookID':'sale','onlineFrom':1799575200000,'onlineTo':1799582400000}]");

        sfcc.stop();
        sfcc.clock.set(Instant.parse(NOON).plusSeconds(600));
        sfcc.sync();
        assertThat(sfcc.at("P-11/price/USD")).isEqualTo("50");
    }

    @Test
    void productsCategoriesAndBooksFollowTheirWindows() {
        sfcc.full(
                catalog(
                        "goods",
                        product("early", LIVE, window(NOON, "")),
                        product("late", LIVE, window("", NOON)),
                        product("seasonal", LIVE),
                        product("steady", LIVE)),
                storeWith(
                        category("winter", "root", true, window("", NOON)),
                        assign("early", "kitchen", true),
                        assign("late", "tents", true),
                        assign("seasonal", "winter", true),
                        assign("steady", "tents", true)),
                book("list", price("steady", 9)),
                bookWith("sale", USD + window(NOON, ""), price("steady", 8)));
        sfcc.sync();
        assertThat(sfcc.products()).containsOnlyKeys("late", "seasonal", "steady");
        assertThat(sfcc.algolia.records("shop__categories__en_US"))
                .containsOnlyKeys("store/outdoor", "store/tents", "store/winter");

        sfcc.clock.set(Instant.parse(NOON));
        sfcc.sync();
        assertThat(sfcc.products()).containsOnlyKeys("early", "steady");
        assertThat(sfcc.at("steady/price/USD")).isEqualTo("8");
        assertThat(sfcc.algolia.records("shop__categories__en_US"))
                .containsOnlyKeys("store/outdoor", "store/tents", "store/kitchen");
    }

    @Test
    void everyFormOfDeletingAPriceIsUnderstood() {
        String from = "2027-01-01T00:00:00.000Z";
        String[] ids = {"undated", "child", "attribute", "all"};
        sfcc.full(
                goods(ids),
                store(ids),
                book("list", Stream.of(ids).map(id -> price(id, 50)).toArray(String[]::new)),
                book(
                        "sale",
                        Stream.of(ids)
                                .map(id -> price(id, 30) + table(id, window(from, ""), amount(20)))
                                .toArray(String[]::new)));
        sfcc.delta(book(
                        "sale",
                        "<price-table product-id='undated' mode='delete'/>",
                        "<price-table product-id='child' mode='delete'>" + window("2027-01-01T01:00:00+01:00", "")
                                + "</price-table>",
                        "<price-table product-id='attribute' mode='delete' online-from='" + from + "'/>",
                        price("all", 45),
                        "<price-table product-id='all' mode='delete-all'/>"))
                .sync();
        assertThat(Stream.of(ids).map(id -> sfcc.at(id + "/price/USD"))).containsExactly("20", "30", "30", "45");

        sfcc.delta(books("<header pricebook-id='sale' mode='delete'/>")).sync();
        assertThat(Stream.of(ids).map(id -> sfcc.at(id + "/price/USD"))).containsOnly("50");
    }

    @Test
    void aSetFollowsItsCheapestOnlineMemberAndABundlesMemberNeedsAPrice() {
        sfcc.full(
                catalog(
                        "goods",
                        product("set", LIVE, members("product-set-products", "tee", "off", "set")),
                        product("off"),
                        product("tee", LIVE, variations(members("variants", "v1", "v2"))),
                        variant("v1", "R", "S"),
                        variant("v2", "R", "L"),
                        product("kit", LIVE, members("bundled-products", "peg")),
                        product("peg", LIVE)),
                store("set", "kit", "peg"),
                book("list", price("tee", 20), price("v2", 18), price("off", 1), price("kit", 9)));
        sfcc.sync();
        assertThat(sfcc.products()).containsOnlyKeys("set", "kit");
        assertThat(sfcc.at("set/price/USD")).isEqualTo("18");

        sfcc.delta(book("list", price("tee", 15)))
                .delta(catalog("goods", product("kit", LIVE)))
                .sync();
        assertThat(sfcc.at("set/price/USD")).isEqualTo("15");
        assertThat(sfcc.products()).containsKey("peg");
    }

    @Test
    void theTwoPoliciesJudgeStockDifferently() {
        String promised = "<preorder-backorder-allocation>5</preorder-backorder-allocation>";
        sfcc.full(
                catalog(
                        "goods",
                        Stream.of("sold", "backorder", "none", "ats", "perpetual", "unlisted")
                                .map(id -> product(id, LIVE))
                                .collect(Collectors.joining()),
                        product("dozen", LIVE, "<min-order-quantity>12</min-order-quantity>"),
                        product("set", LIVE, members("product-set-products", "sold", "backorder")),
                        product("kit", LIVE, members("bundled-products", "perpetual", "sold"))),
                store("sold", "backorder", "none", "ats", "perpetual", "unlisted", "dozen", "set", "kit"),
                book("list", price("perpetual", 1), price("sold", 1)),
                list(
                        "stock",
                        true,
                        stock("sold", 5, "<on-order>2</on-order><turnover>3</turnover>"),
                        stock(
                                "backorder",
                                0,
                                "<preorder-backorder-handling>backorder</preorder-backorder-handling>",
                                promised),
                        stock("none", 0, "<preorder-backorder-handling>none</preorder-backorder-handling>", promised),
                        stock("ats", 9, "<ats>0</ats>"),
                        stock("perpetual", 0, "<perpetual>true</perpetual>"),
                        stock("dozen", 11),
                        stock("kit", 3)));

        sfcc.configure("index-out-of-stock: false").sync();
        assertThat(sfcc.products()).containsOnlyKeys("backorder", "dozen", "kit");

        sfcc.configure("index-out-of-stock: false, stock-policy: storefront").sync();
        assertThat(sfcc.products()).containsOnlyKeys("backorder", "perpetual", "unlisted", "set");

        sfcc.delta(list("stock", false, stock("sold", 1))).sync();
        assertThat(sfcc.products()).containsOnlyKeys("backorder", "perpetual", "set", "sold", "kit");
    }

    @Test
    void aSoldOutProductLeavesAndReturnsAndStoresAreListed() {
        sfcc.configure("index-out-of-stock: false, in-stock-threshold: 2, additional-attributes: storeAvailability");
        sfcc.full(
                goods("a", "b"),
                store("a", "b"),
                list("stock", false, stock("a", 2), stock("b", 2)),
                list("north", false, stock("a", 2)),
                list("south", false, stock("a", 1)),
                stores(
                        "<store store-id='N'><inventory-list-id>north</inventory-list-id></store>",
                        "<store store-id='S'>" + custom("inventoryListId", "south") + "</store>"));
        sfcc.sync();
        assertThat(sfcc.at("a/storeAvailability") + sfcc.at("b/storeAvailability"))
                .isEqualTo("['N'][]");

        sfcc.delta(list("stock", false, stock("a", 1))).sync();
        assertThat(sfcc.products()).containsOnlyKeys("b");

        sfcc.delta(list("stock", false, stock("a", 7))).sync();
        sfcc.delta(list("south", false, stock("a", 3))).sync();
        assertThat(sfcc.at("a/storeAvailability")).isEqualTo("['N','S']");
    }

    @Test
    void aChangeThatNoRecordShowsIsCountedAndNotSent() {
        sfcc.full(goods("P-60"), store("P-60"), list("stock", false, stock("P-60", 80)))
                .sync();

        Report report = sfcc.delta(
                        list("stock", false, stock("P-60", 79)),
                        catalog("goods", product("P-60", name("P-60"), LIVE, custom("supplier", "new"))))
                .sync();

        assertThat(sfcc.algolia.operations()).isZero();
        assertThat(report.get(Report.Figure.UNCHANGED)).isGreaterThanOrEqualTo(2);
    }

    private long builtAfterHeader(String book, boolean online, String parent) {
        String header =
                "<currency>USD</currency><online-flag>%s</online-flag><parent>%s</parent>".formatted(online, parent);
        return sfcc.delta(bookWith(book, header)).sync().get(Report.Figure.BUILT);
    }

    @Test
    void aHeaderRebuildsAParentsProductsOnlyIfTheSiteGainsOrLosesIt() {
        sfcc.full(
                        goods("a", "b", "c", "d"),
                        store("a", "b", "c", "d"),
                        book("list", price("a", 9), price("b", 9), price("c", 9), price("d", 9)),
                        book("sale", price("a", 3)),
                        book("outlet", price("b", 2)),
                        book("abroad", price("c", 1)))
                .sync();

        assertThat(builtAfterHeader("sale", true, "list")).isOne();
        assertThat(builtAfterHeader("sale", false, "list")).isOne();
        assertThat(builtAfterHeader("abroad", false, "outlet")).isZero();
        assertThat(builtAfterHeader("sale", true, "outlet")).isEqualTo(2);
        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD")).isEqualTo("32");
        assertThat(builtAfterHeader("sale", false, "outlet")).isOne();
        assertThat(builtAfterHeader("sale", true, "list")).isEqualTo(2);
        assertThat(sfcc.at("a/price/USD") + sfcc.at("b/price/USD")).isEqualTo("39");
    }

    @Test
    void aReplacedBookOrAChangedHeaderCostsOnlyItsOwnDifferences() {
        sfcc.full(
                        goods("a", "b", "c"),
                        store("a", "b", "c"),
                        book("list", price("a", 1), price("b", 2), price("c", 9)),
                        book("sale", price("c", 3)))
                .sync();

        Report replaced = sfcc.drop(
                        "full/list.xml",
                        book("list", price("c", 9), price("b", 2), price("a", 5))
                                .getBytes(UTF_8))
                .sync();
        assertThat(replaced.get(Report.Figure.BUILT)).isEqualTo(1);
        assertThat(sfcc.algolia.operations()).isEqualTo(2);

        Report closed = sfcc.delta(bookWith("sale", "<currency>USD</currency><online-flag>false</online-flag>"))
                .sync();
        assertThat(closed.get(Report.Figure.BUILT)).isEqualTo(1);
        assertThat(sfcc.at("a/price/USD") + sfcc.at("c/price/USD")).isEqualTo("59");
    }
}
