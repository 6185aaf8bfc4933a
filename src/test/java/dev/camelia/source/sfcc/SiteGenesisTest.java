package dev.camelia.source.sfcc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Salesforce's demo shop through the command line. The figures were worked out apart from this code. */
class SiteGenesisTest {
    private static final String PRODUCTS = "shop__products__en_US";

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    Shop shop;

    @BeforeEach
    void dropArchive() throws IOException {
        shop = new Shop(folder, algolia);
        shop.write("full/demo.zip", Files.readAllBytes(RealData.path("sfcc/sitegenesis-demo.zip")));
    }

    @Test
    void everyModelHasTheExpectedObjectIds() throws NoSuchAlgorithmException {
        String expected = """
                SiteGenesis en_US true 1 185:3cdf8908c145da77 132:72a7e5d67140568b 146:bfe43c4b749e4d40
                SiteGenesis en_US false 1 183:ea4ee30acd8f2a72 131:cbf67dbdbd735cef 145:30dbfc927b23e20d
                SiteGenesis en_US false 10 180:6eb4bb2479606144 128:58923b049b10be48 142:f5af555265fa2e89
                SiteGenesisGlobal fr_FR true 1 30:f9d26f16c193c12f 5:ed77d6768727864f 6:6160476e107143b2
                SiteGenesisGlobal fr_FR false 1 29:c3062c7920f6b54b 4:f0c079527c573294 5:927b82a84246e704
                SiteGenesisGlobal fr_FR false 10 29:c3062c7920f6b54b 4:f0c079527c573294 5:927b82a84246e704
                """;
        List<String> models = List.of("variant-level", "master-level", "attribute-sliced");
        int run = 0;
        for (String line : expected.lines().toList()) {
            String[] cells = line.split(" ", -1);
            for (int model = 0; model < models.size(); model++) {
                String settings =
                        "site: %s, locales: %s, index-out-of-stock: %s, in-stock-threshold: %s, record-model: %s"
                                .formatted(cells[0], cells[1], cells[2], cells[3], models.get(model));
                Set<String> ids = sync("run" + ++run, settings, cells[1]).keySet();
                assertThat(ids.size() + ":" + digest(ids)).as(settings).isEqualTo(cells[4 + model]);
                if (cells[2].equals("false")) {
                    assertThat(sync("run" + ++run, settings + ", stock-policy: storefront", cells[1])
                                    .keySet())
                            .as(settings)
                            .hasSize(ids.size() + 1)
                            .contains("spring-look");
                }
            }
        }
    }

    @Test
    void recordsHoldTheExpectedValues() {
        Map<String, ObjectNode> records = sync(
                "shop",
                "site: SiteGenesis, additional-attributes: [color, size, categories, refinementColor]",
                "en_US");

        assertThat(sums(records, "USD", "EUR", "JPY", "CNY")).isEqualTo("114496.6 3931.21 13806000 732808");
        assertThat(Stream.of(
                                "701643489442",
                                "750518548203",
                                "apple-ipod-nano-green-16g",
                                "kodak-v1273",
                                "nikon-p6000",
                                "sony-ps3-bundle",
                                "spring-look")
                        .map(id -> summary(records.get(id))))
                .containsExactly(
                        "Trouser Leg Pant|89 64 10732 570|true|Womens > Clothing > Bottoms|newarrivals newarrivals-womens womens womens-clothing womens-clothing-bottoms|Chino 16|large/PG.10239570.JJ493XX.PZ.jpg",
                        "Navy Single Pleat Wool Suit|299.99 215.99 36173 1920|true|Mens > Clothing > Suits|mens mens-clothing mens-clothing-suits newarrivals newarrivals-mens|Navy 40|large/PG.52002RUBN4Q.NAVYWL.PZ.jpg",
                        "Apple iPod Nano|199 0 23995 1274|false|Electronics > iPod & MP3 Players|electronics electronics-digital-media-players|Green null|large/ipod-nano-green.jpg",
                        "Kodak EasyShare V1273 Digital Point and Shoot Camera|229.95 0 27727 1472|true|Electronics > Digital Cameras|electronics electronics-digital-cameras|null null|large/kodak-v1273.jpg",
                        "Nikon Coolpix P6000 Digital Point and Shoot Camera|399.99 0 48231 2560|true|Electronics > Digital Cameras|electronics electronics-digital-cameras|null null|large/nikon-p6000.jpg",
                        "Playstation 3 Bundle|449 0 54140 2874|true|Electronics > Gaming > Game Consoles|electronics electronics-game-consoles electronics-gaming newarrivals newarrivals-electronics|null null|large/sony-ps3-bundle.jpg",
                        "Spring Look|38.99 28.07 4701 250|false|Womens > Clothing > Outfits|womens womens-clothing womens-outfits|null null|large/PG.10216917.JJ3UEA3.PZ.jpg");
        assertThat(records.get("sony-ps3-bundle")
                        .path("categories")
                        .valueStream()
                        .map(trail -> trail.findValuesAsText("id")))
                .contains(List.of("sale-electronics-gaming", "sale-electronics", "sale"));
        assertThat(records.get("701643489442").path("refinementColor").asText()).isEqualTo("Brown");
        assertThat(algolia.records("shop__categories__en_US")).hasSize(23);
        assertThat(algolia.records("shop__contents__en_US").values().stream()
                        .map(record -> record.path("id"))
                        .distinct())
                .as("of 23 online and searchable assets, two hold only an image")
                .hasSize(21);
    }

    @Test
    void theGlobalSiteHasItsOwnTreeAndCurrencies() {
        Map<String, ObjectNode> records = sync("shop", "site: SiteGenesisGlobal", "fr_FR");

        assertThat(sums(records, "EUR", "GBP", "JPY", "CNY")).isEqualTo("3931.21 3496.77 658824 34976");
        ObjectNode suit = records.get("750518548203");
        assertThat(suit.at("/price/GBP").asText()).isEqualTo("191.99");
        assertThat(suit.path("price").has("USD")).isFalse();
        assertThat(suit.at("/__primary_category/2").asText()).isEqualTo("Homme > Vêtements > Costumes");
        assertThat(suit.path("name").asText()).isEqualTo("Navy Single Pleat Wool Suit");
        assertThat(algolia.records("shop__categories__fr_FR")).hasSize(16);
    }

    @ParameterizedTest
    @CsvSource({
        "variant-level, apple-ipod-nano-green-16g, 184",
        "master-level, apple-ipod-nano, 131",
        "attribute-sliced, apple-ipod-nano-Green, 145"
    })
    void thePlatformsInventoryExportChangesOneRecordALocale(String model, String changed, int inStock)
            throws IOException {
        String settings = "site: SiteGenesis, record-model: " + model;
        Map<String, ObjectNode> before = sync("shop", settings, "en_US");
        algolia.resetCounts();

        shop.write("full/inventory.xml.gz", Files.readAllBytes(RealData.path("sfcc/inventory-platform-export.xml.gz")));
        shop.sync();

        assertThat(algolia.operations()).as("one each for default and en_US").isEqualTo(2);
        Map<String, ObjectNode> after = algolia.records(PRODUCTS);
        assertThat(after.keySet().stream().filter(id -> !after.get(id).equals(before.get(id))))
                .containsExactly(changed);
        assertThat(sync("shop", settings + ", index-out-of-stock: false", "en_US"))
                .hasSize(inStock);
    }

    /** Another prefix means other indices, so one mirror serves many settings. */
    private Map<String, ObjectNode> sync(String prefix, String settings, String locale) {
        shop.pipelines("shop: {index-prefix: %s, source: {type: sfcc, full: full, %s}}".formatted(prefix, settings))
                .sync();
        return algolia.records(prefix + "__products__" + locale);
    }

    private static String digest(Set<String> sortedIds) throws NoSuchAlgorithmException {
        byte[] lines = (String.join("\n", sortedIds) + "\n").getBytes(UTF_8);
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(lines), 0, 8);
    }

    private static String sums(Map<String, ObjectNode> records, String... currencies) {
        return sums(records.values(), currencies);
    }

    private static String sums(Collection<ObjectNode> records, String... currencies) {
        return Stream.of(currencies)
                .map(currency -> records.stream()
                        .map(record -> record.path("price").get(currency).decimalValue())
                        .reduce(BigDecimal.ZERO, BigDecimal::add)
                        .stripTrailingZeros()
                        .toPlainString())
                .collect(Collectors.joining(" "));
    }

    private static String summary(ObjectNode record) {
        JsonNode primary = record.path("__primary_category");
        return String.join(
                "|",
                record.path("name").asText(),
                sums(List.of(record), "USD", "EUR", "JPY", "CNY"),
                record.path("in_stock").asText(),
                primary.path(String.valueOf(primary.size() - 1)).asText(),
                record.path("categoryPageId")
                        .valueStream()
                        .map(JsonNode::asText)
                        .sorted()
                        .collect(Collectors.joining(" ")),
                record.path("color").asText() + " " + record.path("size").asText(),
                record.at("/image_groups/0/images/0/dis_base_link").asText().replaceFirst(".*/images/", ""));
    }
}
