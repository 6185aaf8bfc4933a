package dev.camelia.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.jdbc.Changelog.History;
import dev.camelia.testing.Databases;
import dev.camelia.testing.TestClock;
import dev.camelia.testing.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ChangelogTest {
    private final TestClock clock = new TestClock(Instant.EPOCH);
    private final Changelog log = new Changelog("log", "version", "id", clock);
    private final List<String> seen = new ArrayList<>();
    private Optional<String> cursor = Optional.empty();

    @AutoClose
    TestDatabase database;

    @AutoClose
    ReadPool pool;

    private void open(Databases kind) {
        database = kind.fresh();
        database.execute(
                "CREATE TABLE log (version BIGINT PRIMARY KEY, id INT)", "INSERT INTO log VALUES (39, 1), (40, 2)");
        pool = new ReadPool(database.login(), ReadPool.Limits.USUAL);
        assertThat(look()).isEqualTo(History.UNKNOWN);
    }

    private History look() {
        seen.clear();
        Changelog.Progress progress = log.read(pool, cursor, seen::addAll);
        cursor = Optional.of(progress.cursor());
        return progress.history();
    }

    private void assertWhole(String... ids) {
        assertThat(look()).isEqualTo(History.WHOLE);
        assertThat(seen).containsExactly(ids);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aVersionThatCommitsLateIsRead(Databases kind) throws SQLException {
        open(kind);
        try (Connection slow = database.connect();
                var statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO log VALUES (41, 101)");
            database.execute("INSERT INTO log VALUES (42, 102)");
            assertWhole("102");
            assertWhole();
            slow.commit();
        }
        assertWhole("101");
        assertWhole();
    }

    @ParameterizedTest
    @EnumSource
    void aRolledBackVersionStallsNothingAndIsForgotten(Databases kind) {
        open(kind);
        database.execute("INSERT INTO log VALUES (42, 102)");
        assertWhole("102");
        clock.advance(Changelog.PATIENCE.plusSeconds(1));
        assertWhole();
        long before = pool.statements();
        Optional<String> idle = cursor;
        assertWhole();
        assertThat(pool.statements() - before).isEqualTo(2);
        assertThat(cursor).isEqualTo(idle);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "DELETE FROM log WHERE version < 40 | (41, 7) | WHOLE",
                "DELETE FROM log | (41, 7) | WHOLE",
                "DELETE FROM log | (45, 7) | PRUNED",
                "DELETE FROM log | (1, 7) | RESET",
                "DELETE FROM log | (39, 7), (40, 7), (41, 7) | RESET"
            })
    void tellsWhenHistoryIsGone(String prune, String rows, History expected) {
        open(Databases.SQLITE);
        database.execute(prune, "INSERT INTO log VALUES " + rows);
        assertThat(look()).isEqualTo(expected);
        database.execute("INSERT INTO log SELECT MAX(version) + 1, 8 FROM log");
        assertWhole("8");
    }

    @Test
    void aGapThatIsPrunedMayHaveHeldAChange() {
        open(Databases.SQLITE);
        database.execute("INSERT INTO log VALUES (42, 102)");
        assertWhole("102");
        database.execute("INSERT INTO log VALUES (41, 101)", "DELETE FROM log WHERE version < 42");
        assertThat(look()).isEqualTo(History.PRUNED);
        assertWhole();
    }

    @Test
    void anEmptiedLogIsReportedOnce() {
        open(Databases.SQLITE);
        database.execute("DELETE FROM log");
        assertThat(look()).isEqualTo(History.PRUNED);
        assertWhole();
        database.execute("INSERT INTO log VALUES (1, 7)");
        assertThat(look()).isEqualTo(History.RESET);
    }

    @Test
    void readsManyPagesWithACursorThatStaysSmall() {
        open(Databases.MARIADB);
        database.execute("INSERT INTO log SELECT 40 + 2 * seq, seq FROM seq_1_to_12000");
        assertThat(look()).isEqualTo(History.WHOLE);
        assertThat(seen).hasSize(12_000).doesNotHaveDuplicates();
        assertThat(cursor.orElseThrow()).hasSizeLessThan(20_000);
        assertWhole();
    }
}
