package dev.camelia.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Catalog;
import dev.camelia.bench.Contents;
import dev.camelia.bench.wide.Workload.Timing;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** First syncs whose records are changed on the way. */
final class Shaping {
    private static final int PART_BYTES = 10_000;

    private Shaping() {}

    /** What {@code init} proposes for a table. */
    static Timing typed(Bench bench, int size) throws Exception {
        Input input = Input.of(
                bench,
                Format.CSV,
                size,
                number -> {
                    ObjectNode row = Products.text(number);
                    return row.put("price", row.path("price").asText() + " USD")
                            .put("since", LocalDate.ofEpochDay(number % 20_000).toString())
                            .put("category", "Tea > Green")
                            .put(
                                    "description",
                                    "<p>" + row.path("description").asText()
                                            + "</p><ul><li><b>New</b> &amp; light</li></ul>");
                },
                size,
                number -> {
                    ObjectNode record = Products.flat(number)
                            .put("since", number % 20_000 * 86_400L)
                            .put(
                                    "description",
                                    Products.text(number).path("description").asText() + " New & light");
                    record.putObject("category").put("lvl0", "Tea").put("lvl1", "Tea > Green");
                    return record;
                });
        return input.sync(bench, input.snapshots(), """
                fields: {price: {type: number}, stock: {type: number}, on_sale: {type: boolean}, since: {type: date},
                  category: {type: hierarchy}, description: {type: html-text}}""");
    }

    static Timing expressions(Bench bench, int size) throws Exception {
        Input input = Input.of(bench, Format.NDJSON, size, Products::nested, size, number -> {
            ObjectNode record = Products.nested(number);
            return record.put("in_stock", record.path("stock").asInt() > 0)
                    .put(
                            "label",
                            record.path("brand").asText() + " "
                                    + record.path("name").asText())
                    .without(List.of("rating", "image"));
        });
        return input.sync(bench, input.snapshots(), """
                filter: '.price > 0 and .discontinued != true', drop: 'ima*',
                  transform: '.in_stock = (.stock > 0) | .label = "\\(.brand) \\(.name)" | del(.rating)'""");
    }

    static Timing joined(Bench bench, int size) throws Exception {
        Path sales = bench.folder("sales");
        Format.CSV.write(
                sales.resolve("sales.csv"),
                size,
                number -> Json.object().put("sku", Catalog.id(number)).put("sold", number % 100));
        Input input = Input.of(
                bench,
                Format.NDJSON,
                size,
                Products::nested,
                size,
                number -> Products.nested(number).put("sold", String.valueOf(number % 100)));
        return input.sync(bench, input.snapshots(), "join: {sales: {file: \"%s\", key: sku}}".formatted(sales));
    }

    /** Japanese texts of 95 KB, each of which must become ten records. */
    static Timing split(Bench bench, int size) throws Exception {
        int texts = Math.max(1, size / 95);
        Input input = Input.of(bench, Format.NDJSON, texts, number -> Products.japanese(number, 95_000));
        input.configure(
                bench, input.snapshots(), "max-record-bytes: " + PART_BYTES + ", oversize: {split: description}");
        double seconds = bench.camelia("sync").seconds();
        assertThat(Contents.of(bench.algolia(), Input.INDEX).records()).isEqualTo(10L * texts);
        Algolia algolia = bench.algolia();
        String whole = IntStream.rangeClosed(1, 10)
                .mapToObj(part -> "/1/indexes/" + Input.INDEX + "/" + Catalog.id(0) + (part == 1 ? "" : "%23" + part))
                .map(path -> algolia.call("GET", path, "").path("description").asText())
                .collect(Collectors.joining());
        assertThat(whole)
                .isEqualTo(Products.japanese(0, 95_000).path("description").asText());
        return new Timing(seconds, input.bytes());
    }
}
