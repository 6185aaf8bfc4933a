package dev.camelia.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A row may go out as the bytes that it came as, and must then be the same record as if it had been rewritten. */
class UnchangedRowsTest {
    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            objectID | {"objectID":"a","price":1.50}                | {"objectID":"a","price":1.50}
            objectID | { "objectID" : "a", "tags" : [ "x" ] }       | {"objectID":"a","tags":["x"]}
            objectID | {"objectID":7}                               | {"objectID":"7"}
            objectID | {"objectID":"a","_deleted":false}            | {"objectID":"a"}
            objectID | {"objectID":"a","n":{"p":1,"p":2}}           | {"objectID":"a","n":{"p":2}}
            objectID | {"objectID":"a","name":"\\u00e9"}            | {"objectID":"a","name":"é"}
            objectID | {"objectID":"a","name":"x","name":"y"}       | {"objectID":"a","name":"y"}
            sku      | {"sku":"a\\"b"}                              | {"objectID":"a\\"b","sku":"a\\"b"}
            sku      | {"sku":"a","objectID":"other"}               | {"objectID":"a","sku":"a"}
            sku      | {"SKU":"a"}                                  | {"objectID":"a","sku":"a"}
            """)
    void theIndexAndAPreviewAgree(String id, String row, String record) {
        Shop shop = new Shop(folder, algolia)
                .pipelines("shop: {settle: 1ms, source: {type: feed, snapshots: feed.ndjson, id: " + id + "}}");
        shop.write("feed.ndjson", row + "\n");

        shop.sync();

        assertThat(algolia.records("shop").values()).containsExactly((ObjectNode) Json.parse(record));
        assertThat(shop.preview("shop", "shop")).isEqualTo(algolia.records("shop"));
    }

    @Test
    void anEndlessNumberUnderAnotherSpellingOfTheIdHoldsItsRowAlone() {
        Shop shop = new Shop(folder, algolia)
                .pipelines("shop: {settle: 1ms, source: {type: feed, snapshots: feed.ndjson, id: sku}}");
        shop.write("feed.ndjson", "{\"sku\":\"f\",\"SKU\":1e99999999999}\n{\"sku\":\"g\"}\n");
        assertThat(shop.run("sync").exits(3).all()).contains("out of range");
        assertThat(algolia.records("shop")).containsOnlyKeys("g");
    }

    @Test
    void spacesDoNotCountAgainstTheSizeLimit() {
        Shop shop = new Shop(folder, algolia)
                .pipelines("shop: {settle: 1ms, max-record-bytes: 1000, source: {type: feed, snapshots: feed.ndjson}}");
        shop.write("feed.ndjson", "{\"objectID\":" + " ".repeat(2000) + "\"a\"}\n");

        shop.sync();

        assertThat(algolia.records("shop")).containsOnlyKeys("a");
    }

    @Test
    void aRecordForgetsItsBytesOnceItsFieldsCanBeChanged() {
        byte[] json = "{\"objectID\":\"a\"}".getBytes(UTF_8);
        IndexRecord record =
                new IndexRecord("shop", new LoneRow("a", json, "objectID", () -> (ObjectNode) Json.parse(json)));
        assertThat(record.original(100)).isPresent();

        record.fields().put("price", 1);

        assertThat(record.original(100)).isEmpty();
    }
}
