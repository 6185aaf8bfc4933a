package dev.camelia.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.camelia.testing.Databases;
import dev.camelia.testing.ServedDatabase;
import dev.camelia.testing.TestDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadPoolTest {
    private TestDatabase database;
    private ReadPool pool;

    @AfterEach
    void close() {
        Optional.ofNullable(pool).ifPresent(ReadPool::close);
        Optional.ofNullable(database).ifPresent(TestDatabase::close);
    }

    private void open(Databases kind) {
        database = kind.fresh();
        database.execute("CREATE TABLE parts (id INT)", "INSERT INTO parts VALUES (1), (2)");
        pool = new ReadPool(database.login(), new ReadPool.Limits(2, Duration.ofSeconds(1), Optional.empty()));
    }

    private static void assertFails(ReadPool pool, String sql, ReadFailure.Kind kind) {
        assertThatThrownBy(() -> pool.number(sql)).isInstanceOfSatisfying(ReadFailure.class, failure -> {
            assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(kind);
            assertThat(failure)
                    .hasNoCause()
                    .hasMessageNotContaining("s3cret")
                    .hasMessageNotContaining(TestDatabase.PASSWORD);
        });
    }

    @ParameterizedTest
    @EnumSource
    void namesWhatIsMissingAndGoesOn(Databases kind) {
        open(kind);
        assertFails(pool, "SELECT id FROM absent", ReadFailure.Kind.NO_TABLE);
        assertFails(pool, "SELECT " + pool.dialect().quote("nothing") + " FROM parts", ReadFailure.Kind.NO_COLUMN);
        assertThat(pool.list("SELECT id FROM parts WHERE id > ?", row -> row.getInt(1), 1))
                .containsExactly(2);
    }

    @ParameterizedTest
    @EnumSource
    void cannotWriteEvenAsTheOwner(Databases kind) {
        open(kind);
        try (ReadPool owner = new ReadPool(new Login(database.ownerUrl()), ReadPool.Limits.USUAL)) {
            assertFails(
                    owner,
                    "DELETE FROM parts" + (kind == Databases.MARIADB ? "" : " RETURNING id"),
                    ReadFailure.Kind.WRITE);
        }
        assertThat(pool.number("SELECT COUNT(*) FROM parts")).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource
    void aSnapshotSeesOneMomentAndTheNextSeesTheChange(Databases kind) {
        open(kind);
        List<Long> counts = pool.snapshot(queries -> {
            long before = queries.number("SELECT COUNT(*) FROM parts");
            database.execute("INSERT INTO parts VALUES (3)");
            return List.of(before, queries.number("SELECT COUNT(*) FROM parts"));
        });
        assertThat(counts).containsExactly(2L, 2L);
        assertThat(pool.number("SELECT COUNT(*) FROM parts")).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({
        "POSTGRESQL, SELECT pg_sleep(20)",
        "MARIADB, SELECT MAX(a.id + b.id + c.id + d.id) FROM information_schema.collations a"
                + " JOIN information_schema.collations b JOIN information_schema.collations c JOIN information_schema.collations d"
    })
    void endsASlowQuery(Databases kind, String slow) {
        open(kind);
        assertFails(pool, slow, ReadFailure.Kind.TIMEOUT);
        assertThat(pool.number("SELECT COUNT(*) FROM parts")).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aWrongPasswordIsNamedButNotShown(Databases kind) {
        open(kind);
        try (ReadPool wrong =
                new ReadPool(new Login(database.url() + "?user=reader&password=s3cret"), ReadPool.Limits.USUAL)) {
            assertFails(wrong, "SELECT 1", ReadFailure.Kind.LOGIN);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void worksAgainAfterTheServerWasDown(Databases kind) {
        open(kind);
        assertThat(pool.number("SELECT COUNT(*) FROM parts")).isEqualTo(2);
        ((ServedDatabase) database).stopServer();
        assertFails(pool, "SELECT 1", ReadFailure.Kind.UNREACHABLE);
        ((ServedDatabase) database).startServer();
        await().ignoreException(ReadFailure.class).until(() -> pool.number("SELECT COUNT(*) FROM parts") == 2);
    }

    @Test
    void aMistypedSqliteFileIsNotCreated(@TempDir Path folder) {
        pool = new ReadPool(new Login("jdbc:sqlite:" + folder.resolve("typo.db")), ReadPool.Limits.USUAL);
        assertFails(pool, "SELECT 1", ReadFailure.Kind.NO_DATABASE);
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://db/erp?password=s3cret",
                "jdbc:mysql://me:s3cret@db/erp",
                "jdbc:sqlserver://db;Password=s3cret;x=1",
                "jdbc:oracle:thin:me/s3cret@db:1521/erp"
            })
    void aUrlPrintsWithoutItsPassword(String url) {
        Login login = new Login(url);
        assertThat(login + login.scrub("cannot use " + url + " with s3cret"))
                .contains("db")
                .doesNotContain("s3cret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:sqlserver://db;user=me@corp;password=P@ssw0rd | jdbc:sqlserver://db
            jdbc:sqlserver://db:1433;password=P@ssw0rd | jdbc:sqlserver://db:1433
            jdbc:mysql://me:why?not@db/erp?tls=true | jdbc:mysql://db/erp
            jdbc:mysql://db:3306/erp?password=P@ssw0rd | jdbc:mysql://db:3306/erp
            jdbc:db2://db:50000/erp:password=x; | jdbc:db2://db:50000/erp
            jdbc:teradata://db/USER=me,PASSWORD=x | jdbc:teradata://db/USER=me""")
    void noPartOfAPasswordPassesForTheAddress(String url, String printed) {
        assertThat(new Login(url)).hasToString(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "postgresql"})
    void aLoginBeforeTheHostIsRefusedWithoutQuotingIt(String scheme) {
        pool = new ReadPool(new Login("jdbc:" + scheme + "://me:s3c/ret@127.0.0.1/erp"), ReadPool.Limits.USUAL);
        assertThatThrownBy(() -> pool.number("SELECT 1"))
                .hasMessageContaining("before its host")
                .hasMessageNotContaining("s3c");
    }
}
