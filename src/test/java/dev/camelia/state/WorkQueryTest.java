package dev.camelia.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.testing.Postgres;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkQueryTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void namesThePipelinesThatHaveWorkAndNoOthers(boolean shared, @TempDir Path folder) {
        Instant now = Instant.parse("2027-01-10T09:00:00Z");
        try (Database database = Database.open(shared ? Postgres.schemaFor(folder) : folder.toString())) {
            database.pipeline("quiet").write(tables -> tables.runs().add("sync", Runs.State.DONE, Json.object(), now));
            database.pipeline("asked")
                    .write(tables -> tables.runs().add("sync", Runs.State.REQUESTED, Json.object(), now));
            database.pipeline("told")
                    .write(tables -> tables.errands().add(List.of(new Errands.Hint("blobs", "a", "", now))));
            database.pipeline("remapped").write(tables -> tables.facts().owePass(UnitQueue.NO_WAIVER));
            database.pipeline("sale")
                    .write(tables ->
                            tables.queue().mark(List.of("A"), Lane.CHANGES, now.plusSeconds(1), UnitQueue.NO_WAIVER));

            assertThat(database.pipelinesWithWork(now)).containsExactlyInAnyOrder("asked", "told", "remapped");
            assertThat(database.pipelinesWithWork(now.plusSeconds(1))).contains("sale");
        }
    }
}
