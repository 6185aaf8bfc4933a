package dev.camelia.source.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.config.SourceType;
import dev.camelia.model.Json;
import dev.camelia.testing.Databases;
import dev.camelia.testing.ServedDatabase;
import dev.camelia.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SqlFaultsTest {
    @TempDir
    Path folder;

    @AutoClose
    Erp erp;

    private void start(Databases kind, String source) {
        erp = new Erp(kind, folder).configure(source);
        erp.database.execute(
                "CREATE TABLE parts (id INT, name TEXT, extra TEXT)",
                IntStream.rangeClosed(1, 100)
                        .mapToObj(id -> "(" + id + ", 'old', '{}')")
                        .collect(Collectors.joining(", ", "INSERT INTO parts VALUES ", "")));
    }

    @ParameterizedTest
    @EnumSource
    void aMissingTableDeletesNothingAndIsTriedAgain(Databases kind) {
        start(kind, "query: SELECT * FROM parts");
        erp.shop.sync();
        erp.database.execute("UPDATE parts SET name = 'new' WHERE id = 1", "ALTER TABLE parts RENAME TO moved");
        assertThat(erp.shop.run("sync", "--timeout", "1s").exits(1).all())
                .contains("lacks a table", "parts")
                .doesNotContain(TestDatabase.PASSWORD);
        assertThat(erp.records()).hasSize(100);
        erp.database.execute("ALTER TABLE moved RENAME TO parts");
        erp.shop.sync();
        assertThat(erp.live("name")).hasSize(100).containsEntry("1", "\"new\"");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aRestartOfTheServerLosesNothing(Databases kind) {
        start(kind, "query: SELECT * FROM parts");
        erp.sync();
        erp.database.execute("UPDATE parts SET name = 'new' WHERE id = 1");
        ((ServedDatabase) erp.database).stopServer();
        erp.rig().engine().watches().lookAtAll();
        erp.rig().step();
        ((ServedDatabase) erp.database).startServer();
        assertThat(erp.rig().held()).anyMatch(text -> text.contains("cannot be reached"));
        erp.rig().sync();
        assertThat(erp.live("name")).hasSize(100).containsEntry("1", "\"new\"");
        assertThat(erp.rig().held()).isEmpty();
    }

    @Test
    void aFailedComparisonIsTriedAgainBeforeItsNextTurn() {
        start(Databases.POSTGRESQL, "query: SELECT * FROM parts");
        erp.sync();
        erp.database.execute("UPDATE parts SET name = 'new' WHERE id = 1", "ALTER TABLE parts RENAME TO moved");
        erp.rig().engine().watches().lookAtAll();
        erp.rig().step();
        assertThat(erp.rig().held()).isNotEmpty();

        erp.database.execute("ALTER TABLE moved RENAME TO parts");
        for (int second = 0; second < 5; second++) {
            erp.clock.advance(Duration.ofSeconds(1));
            erp.rig().step();
        }

        assertThat(erp.rig().held()).isEmpty();
        assertThat(erp.live("name")).containsEntry("1", "\"new\"");
    }

    @Test
    void anEmptiedTableWaitsForApproval() {
        start(Databases.POSTGRESQL, "query: SELECT * FROM parts");
        erp.sync();
        erp.database.execute("TRUNCATE parts");
        erp.sync();
        assertThat(erp.records()).hasSize(100);
        erp.rig().approve();
        erp.sync();
        assertThat(erp.records()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void badRowsAreHeldAndTheRestGoOn(Databases kind) {
        start(kind, "query: SELECT * FROM parts\njson: extra");
        erp.sync();
        erp.database.execute(
                "UPDATE parts SET name = 'new'",
                "UPDATE parts SET extra = '{} oops' WHERE id = 1",
                "INSERT INTO parts VALUES (2, 'twin', '{}'), (NULL, 'nameless', '{}')");
        erp.sync();
        assertThat(erp.live("name")).containsAllEntriesOf(Map.of("1", "\"old\"", "2", "\"old\"", "3", "\"new\""));
        assertThat(String.join("\n", erp.rig().held()))
                .contains("\"extra\" is not JSON", "several rows", "1 row whose id is null");
        assertThat(erp.shop.run("check").all()).contains("1 row without an id", "several rows for one id, as for 2");
        erp.database.execute("UPDATE parts SET extra = '{}'", "DELETE FROM parts WHERE name <> 'new'");
        erp.sync();
        assertThat(erp.rig().held()).isEmpty();
        assertThat(erp.live("name").values()).hasSize(100).containsOnly("\"new\"");
    }

    @Test
    void aListBeyondTheLimitIsHeld() {
        start(Databases.POSTGRESQL, """
                query: SELECT id FROM parts WHERE id < 3
                children: {many: {query: "SELECT id, generate_series(1, 9999 + id) FROM parts", parent: id}}
                """);
        erp.sync();
        assertThat(erp.records()).containsOnlyKeys("1");
        assertThat(erp.rig().held()).singleElement().asString().contains("more than 10,000 rows in many");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "query: SELECT * FROM parts; id: nmae | 1 | Did you mean \"name\"?",
                "query: SELECT * FROM parts; updated-at: changed | 1 | updated-at is \"changed\"",
                "query: SELECT * FROM parts; changelog: log | 1 | lacks a table",
                "query: SELECT * FROM parts; json: extras | 1 | Did you mean \"extra\"?",
                "query: SELECT now() AS id | 1 | cast it to text",
                "query: SELECT id, name, name FROM parts | 1 | two columns named",
                "query: SELECT * FORM parts | 1 | syntax error",
                "query: parts | 2 | SELECT * FROM",
                "query: SELECT * FROM parts; children: {a: {query: SELECT * FROM parts ORDER BY name, parent: id}} | 2 | order-by"
            })
    void checkNamesAMistakeInTheSettings(String source, int exit, String message) {
        start(Databases.POSTGRESQL, source.replace("; ", "\n"));
        assertThat(erp.shop.run("check").exits(exit).all()).contains(message);
    }

    @ParameterizedTest
    @EnumSource
    void initDraftsAPipelineThatWorks(Databases kind) {
        erp = new Erp(kind, folder);
        erp.database.execute(
                "CREATE TABLE customers (id INT PRIMARY KEY, a INT, b INT, c INT, d INT)",
                "CREATE TABLE products (sku VARCHAR(9) PRIMARY KEY, name TEXT, cost INT, updated_at TIMESTAMP NULL)",
                "CREATE TABLE variants (product VARCHAR(9), size INT, FOREIGN KEY (product) REFERENCES products (sku))",
                "INSERT INTO products VALUES ('P-1', 'Tent', 40, NULL)",
                "INSERT INTO variants VALUES ('P-1', 2)");
        String url = erp.database.url()
                + (kind == Databases.SQLITE ? "" : "?password=" + TestDatabase.PASSWORD + "&user=reader");
        SourceType.Draft draft = new SqlType().draft(url, folder).orElseThrow();
        assertThat(draft.yaml()).contains("updated-at: \"updated_at\"").doesNotContain(TestDatabase.PASSWORD);
        String withChildren = draft.yaml().replace("# children", "children").replace("#   \"", "  \"");
        erp.shop
                .env("DB_PASSWORD", TestDatabase.PASSWORD)
                .pipelines(draft.pipeline() + ":\n" + withChildren.indent(2))
                .sync();
        assertThat(erp.algolia.records("products").get("P-1")).isEqualTo(Json.parse("""
                {"objectID": "P-1", "sku": "P-1", "name": "Tent", "updated_at": null, "variants": [2]}"""));
    }
}
