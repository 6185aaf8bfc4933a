package dev.camelia.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Lane;
import dev.camelia.model.Report;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** What users stored with an earlier release opens whole. */
class UpgradeTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"1, 3", "2, 4"})
    void aFolderKeepsItsMirrorLedgerAndQueue(int format, int backlog) throws IOException, SQLException {
        try (Algolia algolia = Algolia.start()) {
            Path state = Files.createDirectories(folder.resolve("old"));
            try (Connection connection =
                            DriverManager.getConnection("jdbc:sqlite:" + state.resolve(SqliteBackend.FILE));
                    Statement statement = connection.createStatement()) {
                statement.executeUpdate(new ClassPathResource("state/format-" + format + ".sql")
                        .getContentAsString(UTF_8)
                        .replace("ALGOLIA_URL", algolia.url().toString()));
            }
            Shop shop = new Shop(folder, algolia)
                    .configure(
                            "state: old",
                            "tents: {settle: 1ms, source: {type: feed, snapshots: full, deltas: changes}}");
            // The inputs have expired, so the mirror is all that there is.
            shop.write("full/.keep", "");
            shop.write("changes/.keep", "");

            try (Rig rig = new Rig(shop, "tents", new TestClock(Instant.parse("2027-01-05T00:00:00Z")))) {
                assertThat(rig.status().backlog()).isEqualTo(backlog);
                rig.requests().resume();
                Report report = rig.sync();

                assertThat(report.get(Report.Figure.SENT)).isEqualTo(1);
                assertThat(algolia.records("tents")).containsOnlyKeys("b");
                assertThat(algolia.records("tents").get("b").path("price").asInt())
                        .isEqualTo(19);

                assertThat(rig.finish(rig.reindex()).error()).isEmpty();
                assertThat(algolia.records("tents")).containsOnlyKeys("a", "b", "c");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void postgresqlKeepsItsRows(String format) throws SQLException {
        try (Postgres postgres = Postgres.fresh()) {
            Migrations.flyway(PostgresBackend.WORDS)
                    .dataSource(new DriverManagerDataSource(postgres.ownerUrl()))
                    .schemas("camelia")
                    .callbacks(new ClusterTables())
                    .target(format)
                    .load()
                    .migrate();
            try (Connection connection = DriverManager.getConnection(postgres.ownerUrl());
                    Statement statement = connection.createStatement()) {
                statement.execute(
                        "INSERT INTO camelia.pipeline (id, name) VALUES (7, 'tents'); INSERT INTO camelia.queue VALUES (7, 'a', 1, 0, 1, 0)");
            }

            try (Database database = Database.open(postgres.ownerUrl())) {
                database.pipeline("tents").write(tables -> {
                    tables.passPages().add(List.of("a", "b"), Instant.EPOCH, Instant.EPOCH, UnitQueue.NO_WAIVER);
                    assertThat(tables.queue().upcoming(Lane.BULK, 10))
                            .map(UnitQueue.Marked::unit)
                            .containsExactly("a", "b");
                });
            }
        }
    }
}
