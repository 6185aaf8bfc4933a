package dev.camelia.source.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.testing.Databases;
import dev.camelia.testing.MariaDb;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SqlTypesTest {
    @TempDir
    Path folder;

    /** Each line is a column's type, a value and its JSON. A second row has null everywhere. */
    private void assertBecomes(Databases kind, String cases) {
        boolean mysql = kind == Databases.MARIADB && MariaDb.MYSQL.isPresent();
        List<String[]> columns = cases.lines()
                .filter(line -> !(mysql && line.startsWith("uuid")))
                .map(line -> line.split(" \\| "))
                .toList();
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try (Erp erp = new Erp(kind, folder).configure("query: SELECT * FROM t")) {
            if (mysql) {
                // It refuses zero dates by default, and old tables have them all the same.
                erp.database.execute("SET sql_mode = ''");
            }
            erp.database.execute(
                    IntStream.range(0, columns.size())
                            .mapToObj(i -> "c" + i + " " + columns.get(i)[0] + " NULL")
                            .collect(Collectors.joining(", ", "CREATE TABLE t (id INT, ", ")")),
                    columns.stream()
                            .map(column -> column[1])
                            .collect(Collectors.joining(", ", "INSERT INTO t VALUES (1, ", ")")),
                    "INSERT INTO t (id) VALUES (2)");
            Map<String, ObjectNode> records = erp.shop.preview("parts", "parts");
            assertSoftly(softly -> {
                for (int i = 0; i < columns.size(); i++) {
                    String[] column = columns.get(i);
                    softly.assertThat(records.get("1").path("c" + i))
                            .as(column[0])
                            .hasToString(column[2]);
                    softly.assertThat(records.get("2").path("c" + i))
                            .as(column[0])
                            .hasToString("null");
                }
            });
        } finally {
            TimeZone.setDefault(zone);
        }
    }

    @Test
    void postgresql() {
        assertBecomes(Databases.POSTGRESQL, """
                text | 'Crème 🍵 ' | "Crème 🍵 "
                char(5) | 'ab' | "ab"
                bigint | 9007199254740993 | 9007199254740993
                numeric(10,2) | 7.1 | 7.10
                numeric | 'NaN' | null
                real | 0.1 | 0.1
                float8 | '-Infinity' | null
                money | -1234.5 | -1234.50
                boolean | false | false
                bit(3) | B'101' | "101"
                date | '2027-03-14' | "2027-03-14"
                date | 'infinity' | null
                time | '02:30' | "02:30:00"
                timestamp | '2027-03-14 02:30:00.250' | "2027-03-14T02:30:00.25"
                timestamptz | '2027-03-14 02:30:00+01' | "2027-03-14T01:30:00Z"
                timestamptz | 'infinity' | null
                interval | '3 days' | "3 days"
                uuid | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' | "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
                bytea | 'hi' | "aGk="
                jsonb | '{"a": [1.50, null]}' | {"a":[1.50,null]}
                json | '"x"' | "x"
                text[] | '{a,"b,c",NULL}' | ["a","b,c",null]
                int[] | '{{1,2},{3,4}}' | [[1,2],[3,4]]
                numeric[] | '{}' | []
                boolean[] | '{t,f}' | [true,false]
                jsonb[] | ARRAY['{"a":1}'::jsonb] | [{"a":1}]
                timestamptz[] | '{"2027-03-14 02:30:00+01"}' | ["2027-03-14T01:30:00Z"]
                """);
    }

    @Test
    void mariadb() {
        assertBecomes(Databases.MARIADB, """
                text | 'Crème 🍵 ' | "Crème 🍵 "
                enum('s','m') | 'm' | "m"
                bigint unsigned | 18446744073709551615 | 18446744073709551615
                int(5) zerofill | 42 | 42
                decimal(10,2) | 7.1 | 7.10
                float | 0.1 | 0.1
                boolean | 1 | true
                boolean | 3 | 3
                tinyint | 1 | 1
                bit(1) | 1 | true
                bit(8) | 5 | 5
                year | 2027 | 2027
                date | '2027-03-14' | "2027-03-14"
                date | '0000-00-00' | null
                datetime | '0000-00-00 00:00:00' | null
                datetime | '2027-00-00 00:00:00' | null
                time | '-100:30' | "-100:30:00"
                datetime(3) | '2027-03-14 02:30:00.250' | "2027-03-14T02:30:00.25"
                datetime | '2027-03-14 02:30:00' | "2027-03-14T02:30:00"
                timestamp | '2027-03-14 02:30:00' | "2027-03-14T02:30:00Z"
                uuid | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' | "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
                blob | 'hi' | "aGk="
                varchar(9) collate utf8mb4_bin | 'hi' | "hi"
                json | '{"a": [1.25, null]}' | {"a":[1.25,null]}
                """);
    }

    @Test
    void sqlite() {
        assertBecomes(Databases.SQLITE, """
                text | '00420' | "00420"
                integer | 9007199254740993 | 9007199254740993
                integer | 'none' | "none"
                decimal(10,2) | 7.1 | 7.1
                real | 9e999 | null
                boolean | 1 | true
                date | '2027-03-14' | "2027-03-14"
                datetime | '2027-03-14 02:30:00' | "2027-03-14T02:30:00"
                datetime | '2027-03-14 02:30:00.120000+00:00' | "2027-03-14T02:30:00.12+00:00"
                timestamp | '2027-03-14T02:30:00.000+10:00' | "2027-03-14T02:30:00+10:00"
                datetime | 1800000000 | 1800000000
                blob | x'6869' | "aGk="
                json | '{"a": [1.50, null]}' | {"a":[1.50,null]}
                """);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "POSTGRESQL | text | '00420' '420' '7.10' '7.1' '12E500' 'x''--' | 00420 420 7.10 7.1 12E500 x'--",
                "MARIADB | varchar(9) | '00420' '420' '7.10' '7.1' '12E500' 'a' 'A' 'x''--' | 00420 420 7.10 7.1 12E500 a A x'--",
                "SQLITE | text | '00420' '420' '7.10' '7.1' '12E500' 'x''--' | 00420 420 7.10 7.1 12E500 x'--",
                "SQLITE | blob | 1 'one' 2.5 x'ff' | 1 one 2.5 ff",
                "POSTGRESQL | char(9) | 'ab' | ab",
                "POSTGRESQL | varchar(9) | 'a\"b' 'c\\' '{d,e}' 'NULL' | a\"b c\\ {d,e} NULL",
                "POSTGRESQL | smallint | 7 -8 | 7 -8",
                "POSTGRESQL | numeric | 7.10 12345678901234567890123 | 7.10 12345678901234567890123",
                "POSTGRESQL | uuid | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11' | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
                "MARIADB | bigint unsigned | 18446744073709551615 18446744073709551614 | 18446744073709551615 18446744073709551614",
                "MARIADB | binary(2) | x'00ff' | 00ff"
            })
    void everyKindOfIdFindsItsRowAgain(Databases kind, String type, String values, String ids) {
        try (Erp erp = new Erp(kind, folder).configure("query: SELECT * FROM t;\nid: SKU")) {
            erp.database.execute(
                    "CREATE TABLE t (sku " + type + ")", "INSERT INTO t VALUES (" + values.replace(" ", "), (") + ")");
            assertThat(erp.shop.preview("parts", "parts")).containsOnlyKeys(ids.split(" "));
            assertThat(erp.shop.run("explain", "parts", "no' such").out()).contains("gives no row");
            String first = ids.substring(0, (ids + " ").indexOf(' '));
            assertThat(erp.shop.run("explain", "parts", first).out())
                    .contains("gives a row with this id")
                    .doesNotContain("spells this id");
        }
    }

    @ParameterizedTest
    @EnumSource
    void childrenBecomeListsInASteadyOrder(Databases kind) {
        try (Erp erp = new Erp(kind, folder).configure("""
                query: SELECT * FROM parts -- all of them
                json: extra
                children:
                  sizes: {query: SELECT * FROM sizes, parent: part, order-by: size desc}
                  tags: {query: "SELECT part, tag FROM tags GROUP BY part, tag", parent: part}
                """)) {
            erp.database.execute(
                    "CREATE TABLE parts (id INT)",
                    "CREATE TABLE sizes (part INT, size INT, extra TEXT)",
                    "CREATE TABLE tags (part INT, tag VARCHAR(9))",
                    "INSERT INTO parts VALUES (1), (2)",
                    "INSERT INTO sizes VALUES (1, 9, '[2]'), (1, 10, NULL), (1, 9, '[1]'), (77, 1, NULL)",
                    "INSERT INTO tags VALUES (1, 'red'), (1, 'new'), (1, 'red')");
            erp.sync();
            assertThat(erp.live("sizes"))
                    .isEqualTo(Map.of(
                            "1",
                            "[{\"size\":10,\"extra\":null},{\"size\":9,\"extra\":[1]},{\"size\":9,\"extra\":[2]}]",
                            "2",
                            "[]"));
            assertThat(erp.live("tags")).isEqualTo(Map.of("1", "[\"new\",\"red\"]", "2", "[]"));
        }
    }
}
