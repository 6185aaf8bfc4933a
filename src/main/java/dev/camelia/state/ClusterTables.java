package dev.camelia.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.callback.BaseCallback;
import org.flywaydb.core.api.callback.Context;
import org.flywaydb.core.api.callback.Event;
import org.springframework.core.io.ClassPathResource;

/** Adds to a migration, in its transaction, what only PostgreSQL has. Quartz's tables come from its own jar. */
final class ClusterTables extends BaseCallback {
    private static final Map<String, List<String>> SCRIPTS = Map.of(
            "1", List.of("org/quartz/impl/jdbcjobstore/tables_postgres.sql", "db/cluster.sql"),
            "3", List.of("db/uncompressed.sql"));

    @Override
    public boolean supports(Event event, Context context) {
        return event == Event.AFTER_EACH_MIGRATE;
    }

    @Override
    public void handle(Event event, Context context) {
        try (var statement = context.getConnection().createStatement()) {
            for (String script :
                    SCRIPTS.getOrDefault(context.getMigrationInfo().getVersion().getVersion(), List.of())) {
                statement.execute(
                        new ClassPathResource(script).getContentAsString(UTF_8).replace("COMMIT;", ""));
            }
        } catch (IOException | SQLException e) {
            throw new FlywayException(e);
        }
    }
}
