package dev.camelia.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Postgres;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackendTest {
    /** The engine outlives a crash of the server, and would carry on from a write that is no longer there. */
    @Test
    void aBulkWriteToPostgresqlWaitsForTheDisk() {
        try (Postgres postgres = Postgres.fresh();
                Backend backend = new PostgresBackend(postgres.ownerUrl())) {
            List<String> setting =
                    backend.writeBulk(1, sql -> sql.list("SHOW synchronous_commit", row -> row.getString(1)));

            assertThat(setting).containsExactly("on");
        }
    }

    @Test
    void ordinaryWritesWithoutAPauseDoNotGrowTheLogForEver(@TempDir Path folder) {
        try (Backend backend = new SqliteBackend(folder, true)) {
            backend.write(1, sql -> sql.update("CREATE TABLE filler (id INTEGER PRIMARY KEY, body BLOB)"));
            long longest = 0;
            for (int i = 0; i < 90; i++) {
                backend.write(1, sql -> sql.update("REPLACE INTO filler VALUES (1, randomblob(4000000))"));
                longest = Math.max(
                        longest,
                        folder.resolve(SqliteBackend.FILE + "-wal").toFile().length());
            }

            assertThat(longest).isLessThan(300L << 20);
        }
    }
}
