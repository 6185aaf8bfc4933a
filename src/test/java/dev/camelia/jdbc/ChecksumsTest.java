package dev.camelia.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.MariaDb;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ChecksumsTest {
    private static final List<Checksums.Probe> PROBES = List.of(Checksums.Probe.of("parts", "id", "a", "b"));

    @AutoClose
    final MariaDb database = MariaDb.fresh();

    @AutoClose
    final ReadPool pool = new ReadPool(database.login(), ReadPool.Limits.USUAL);

    private Optional<String> cursor = Optional.empty();

    private List<Long> changedBy(String edit) {
        database.execute(edit);
        Checksums.Comparison comparison = Checksums.compare(pool, PROBES, cursor);
        assertThat(comparison.first()).isEqualTo(cursor.isEmpty());
        cursor = Optional.of(comparison.cursor());
        return comparison.ids().boxed().toList();
    }

    @Test
    void findsEditsInsertsAndDeletes() {
        changedBy(
                "CREATE TABLE parts (id INT, a TEXT, b TEXT CHARSET latin1); INSERT INTO parts SELECT seq, seq, NULL FROM seq_1_to_100");
        assertThat(changedBy("DO 0")).isEmpty();
        assertThat(changedBy("UPDATE parts SET b = a, a = NULL WHERE id = 7")).containsExactly(7L);
        assertThat(changedBy("UPDATE parts SET b = '' WHERE id = 8")).containsExactly(8L);
        assertThat(changedBy("DELETE FROM parts WHERE id = 9")).containsExactly(9L);
        assertThat(changedBy("INSERT INTO parts VALUES (500, 'x', 'é'), (NULL, 'orphan', '')"))
                .containsExactly(500L);
    }

    @Test
    void aKeyHasTheChecksumThatItHasAsAColumn() {
        changedBy(
                "CREATE TABLE parts (id INT, a INT NOT NULL, b TEXT CHARSET latin1); INSERT INTO parts VALUES (1, 5, 'é'), (2, -6, NULL)");
        assertThat(Checksums.compare(
                                pool,
                                List.of(Checksums.Probe.keyed("parts", "id", "a")
                                        .with("b")),
                                Optional.empty())
                        .cursor())
                .isEqualTo(cursor.orElseThrow());
    }

    @Test
    void sumsAreExact() {
        database.execute("CREATE TABLE parts (id INT, a INT); INSERT INTO parts SELECT 1, seq FROM seq_1_to_300000");
        assertThat(Long.parseLong(Checksums.whole(pool, List.of(Checksums.Probe.keyed("parts", "id", "a"))), 36))
                .isEqualTo(pool.number("SELECT SUM(CRC32(CRC32(CONCAT(id, CHAR(31), a)))) FROM parts"));
    }

    @Test
    void subjectsThatAreComparedTogetherKeepTheirOwnChanges() {
        database.execute(
                "CREATE TABLE parts (id INT, a TEXT, b TEXT); INSERT INTO parts SELECT seq, '', '' FROM seq_1_to_9");
        List<Checksums.Subject> subjects = Stream.of("a", "b")
                .map(column -> List.of(Checksums.Probe.of("parts", "id", column)))
                .map(probes -> new Checksums.Subject(
                        probes,
                        Optional.of(Checksums.compare(pool, probes, Optional.empty())
                                .cursor()),
                        0))
                .toList();
        database.execute("UPDATE parts SET a = 'x' WHERE id = 3", "UPDATE parts SET b = 'x' WHERE id = 8");
        assertThat(Checksums.compare(pool, subjects, 2))
                .map(found -> found.ids().boxed().toList())
                .containsExactly(List.of(3L), List.of(8L));
    }

    @Test
    void growingWidensTheRangesWithoutFalseAlarms() {
        changedBy(
                "CREATE TABLE parts (id INT, a TEXT, b TEXT); INSERT INTO parts SELECT seq, seq, '' FROM seq_0_to_1023");
        assertThat(changedBy("INSERT INTO parts SELECT seq, seq, '' FROM seq_1024_to_60000"))
                .startsWith(1024L)
                .contains(60_000L);
        assertThat(cursor.orElseThrow()).hasSizeLessThan(88_000);
        assertThat(changedBy("UPDATE parts SET a = 33 - a WHERE id IN (16, 17)"))
                .contains(16L, 17L)
                .hasSize(16);
    }
}
