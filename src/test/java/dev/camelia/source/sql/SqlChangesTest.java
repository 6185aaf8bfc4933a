package dev.camelia.source.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Json;
import dev.camelia.model.Report.Figure;
import dev.camelia.testing.Databases;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SqlChangesTest {
    private static final String QUERY = "query: SELECT id, price, changed, version FROM parts WHERE price > 0\n";

    @TempDir
    Path folder;

    @AutoClose
    Erp erp;

    private void start(Databases kind, String watching) {
        erp = new Erp(kind, folder).configure(QUERY + watching);
        erp.database.execute(
                "CREATE TABLE parts (id INT PRIMARY KEY, price INT, changed TIMESTAMP NULL, version INT)",
                "CREATE TABLE tags (part INT, tag INT, version INT)",
                "CREATE TABLE log (version INT PRIMARY KEY, id INT)",
                "INSERT INTO log VALUES (40, 1)",
                "INSERT INTO parts VALUES (101, 1, '2027-03-01 11:00:00', 39), (102, 2, '2027-03-01 11:00:01', 40)");
        assertThat(erp.sync().get(Figure.SENT)).isEqualTo(2);
    }

    private static String[] edit(int id, int price, int version) {
        return new String[] {
            "UPDATE parts SET price = %d, changed = '2027-03-01 12:00:%d', version = %d WHERE id = %d"
                    .formatted(price, version, version, id),
            "INSERT INTO log VALUES (%d, %d)".formatted(version, id)
        };
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, changelog: log", "MARIADB, changelog: log",
        "POSTGRESQL, updated-at: changed", "MARIADB, updated-at: changed",
        "POSTGRESQL, updated-at: version", "MARIADB, updated-at: version"
    })
    void aChangeThatCommitsAfterALaterOneArrives(Databases kind, String watching) throws SQLException {
        start(kind, watching);
        try (Connection slow = erp.database.connect();
                var statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            for (String sql : edit(101, 11, 41)) {
                statement.execute(sql);
            }
            erp.database.execute(edit(102, 22, 42));
            erp.poll();
            assertThat(erp.live("price")).isEqualTo(Map.of("101", "1", "102", "22"));
            erp.clock.advance(Duration.ofSeconds(30));
            erp.rig().restart();
            erp.poll();
            slow.commit();
        }
        erp.poll();
        assertThat(erp.live("price")).isEqualTo(Map.of("101", "11", "102", "22"));
    }

    @ParameterizedTest
    @EnumSource
    void aSecondEditWithinTheSameSecondArrivesAndThenAllIsQuiet(Databases kind) {
        start(kind, "updated-at: changed");
        erp.database.execute(edit(101, 11, 41));
        erp.poll();
        erp.database.execute("UPDATE parts SET price = 12 WHERE id = 101");
        erp.clock.advance(Duration.ofSeconds(1));
        erp.poll();
        assertThat(erp.live("price")).containsEntry("101", "12");
        assertThat(erp.poll()).isFalse();
        erp.clock.advance(Duration.ofMinutes(2));
        erp.poll();
        Optional<String> cursor =
                erp.rig().store().read(tables -> tables.facts().get("cursor:updated"));
        assertThat(Json.parse(cursor.orElseThrow()).path("floor").asText()).isEqualTo("2027-03-01 12:00:41");
    }

    @ParameterizedTest
    @EnumSource
    void aDateFarInTheFutureHidesNoChange(Databases kind) {
        start(kind, "updated-at: changed");
        erp.database.execute("UPDATE parts SET changed = '2037-01-01 00:00:00' WHERE id = 101");
        for (int i = 0; i < 2; i++) {
            erp.poll();
            erp.clock.advance(Duration.ofMinutes(2));
        }
        erp.database.execute(edit(102, 22, 42));
        erp.poll();
        assertThat(erp.live("price")).containsEntry("102", "22");
    }

    @ParameterizedTest
    @CsvSource({"changelog: log, was reset", "updated-at: version, fell"})
    void aRestoredDatabaseIsReportedAndCompared(String watching, String note) {
        start(Databases.POSTGRESQL, watching);
        erp.database.execute(
                "UPDATE parts SET price = 5, version = 1", "DELETE FROM log", "INSERT INTO log VALUES (1, 102)");
        long run = erp.rig().requests().sync();
        erp.rig().engine().tick();
        erp.rig()
                .engine()
                .watches()
                .look(erp.rig().engine().pipeline().source().watches().get(0).name());
        assertThat(erp.rig().finish(run).notes()).anyMatch(text -> text.contains(note));
        assertThat(erp.live("price")).isEqualTo(Map.of("101", "5", "102", "5"));
    }

    @ParameterizedTest
    @EnumSource
    void aChangedChildReachesItsParent(Databases kind) {
        start(kind, "children: {tags: {query: SELECT * FROM tags, parent: part, updated-at: version}}");
        erp.database.execute("INSERT INTO tags VALUES (102, 7, 1)");
        erp.poll();
        assertThat(erp.live("tags")).isEqualTo(Map.of("101", "[]", "102", "[{\"tag\":7,\"version\":1}]"));
    }

    @Test
    void aRowThatCameAndWentBetweenComparisonsLeavesNoGhost() {
        start(Databases.SQLITE, "updated-at: version");
        erp.database.execute("INSERT INTO parts VALUES (103, 3, NULL, 41)");
        erp.poll();
        assertThat(erp.records()).containsKey("103");
        erp.database.execute("DELETE FROM parts WHERE id = 103");
        erp.algolia.resetCounts();
        erp.sync();
        assertThat(erp.records()).containsOnlyKeys("101", "102");
        assertThat(erp.algolia.operations()).isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource
    void randomEditsEndEqualToTheDatabase(Databases kind) {
        start(kind, "changelog: log\nchildren: {tags: {query: 'SELECT part, tag FROM tags', parent: part}}");
        Random random = new Random(5 + kind.name().length());
        for (int version = 41; version < 240; version += 1 + random.nextInt(2)) {
            int id = 100 + random.nextInt(20);
            erp.database.execute(
                    switch (random.nextInt(4)) {
                        case 0 -> "DELETE FROM parts WHERE id = " + id;
                        case 1 -> "INSERT INTO tags VALUES (%d, %d, 0)".formatted(id, random.nextInt(50));
                        case 2 -> "UPDATE parts SET price = %d WHERE id = %d".formatted(random.nextInt(3), id);
                        default ->
                            "INSERT INTO parts (id, price) SELECT %1$d, 9 WHERE NOT EXISTS (SELECT 1 FROM parts WHERE id = %1$d)"
                                    .formatted(id);
                    },
                    "INSERT INTO log VALUES (%d, %d)".formatted(version, id));
            switch (random.nextInt(20)) {
                case 0 -> erp.rig().restart();
                case 1 -> erp.database.execute("DELETE FROM log WHERE version < " + version);
                case 2, 3, 4 -> erp.poll();
                default -> erp.rig().step();
            }
        }
        erp.poll();
        Map<String, String> expected = new TreeMap<>();
        erp.database
                .jdbc()
                .queryForList("SELECT id FROM parts WHERE price > 0", Integer.class)
                .forEach(id -> expected.put(
                        id.toString(),
                        erp.database
                                .jdbc()
                                .queryForList("SELECT tag FROM tags WHERE part = ? ORDER BY tag", Integer.class, id)
                                .toString()
                                .replace(" ", "")));
        assertThat(erp.live("tags")).isNotEmpty().isEqualTo(expected);
        assertThat(erp.sync().get(Figure.SENT)).isZero();
    }
}
