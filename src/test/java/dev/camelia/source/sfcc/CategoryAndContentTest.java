package dev.camelia.source.sfcc;

import static dev.camelia.source.sfcc.Xml.LIVE;
import static dev.camelia.source.sfcc.Xml.asset;
import static dev.camelia.source.sfcc.Xml.assign;
import static dev.camelia.source.sfcc.Xml.catalog;
import static dev.camelia.source.sfcc.Xml.category;
import static dev.camelia.source.sfcc.Xml.library;
import static dev.camelia.source.sfcc.Xml.name;
import static dev.camelia.source.sfcc.Xml.product;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.Report;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CategoryAndContentTest extends WithInstance {
    private static final String CATEGORIES = "shop__categories__en_US";
    private static final String CONTENTS = "shop__contents__en_US";

    @Test
    void aRenamedCategoryChangesWhatIsBelowItAndNothingElse() {
        sfcc.configure("locales: en_US");
        sfcc.full(goods("P-10", "pan"), storeWith(assign("P-10", "tents", true), assign("pan", "kitchen", true)))
                .sync();

        Report report = sfcc.delta(catalog("store", category("outdoor", "root", true, name("Camping"))))
                .sync();

        assertThat(sfcc.at("P-10/__primary_category/1")).isEqualTo("'Camping > Tents'");
        assertThat(sfcc.at(CATEGORIES, "store~1outdoor/name")).isEqualTo("'Camping'");
        assertThat(sfcc.algolia.operations()).isEqualTo(2);
        assertThat(report.get(Report.Figure.BUILT))
                .as("the product and the two categories")
                .isEqualTo(3);
    }

    /** From c1, under the given parent, down to the last. */
    private static String chain(String parent, int levels) {
        return IntStream.rangeClosed(1, levels)
                .mapToObj(level -> category("c" + level, level == 1 ? parent : "c" + (level - 1), true))
                .collect(Collectors.joining());
    }

    @Test
    void whatSinksBelowTheDeepestLevelIsHeldAndStaysLive() {
        sfcc.configure("locales: en_US");
        sfcc.full(
                        goods("deep", "pan"),
                        storeWith(chain("root", 100), assign("deep", "c100", true), assign("pan", "kitchen", true)))
                .sync();
        assertThat(sfcc.algolia.records(CATEGORIES)).containsKey("store/c100");

        sfcc.delta(catalog("store", category("c1", "kitchen", true)));

        assertThat(sfcc.held())
                .isNotEmpty()
                .allMatch(hold -> hold.contains("c100") && hold.contains("more than 100 levels deep"));
        assertThat(sfcc.products()).containsOnlyKeys("deep", "pan");
        assertThat(sfcc.algolia.records(CATEGORIES)).containsKey("store/c100");
        assertThat(sfcc.run("explain", "shop", "deep").out()).contains("more than 100 levels deep");

        sfcc.delta(catalog("store", "<category category-id='c100' mode='delete'/>", assign("deep", "c99", true)))
                .sync();
        assertThat(sfcc.algolia.records(CATEGORIES)).containsKey("store/c99").doesNotContainKey("store/c100");
    }

    @Test
    void categoriesThatDoNotLeadToTheRootDoNotCountHoweverManyTheyAre() {
        sfcc.configure("locales: en_US");
        for (String top : List.of("missing", "c150")) {
            sfcc.full(
                            goods("pan"),
                            storeWith(chain(top, 150), assign("pan", "kitchen", true), assign("pan", "c150", false)))
                    .sync();

            assertThat(sfcc.algolia.records(CATEGORIES)).containsOnlyKeys("store/kitchen", "store/outdoor");
            assertThat(sfcc.products()).containsOnlyKeys("pan");
        }
    }

    @Test
    void aCategoryIsIndexedWhileItHasSomethingToShow() {
        sfcc.configure("urls: {storefront: 'https://shop.example', category: '/{locale}/c/{id}'}");
        sfcc.full(
                        goods("a", "b"),
                        storeWith(
                                category(
                                        "tarps",
                                        "outdoor",
                                        true,
                                        "<position>1</position><image>tarp.jpg</image><description>Dry</description>"),
                                "<category category-id='secret'><online-flag>true</online-flag><parent>outdoor</parent></category>",
                                assign("a", "tents", true),
                                assign("b", "tarps", true),
                                assign("b", "secret", false),
                                assign("b", "deals", false)))
                .sync();
        assertThat(sfcc.algolia.records(CATEGORIES)).containsOnlyKeys("store/outdoor", "store/tents", "store/tarps");
        assertThat(sfcc.at(CATEGORIES, "store~1outdoor/subCategories")).isEqualTo("['store/tarps','store/tents']");
        assertThat(sfcc.algolia.records(CATEGORIES).get("store/tarps")).isEqualTo(Json.parse("""
                {"objectID": "store/tarps", "id": "store/tarps", "name": null, "_tags": ["id:store/tarps"],
                 "url": "https://shop.example/en_US/c/tarps", "description": "Dry", "parent_category_id": "store/outdoor",
                 "image": "https://shop.example/on/demandware.static/-/Sites-store/default/tarp.jpg"}"""));

        sfcc.delta(catalog("goods", product("b"))).sync();
        assertThat(sfcc.at(CATEGORIES, "store~1outdoor/subCategories")).isEqualTo("['store/tents']");

        sfcc.delta(catalog("store", "<category category-id='outdoor' mode='delete'/>"))
                .sync();
        assertThat(sfcc.algolia.records(CATEGORIES)).isEmpty();
        assertThat(sfcc.products()).isEmpty();
    }

    @Test
    void anArticlesPiecesShrinkAndGoWithIt() {
        sfcc.full(store(), library(asset("A-1", sections(12)), asset("A-10", sections(2))))
                .sync();
        assertThat(sfcc.algolia.records(CONTENTS)).hasSize(14);

        sfcc.delta(library(asset("A-1", sections(3)))).sync();
        assertThat(sfcc.algolia.records(CONTENTS)).containsOnlyKeys("A-1_0", "A-1_1", "A-1_2", "A-10_0", "A-10_1");

        sfcc.delta(library("<content content-id='A-1' mode='delete'/>")).sync();
        assertThat(sfcc.algolia.records(CONTENTS)).containsOnlyKeys("A-10_0", "A-10_1");
        assertThat(sfcc.algolia.operations()).isEqualTo(sfcc.algolia.operations("deleteObject"));
    }

    private static String sections(int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "<h1>Part " + i + "</h1>")
                .collect(Collectors.joining());
    }

    @Test
    void aBodyBecomesTextInPiecesThatFitInAnyScript() {
        String chinese = "露营装备\"😀".repeat(2000);
        sfcc.full(
                        store(),
                        library(
                                asset(
                                        "help",
                                        "<script><h1>no</script><h1>One</h1><p>Cr&egrave;me&nbsp; tea</p><button>Buy</button>"
                                                + "<h1 class='x'>Still</h1><h1>Two</h1>$url('Page-Show', 'cid', 'a b')$"),
                                asset("long", chinese),
                                asset("picture", "<img src='a.png'>"),
                                "<content content-id='bare'>" + LIVE + "</content>",
                                "<content content-id='draft'/>"))
                .sync();

        Map<String, ObjectNode> records = sfcc.algolia.records(CONTENTS);
        assertThat(records.get("help_0")).isEqualTo(Json.parse("""
                {"objectID": "help_0", "id": "help", "name": "help", "description": null, "page": false, "algolia_chunk_order": 0,
                 "url": "/on/demandware.store/Sites-Main-Site/en_US/Page-Show?cid=help", "body": "One Cr&egrave;me tea Still"}"""));
        assertThat(sfcc.at(CONTENTS, "help_1/body"))
                .isEqualTo("'Two /on/demandware.store/Sites-Main-Site/en_US/Page-Show?cid=a%20b'");
        assertThat(records).containsOnlyKeys("bare", "help_0", "help_1", "long_0", "long_1", "long_2", "long_3");
        assertThat(records.values()).allMatch(record -> Json.bytes(record).length <= 10_000);
        assertThat(IntStream.range(0, 4)
                        .mapToObj(i -> records.get("long_" + i).path("body").asText())
                        .collect(Collectors.joining()))
                .isEqualTo(chinese);

        sfcc.configure("content: {decode-entities: true}").sync();
        assertThat(sfcc.at(CONTENTS, "help_0/body")).isEqualTo("'One Crème tea Still'");
    }

    @Test
    void aPageFollowsItsComponents() {
        sfcc.configure("content: {page-fields: [text]}");
        sfcc.full(
                        store(),
                        library(
                                "<content content-id='home'><type>page.store</type>" + LIVE + links("row", "members")
                                        + "</content>",
                                component("row", "First", links("tile")),
                                component("tile", "second", ""),
                                component(
                                        "members",
                                        "secret",
                                        "<config>{\"visibility\": [{\"customer_groups\": [\"vip\"]}]}</config>")))
                .sync();
        assertThat(sfcc.algolia.records(CONTENTS)).containsOnlyKeys("home_0");
        assertThat(sfcc.at(CONTENTS, "home_0/body") + sfcc.at(CONTENTS, "home_0/page"))
                .isEqualTo("'First second'true");

        sfcc.delta(library(component("tile", "and last", ""))).sync();
        assertThat(sfcc.at(CONTENTS, "home_0/body")).isEqualTo("'First and last'");
    }

    private static String links(String... ids) {
        return Stream.of(ids)
                .map(id -> "<content-link content-id='" + id + "'/>")
                .collect(Collectors.joining("", "<content-links>", "</content-links>"));
    }

    private static String component(String id, String text, String more) {
        return "<content content-id='%s'><type>component.text</type><data>{\"text\": \"%s\", \"css\": \"wide\"}</data>%s%s</content>"
                .formatted(id, text, LIVE, more);
    }
}
