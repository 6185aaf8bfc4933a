package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    Shop shop;

    @BeforeEach
    void open(@TempDir Path folder) {
        shop = new Shop(folder, algolia);
    }

    private void configure(String first, String second) {
        shop.pipelines("""
                first: {index: shop, source: {type: feed, snapshots: first.json}, %s}
                second: {index: shop, source: {type: feed, snapshots: second.json}, %s}
                """.formatted(first, second));
    }

    private void export(String pipeline, String records) {
        shop.write(pipeline + ".json", "[" + records.replace('\'', '"') + "]");
    }

    private String live(String id) {
        Map<String, String> fields = new TreeMap<>();
        algolia.records("shop").get(id).forEachEntry((name, value) -> fields.put(name, value.asText()));
        return fields.toString();
    }

    @Test
    void pipelinesWithDifferentRecordsKeepOutOfEachOthersWay() {
        configure("", "");
        export("first", "{'objectID':'A'}");
        export("second", "{'objectID':'B'}");
        shop.sync();

        assertThat(shop.run("reindex", "first").exits(0).out()).contains("in place");
        shop.run("verify", "--repair").exits(0);
        assertThat(algolia.records("shop")).containsOnlyKeys("A", "B");

        shop.pipelines("second: {index: shop, source: {type: feed, snapshots: second.json}}");
        assertThat(shop.run("status").out()).contains("first: orphaned");
        shop.run("pipeline", "remove", "first", "--delete-records", "--yes").exits(0);
        assertThat(algolia.records("shop")).containsOnlyKeys("B");
        assertThat(shop.run("status").out()).doesNotContain("first");
    }

    @Test
    void anObjectIdThatTwoClaimIsHeldUntilItIsFree() {
        configure("", "");
        export("first", "{'objectID':'A','by':1},{'objectID':'B'}");
        export("second", "{'objectID':'A','by':2},{'objectID':'C'}");
        shop.run("sync", "first").exits(0);

        assertThat(shop.run("sync", "second").exits(3).out()).contains("\"A\"", "the pipeline first");
        assertThat(live("A")).contains("by=1");

        export("first", "{'objectID':'B'}");
        shop.run("sync", "first").exits(0);
        shop.run("sync", "second").exits(0);
        assertThat(live("A")).contains("by=2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"search", "ingestion"})
    void eachWriterKeepsItsAttributes(String api) {
        String through = ", algolia: {api: " + api + ", region: us}";
        configure("keep: [price]" + through, "owns: [price]" + through);
        export("first", "{'objectID':'A','name':'Tent','colour':'red','price':0}");
        export("second", "{'objectID':'A','name':'ignored','price':5},{'objectID':'B','price':7}");
        shop.run("sync", "first").exits(0);
        shop.run("sync", "second").exits(0);
        assertThat(algolia.records("shop")).containsOnlyKeys("A");
        assertThat(live("A")).isEqualTo("{colour=red, name=Tent, objectID=A, price=5}");

        export("first", "{'objectID':'A','name':'Big tent'},{'objectID':'B','name':'Peg'}");
        shop.run("reindex", "first").exits(0);
        assertThat(live("A")).isEqualTo("{name=Big tent, objectID=A, price=5}");

        shop.run("verify", "second", "--repair").exits(0);
        assertThat(live("B")).isEqualTo("{name=Peg, objectID=B, price=7}");

        export("second", "{'objectID':'A','price':5}");
        shop.sync();
        assertThat(live("B")).isEqualTo("{name=Peg, objectID=B, price=null}");
        shop.run("verify").exits(0);
    }
}
