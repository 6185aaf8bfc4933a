package dev.camelia.join;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.demo.DemoShop;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sources whose units are not their records, and whose files have an order of their own. */
class JoinedSourcesTest {
    private static final String PRODUCTS = "fernwick__products__en_US";

    @AutoClose
    final Algolia algolia = Algolia.start();

    @TempDir
    Path folder;

    @Test
    void aVariantsSalesRebuildItsFamilyAloneAndReplayNoArchive() {
        DemoShop demo = DemoShop.create(folder, Clock.systemUTC());
        demo.step();
        Shop shop = new Shop(folder, algolia)
                .pipelines("shop:\n" + demo.pipelineYaml().indent(2));
        shop.sync();
        List<String> ids = List.copyOf(algolia.records(PRODUCTS).keySet());
        String category = algolia.records("fernwick__categories__en_US")
                .keySet()
                .iterator()
                .next();
        String rows = "[{\"id\":\"%s\",\"sold\":%d},{\"id\":\"%s\",\"sold\":1}]";
        Path file = shop.write("sales.json", rows.formatted(ids.get(0), 5, category));
        shop.pipelines("shop:\n" + demo.pipelineYaml().indent(2) + "  join: {sales: {file: sales.json, key: id}}")
                .sync();
        long locales = algolia.indices().stream()
                .filter(index -> index.contains("__products__"))
                .count();

        shop.write("sales.json", rows.formatted(ids.get(0), 6, category));
        JsonNode report = shop.run("sync", "--json").exits(0).json().at("/pipelines/shop");

        assertThat(report.path("inputs"))
                .extracting(JsonNode::asText)
                .containsExactly(file.getFileName().toString());
        assertThat(report.path("built").asLong()).isEqualTo(1);
        assertThat(report.path("sent").asLong()).isEqualTo(locales);
        assertThat(algolia.records(PRODUCTS).get(ids.get(0)).path("sold").asInt())
                .isEqualTo(6);
        assertThat(algolia.records("fernwick__categories__en_US").get(category).has("sold"))
                .isFalse();
    }

    @Test
    void blobsAreStillReadAsDocuments() {
        Shop shop = new Shop(folder, algolia)
                .pipelines("docs: {source: {type: kontent, blobs: blobs}, join: {views: {file: views, key: id}}}");
        shop.write("blobs/a.json", """
                {"id": "a", "operation": "UPDATE", "itemRecords": [{"objectID": "a_1", "id": "a", "content": "x"}]}""");
        shop.write("views/v.json", "[{\"id\":\"a_1\",\"views\":1}]");
        shop.sync();
        shop.write("views/v.json", "[{\"id\":\"a_1\",\"views\":20}]");
        shop.sync();

        assertThat(algolia.records("docs").get("a_1").path("views").asInt()).isEqualTo(20);
    }
}
