package dev.camelia.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetupTest {
    private static final String KEYS = """
            settings: {searchableAttributes: [name], customRanking: [desc(price)], typoTolerance: false}
            synonyms: [[bike, bicycle]]
            rules: [{objectID: sale, consequence: {params: {query: sale}}}]
            sorts: [{attribute: price}, {attribute: name, direction: desc, virtual: true}]
            """;

    @AutoClose
    final Algolia algolia = Algolia.start();

    Shop shop;

    @BeforeEach
    void exportCatalog(@TempDir Path folder) {
        shop = new Shop(folder, algolia);
        new Catalog(shop).export(3);
    }

    private void configure(String keys) {
        shop.pipelines(Catalog.PIPELINE + keys.indent(2));
        algolia.resetCounts();
    }

    private List<String> ids(String index, String kind) {
        return algolia.call("POST", "/1/indexes/" + index + "/" + kind + "/search", "{}")
                .path("hits")
                .findValuesAsText("objectID");
    }

    private List<String> writes() {
        return algolia.requestLines().stream()
                .filter(line -> line.matches("(PUT|DELETE) .*|.*/batch.*"))
                .toList();
    }

    @Test
    void goesBeforeTheRecordsAndOnlyWhenItDiffers() {
        configure(KEYS);
        assertThat(shop.run("sync", "--dry-run").exits(0).out())
                .contains(
                        "would set on shop: searchableAttributes: (absent) -> [\"name\"]",
                        "would attach shop_price_asc");
        assertThat(writes()).isEmpty();

        shop.sync();
        assertThat(writes().get(0)).startsWith("PUT /1/indexes/shop/settings");
        assertThat(algolia.indexSettings("shop").path("replicas").toString())
                .isEqualTo("[\"shop_price_asc\",\"virtual(shop_name_desc)\"]");
        assertThat(algolia.indexSettings("shop_name_desc").path("customRanking").toString())
                .isEqualTo("[\"desc(name)\",\"desc(price)\"]");
        assertThat(ids("shop", "synonyms")).hasSize(1);

        algolia.resetCounts();
        shop.sync();
        assertThat(writes()).isEmpty();
    }

    @Test
    void followsChangesAndLeavesWhatOthersMade() {
        configure(KEYS);
        shop.sync();
        algolia.call(
                "PUT",
                "/1/indexes/shop/settings",
                "{\"hitsPerPage\":7,\"replicas\":[\"shop_price_asc\",\"virtual(shop_name_desc)\",\"shop_margin\"]}");
        algolia.call("PUT", "/1/indexes/shop_margin/settings", "{\"customRanking\":[\"desc(margin)\"]}");
        algolia.call(
                "PUT",
                "/1/indexes/shop/rules/mine",
                "{\"objectID\":\"mine\",\"consequence\":{\"params\":{\"query\":\"x\"}}}");

        configure("""
                settings: {searchableAttributes: [name, sku], customRanking: [desc(sales)]}
                sorts: [{attribute: name, direction: desc, virtual: true}]
                """);
        shop.sync();

        assertThat(algolia.indices()).containsExactly("shop", "shop_margin", "shop_name_desc");
        assertThat(algolia.indexSettings("shop").path("hitsPerPage").asInt()).isEqualTo(7);
        assertThat(algolia.indexSettings("shop_margin")
                        .at("/searchableAttributes/1")
                        .asText())
                .isEqualTo("sku");
        assertThat(algolia.indexSettings("shop_margin").at("/customRanking/0").asText())
                .isEqualTo("desc(margin)");
        assertThat(algolia.indexSettings("shop_name_desc")
                        .at("/customRanking/1")
                        .asText())
                .isEqualTo("desc(sales)");
        assertThat(ids("shop", "rules")).containsExactly("mine");
        assertThat(ids("shop", "synonyms")).isEmpty();
    }

    @Test
    void aReplicaThatIsThereAlreadyIsAdoptedAsItIsAndDeletedOnlyOnRequest() {
        algolia.call("PUT", "/1/indexes/shop/settings", "{\"replicas\":[\"shop_price_asc\"]}");
        algolia.call("PUT", "/1/indexes/shop_price_asc/settings", "{\"ranking\":[\"asc(net_price)\"]}");
        configure("sorts: [{attribute: price}]");
        shop.sync();
        configure("");
        shop.sync();
        assertThat(algolia.indexSettings("shop_price_asc").at("/ranking/0").asText())
                .isEqualTo("asc(net_price)");

        shop.run("replicas", "delete", "--unused", "--yes").exits(0);
        assertThat(algolia.indices()).containsExactly("shop");
    }

    @Test
    void tooManyVirtualReplicasAreRefusedBeforeAnyIsMade() {
        configure("sorts:\n"
                + IntStream.range(0, 21)
                        .mapToObj(i -> "- {attribute: a" + i + ", virtual: true}\n")
                        .collect(Collectors.joining()));

        assertThat(shop.run("sync").exits(3).out()).contains("21 virtual replicas", "allows 20");
        assertThat(algolia.indices()).containsExactly("shop");
        assertThat(algolia.records("shop")).hasSize(3);

        shop.run("replicas", "disable-virtual", "--yes").exits(0);
        shop.sync();
        assertThat(algolia.indices()).hasSize(22);
    }

    @Test
    void replicasChangeTheirKindAndCanBeRebuilt() {
        configure(KEYS);
        shop.sync();
        shop.run("replicas", "disable-virtual", "--yes").exits(0);
        algolia.call("PUT", "/1/indexes/shop_price_asc/settings", "{\"ranking\":[\"typo\"]}");
        shop.run("replicas", "rebuild", "--yes").exits(0);

        assertThat(algolia.indexSettings("shop").path("replicas").toString()).doesNotContain("virtual");
        assertThat(algolia.indexSettings("shop_name_desc").at("/ranking/0").asText())
                .isEqualTo("desc(name)");
        assertThat(algolia.indexSettings("shop_price_asc").at("/ranking/0").asText())
                .isEqualTo("asc(price)");
    }

    @Test
    void refusedSettingsAreHeldAndRecordsFlow() {
        configure("settings: {hitsPerPage: 5}");
        algolia.inject(Fault.refuse(400).on("PUT .*/settings").saying("Invalid value for hitsPerPage"));

        assertThat(shop.run("sync").exits(3).out()).contains("Invalid value for hitsPerPage");
        assertThat(algolia.records("shop")).hasSize(3);

        algolia.clearFaults();
        shop.sync();
    }

    @Test
    void aNewIndexStartsLikeAnother() {
        algolia.call("PUT", "/1/indexes/model/settings", "{\"hitsPerPage\":7,\"distinct\":1}");
        configure("indices: [{like: model, settings: {hitsPerPage: 9}}]");

        shop.sync();

        assertThat(algolia.indexSettings("shop").path("distinct").asInt()).isEqualTo(1);
        assertThat(algolia.indexSettings("shop").path("hitsPerPage").asInt()).isEqualTo(9);
    }

    @Test
    void dedupingLosesNoKindOfSynonym() {
        configure("");
        shop.sync();
        algolia.call("POST", "/1/indexes/shop/synonyms/batch", """
                [{"objectID":"a","type":"synonym","synonyms":["tv","Telly"]},
                 {"objectID":"b","type":"synonym","synonyms":["telly","tv"]},
                 {"objectID":"c","type":"onewaysynonym","input":"tv","synonyms":["telly"]},
                 {"objectID":"d","type":"onewaysynonym","input":"telly","synonyms":["tv"]},
                 {"objectID":"e","type":"altcorrection1","word":"tv","corrections":["telly"]},
                 {"objectID":"f","type":"altcorrection2","word":"tv","corrections":["telly"]}]""");

        shop.run("synonyms", "dedupe", "--yes").exits(0);

        assertThat(ids("shop", "synonyms")).containsExactlyInAnyOrder("a", "c", "d", "e", "f");
    }

    @Test
    void checkNamesEachRightThatTheKeyLacks() {
        configure("algolia: {api-key: " + algolia.key(List.of("search", "addObject"), "shop") + "}");

        assertThat(shop.run("check").exits(1).out())
                .contains("deleteObject", "browse", "deleteIndex", "temporary index shop_tmp");
    }
}
