package dev.camelia.bench.wide;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Catalog;
import dev.camelia.bench.wide.Workload.Timing;
import dev.camelia.model.Json;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** First syncs of each format, and of rows in odd forms. */
final class Feeds {
    private static final int ROWS_A_GROUP = 5;
    private static final int LARGE_GROUPS = 100;
    private static final int WIDE_ROWS = 4000;
    private static final String LARGE_RECORDS = "max-record-bytes: 4000000";

    private Feeds() {}

    static Workload of(Format format, IntFunction<ObjectNode> row) {
        return of(format, 1, row);
    }

    static Workload of(Format format, int kilobytesARow, IntFunction<ObjectNode> row) {
        return (bench, size) ->
                Input.of(bench, format, size / kilobytesARow, row).sync(bench);
    }

    /** The rows grow wider with the size, and stay as many. */
    static Timing wideRows(Bench bench, int size) throws Exception {
        return Input.of(bench, Format.CSV, WIDE_ROWS, number -> Products.wide(number, 2 + size / 60))
                .sync(bench);
    }

    static Timing grouped(Bench bench, int size) throws Exception {
        Input input = groups(bench, size / ROWS_A_GROUP, ROWS_A_GROUP, Products::text);
        return input.sync(bench, input.snapshots() + ", group: variants", "");
    }

    /** A delta that is merged row by row into groups, which grow with the size and stay as many. */
    static Timing largeGroups(Bench bench, int size) throws Exception {
        Input input = groups(
                bench,
                LARGE_GROUPS,
                Math.max(2, size / 10),
                number -> Json.object()
                        .put("sku", Catalog.id(~number))
                        .put("color", Catalog.word(number % 500))
                        .put("price", number % 997 + ".95"));
        return input.sync(
                bench,
                "deltas: \"%s\", group: variants, merge: true, row-id: sku"
                        .formatted(input.file().getParent()),
                LARGE_RECORDS);
    }

    /** A group's rows lie far apart. */
    private static Input groups(Bench bench, int groups, int rowsEach, IntFunction<ObjectNode> fields)
            throws Exception {
        IntFunction<ObjectNode> row = number -> fields.apply(number).put("objectID", Catalog.id(number % groups));
        return Input.of(bench, Format.CSV, groups * rowsEach, row, groups, group -> {
            ObjectNode record = row.apply(group);
            ArrayNode variants = record.putArray("variants");
            IntStream.range(0, rowsEach).forEach(place -> variants.add(row.apply(group + place * groups)));
            return record;
        });
    }
}
