package dev.camelia.bench.scenario;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Catalog;
import dev.camelia.bench.Contents;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import dev.camelia.bench.baseline.ClientLoad.Way;
import dev.camelia.bench.baseline.JdbcLoop;
import dev.camelia.model.Json;
import dev.camelia.testing.Postgres;
import java.util.List;
import java.util.function.Function;

/** A first {@code sync} of a PostgreSQL table against a JDBC loop, and a comparison that finds nothing. */
public final class SqlLoad implements Scenario {
    private static final String QUERY = "SELECT * FROM parts";
    private static final List<String> COLUMNS =
            List.of("objectID", "name", "brand", "color", "price", "stock", "on_sale", "url", "image", "description");

    @Override
    public List<Result> run(Bench bench) throws Exception {
        try (Postgres database = Postgres.fresh()) {
            Contents contents = fill(database, bench.records());
            bench.configure("parts: {source: {type: sql, url: \"%s\", query: %s, id: objectID}}"
                    .formatted(database.ownerUrl(), QUERY));
            Trial again = () -> {
                double seconds = bench.camelia("sync").seconds();
                bench.check("parts", contents);
                return seconds;
            };
            Trial first = () -> {
                bench.reset();
                return again.run();
            };
            Function<Way, Trial> loop = way -> () -> {
                bench.reset();
                double seconds = bench.baseline(
                                JdbcLoop.class, bench.algolia().url(), "parts", database.ownerUrl(), QUERY, way)
                        .seconds();
                bench.check("parts", contents);
                return seconds;
            };
            List<Samples> times = bench.interleave(
                    first, again, loop.apply(Way.SAVE_AND_WAIT), loop.apply(Way.SAVE_AND_WAIT_FOR_LAST));
            return List.of(
                    Result.faster("First load of a table", times.get(0), "JDBC loop, waiting", times.get(2), 3),
                    Result.faster(
                            "First load of a table", times.get(0), "JDBC loop, last task awaited", times.get(3), 1.5),
                    Result.faster("Comparing an unchanged table", times.get(1), "JDBC loop, waiting", times.get(2), 3));
        }
    }

    /** Makes the table {@code parts}, and tells what an index of it holds. */
    public static Contents fill(Postgres database, int rows) {
        database.execute("""
                CREATE TABLE parts ("objectID" text PRIMARY KEY, name text, brand text, color text, price numeric(8,2),
                stock int, on_sale boolean, url text, image text, description text)""");
        Contents contents = Contents.NONE;
        ArrayNode page = Json.array();
        for (int number = 0; number < rows; number++) {
            ObjectNode record = ((ObjectNode) Json.parse(Catalog.record(number, 0))).retain(COLUMNS);
            contents = contents.with(record.toString());
            if (page.add(record).size() == 5000 || number == rows - 1) {
                database.jdbc()
                        .update(
                                "INSERT INTO parts SELECT * FROM json_populate_recordset(NULL::parts, ?::json)",
                                page.toString());
                page.removeAll();
            }
        }
        database.execute("VACUUM ANALYZE parts", "CHECKPOINT");
        return contents;
    }
}
