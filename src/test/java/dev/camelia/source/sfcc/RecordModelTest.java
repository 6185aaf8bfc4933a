package dev.camelia.source.sfcc;

import static dev.camelia.source.sfcc.Xml.LIVE;
import static dev.camelia.source.sfcc.Xml.assign;
import static dev.camelia.source.sfcc.Xml.book;
import static dev.camelia.source.sfcc.Xml.catalog;
import static dev.camelia.source.sfcc.Xml.category;
import static dev.camelia.source.sfcc.Xml.colors;
import static dev.camelia.source.sfcc.Xml.custom;
import static dev.camelia.source.sfcc.Xml.list;
import static dev.camelia.source.sfcc.Xml.members;
import static dev.camelia.source.sfcc.Xml.metadata;
import static dev.camelia.source.sfcc.Xml.name;
import static dev.camelia.source.sfcc.Xml.preference;
import static dev.camelia.source.sfcc.Xml.preferences;
import static dev.camelia.source.sfcc.Xml.price;
import static dev.camelia.source.sfcc.Xml.product;
import static dev.camelia.source.sfcc.Xml.stock;
import static dev.camelia.source.sfcc.Xml.variant;
import static dev.camelia.source.sfcc.Xml.variations;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordModelTest extends WithInstance {
    private static final String FRENCH = "shop__products__fr_FR";
    private static final String HEADER = """
            <header><image-settings><internal-location base-path='/images'/><variation-attribute-id>color</variation-attribute-id>
            <alt-pattern>${productname}, ${variationvalue}, ${viewtype}</alt-pattern></image-settings></header>""";
    private static final String IMAGES = """
            <images><image-group view-type='large'><image path='any.jpg'><title>Plain</title></image></image-group>
            <image-group view-type='large' variation-value='R'><image path='red tee.jpg'/></image-group>
            <image-group view-type='large'><variation attribute-id='color' value='R'/><variation attribute-id='size' value='L'/>
            <image path='red-large.jpg'/></image-group></images>""";
    private static final String VARIATIONS =
            variations(members("variants", "r-s", "r-l", "b-s", "undefined"), members("variation-groups", "red"));

    private void export(String... storeEntries) {
        sfcc.full(
                catalog(
                        "goods",
                        HEADER,
                        product(
                                "tee",
                                name("Tee"),
                                "<display-name xml:lang='fr'>Maillot</display-name>",
                                LIVE,
                                IMAGES,
                                "<brand>Acme</brand>",
                                custom("fabric", "wool", "weight", "120"),
                                VARIATIONS),
                        product("red", LIVE, "<brand>Acme Red</brand>", custom("color", "R")),
                        variant("r-s", "R", "S", "<brand/>"),
                        variant("r-l", "R", "L", name("Big Tee")),
                        variant("b-s", "B", "S"),
                        product("mug", name("Mug"), LIVE),
                        colors("Red")),
                storeWith(
                        storeEntries.length > 0
                                ? storeEntries
                                : new String[] {
                                    assign("tee", "tents", true),
                                    assign("tee", "deals", false),
                                    assign("mug", "kitchen", false)
                                }),
                book("list", price("tee", "20.00"), price("r-l", "22.50"), price("red", 1)),
                list("stock", false, stock("r-s", 4), stock("mug", 1)),
                metadata("<attribute-definition attribute-id='weight'><type>int</type></attribute-definition>"));
    }

    @Test
    void aVariantIsAFlatRecord() {
        export();
        sfcc.configure("urls: {storefront: 'https://shop.example/'}").sync();

        assertThat(sfcc.products()).containsOnlyKeys("r-s", "r-l", "b-s", "mug");
        assertThat(sfcc.products().get("r-s")).isEqualTo(Json.parse("""
                {"objectID": "r-s", "name": "Tee", "categoryPageId": ["outdoor", "tents"],
                 "__primary_category": {"0": "Outdoor", "1": "Outdoor > Tents"}, "in_stock": true, "price": {"USD": 20},
                 "image_groups": [{"_type": "image_group", "view_type": "large", "images": [{"_type": "image",
                   "alt": "Tee, Red, large", "title": null,
                   "dis_base_link": "https://shop.example/on/demandware.static/-/Sites-goods/default/images/red%20tee.jpg"}]}],
                 "url": "/on/demandware.store/Sites-Main-Site/en_US/Product-Show?pid=r-s"}"""));
        assertThat(sfcc.at("r-l/image_groups/0/images/0/dis_base_link")).endsWith("/red-large.jpg'");
        assertThat(sfcc.at("b-s/image_groups/0/images/0/title")).isEqualTo("'Plain'");
        assertThat(Stream.of("price", "image_groups", "__primary_category").map(name -> sfcc.at("mug/" + name)))
                .containsOnly("null");
    }

    @Test
    void aValueIsTheVariantsThenItsGroupsThenItsMastersAndEachTriesEveryLanguageFirst() {
        export();
        sfcc.configure(
                        "additional-attributes: [brand, color, size, custom.fabric, custom.weight, categories, masterID, _tags]")
                .sync();

        assertThat(sfcc.at("r-s/brand") + sfcc.at("b-s/brand")).isEqualTo("'Acme Red''Acme'");
        assertThat(sfcc.at(FRENCH, "r-s/name") + sfcc.at(FRENCH, "r-l/name")).isEqualTo("'Maillot''Big Tee'");
        assertThat(sfcc.at(FRENCH, "r-s/color") + sfcc.at(FRENCH, "r-s/size")).isEqualTo("'Rouge''S'");
        assertThat(sfcc.at(FRENCH, "r-s/__primary_category/1")).isEqualTo("'Outdoor > Tentes'");
        assertThat(sfcc.at("r-s/custom")).isEqualTo("{'fabric':'wool','weight':120}");
        assertThat(sfcc.at("r-s/categories"))
                .isEqualTo(
                        "[[{'id':'deals','name':'Deals'}],[{'id':'tents','name':'Tents'},{'id':'outdoor','name':'Outdoor'}]]");
        assertThat(sfcc.at("r-s/masterID") + sfcc.at("mug/masterID") + sfcc.at("mug/_tags"))
                .isEqualTo("'tee'null['id:mug']");
    }

    @Test
    void aMasterHoldsItsVariants() {
        export();
        sfcc.configure("record-model: master-level").sync();

        assertThat(sfcc.products()).containsOnlyKeys("tee", "mug");
        assertThat(sfcc.products().get("tee").fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder(
                        "objectID",
                        "name",
                        "categoryPageId",
                        "__primary_category",
                        "image_groups",
                        "defaultVariantID",
                        "colorVariations",
                        "variants");
        assertThat(sfcc.at("tee/variants/1"))
                .isEqualTo("{'variantID':'r-l','in_stock':false,'price':{'USD':22.5},'color':'Red','size':'L',"
                        + "'url':'/on/demandware.store/Sites-Main-Site/en_US/Product-Show?pid=r-l'}");
        assertThat(sfcc.products().get("tee").path("colorVariations").findValuesAsText("variationURL"))
                .as("blue cannot be ordered")
                .containsExactly("/on/demandware.store/Sites-Main-Site/en_US/Product-Show?pid=tee&dwvar_tee_color=R");
        assertThat(sfcc.at("tee/defaultVariantID")
                        + sfcc.at("mug/variants/0/variantID")
                        + sfcc.at("mug/colorVariations"))
                .isEqualTo("'r-s'nullnull");
    }

    @Test
    void aSliceGoesWithItsLastVariantAndAllGoWithTheMaster() {
        export();
        sfcc.configure("record-model: attribute-sliced").sync();
        assertThat(sfcc.products()).containsOnlyKeys("tee-R", "tee-B", "mug");
        assertThat(sfcc.products().get("tee-R").path("variants").findValuesAsText("variantID"))
                .containsExactly("r-s", "r-l");
        assertThat(sfcc.at("tee-R/image_groups/0/images/0/alt")).isEqualTo("'Tee, Red, large'");

        sfcc.delta(catalog("goods", "<product product-id='b-s' mode='delete'/>"))
                .sync();
        assertThat(sfcc.products()).containsOnlyKeys("tee-R", "mug");

        sfcc.delta(catalog("goods", "<product product-id='tee' mode='delete'/>"))
                .sync();
        assertThat(sfcc.products()).containsOnlyKeys("mug");
    }

    @Test
    void variantsAssignedOnlyThroughTheirGroupCountOnRequest() {
        export(assign("red", "tents", true), assign("mug", "kitchen", true));
        sfcc.sync();
        assertThat(sfcc.products()).containsOnlyKeys("mug");

        sfcc.configure("include-assigned-variants: true").sync();
        assertThat(sfcc.products()).containsOnlyKeys("r-s", "r-l", "mug");

        sfcc.configure("include-assigned-variants: true, record-model: attribute-sliced")
                .sync();
        assertThat(sfcc.products()).containsOnlyKeys("tee-R", "mug");
        assertThat(sfcc.at("tee-R/categoryPageId")).isEqualTo("['outdoor','tents']");
    }

    @Test
    void attributesCanBeListedAndDefined() {
        export();
        sfcc.configure("""
                record-model: master-level, attributes: [name, variants], locale-fallbacks: {fr_FR: default},
                  define: {material: {from: custom.fabric}, maker: {from: brand, variant-attribute: true},
                    grams: {from: custom.weight, type: string}}""".replace('\n', ' ')).sync();

        assertThat(sfcc.algolia.records(FRENCH).get("tee")).isEqualTo(Json.parse("""
                {"objectID": "tee", "name": "Tee", "material": "wool", "grams": "120", "variants": [
                  {"variantID": "r-s", "maker": "Acme Red"}, {"variantID": "r-l", "maker": "Acme Red"}, {"variantID": "b-s", "maker": "Acme"}]}"""));
    }

    @Test
    void eachTestOfAProductCanBeWaivedAndASitesOwnFlagWins() {
        sfcc.full(
                catalog(
                        "goods",
                        product("off-here", LIVE, "<online-flag site-id='Main'>false</online-flag>"),
                        product("off-elsewhere", "<online-flag site-id='Other'>false</online-flag>", LIVE),
                        product("unsearchable", "<online-flag>true</online-flag>"),
                        product("hidden", LIVE),
                        product("elsewhere", LIVE),
                        category("tents", "root", true),
                        assign("elsewhere", "tents", true)),
                storeWith(
                        assign("off-here", "tents", true),
                        assign("off-elsewhere", "deals", true),
                        assign("unsearchable", "tents", true),
                        assign("hidden", "hidden", true)));
        sfcc.sync();
        assertThat(sfcc.products()).containsOnlyKeys("off-elsewhere");
        assertThat(sfcc.at("off-elsewhere/__primary_category") + sfcc.at("off-elsewhere/categoryPageId"))
                .isEqualTo("{}[]");

        Map.of(
                        "offline-products",
                        "off-here",
                        "not-searchable-products",
                        "unsearchable",
                        "products-without-online-categories",
                        "hidden")
                .forEach((waiver, id) -> {
                    sfcc.configure("include-" + waiver + ": true").sync();
                    assertThat(sfcc.products()).containsOnlyKeys("off-elsewhere", id);
                });
    }

    @Test
    void settingsDefaultToTheCartridgesPreferencesAndALocaleNeedsNoNewExport() throws IOException {
        sfcc.full(
                goods("a", "b"),
                store("a", "b"),
                list("stock", false, stock("a", 5), stock("b", 4)),
                preferences("<all-instances>" + preference("Algolia_RecordModel", "master-level")
                        + preference("Algolia_AdminApiKey", "hush-hush")
                        + preference("Algolia_AdditionalAttributes", "<value>id</value><value>brand</value>")
                        + preference("Algolia_LocalesForIndexing", "<value>en_US</value>") + "</all-instances>"
                        + "<staging>" + preference("Algolia_InStockThreshold", "1") + "</staging><production>"
                        + preference("Algolia_InStockThreshold", "5.0") + preference("Algolia_IndexOutOfStock", "false")
                        + "</production>"));
        sfcc.sync();
        assertThat(sfcc.products()).containsOnlyKeys("a");
        assertThat(sfcc.at("a/id") + sfcc.at("a/variants/0/in_stock")).isEqualTo("'a'true");
        assertThat(sfcc.algolia.indices()).doesNotContain(FRENCH);

        Files.delete(folder.resolve("full/site.zip"));
        sfcc.configure("locales: [en_US, fr-FR]").sync();
        assertThat(sfcc.at(FRENCH, "a/__primary_category/1")).isEqualTo("'Outdoor > Tentes'");
        sfcc.stop();
        assertThat(new String(Files.readAllBytes(folder.resolve("state/state.db")), UTF_8))
                .contains("master-level")
                .doesNotContain("hush-hush");
    }
}
