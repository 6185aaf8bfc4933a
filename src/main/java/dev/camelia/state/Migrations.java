package dev.camelia.state;

import dev.camelia.model.Failure;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** The versions of the schema. */
final class Migrations {
    /** The newest migration. Knowing it spares every ordinary start the cost of loading Flyway. */
    static final int VERSION = 3;

    static final String HISTORY = "flyway_schema_history";

    private Migrations() {}

    /** The last migration that a database has had in full. */
    static long format(Sql sql) {
        return sql.number("SELECT MAX(CAST(version AS INTEGER)) FROM " + HISTORY + " WHERE success");
    }

    /** @throws Failure if a newer release has written the state, which this one could only damage */
    static boolean areDue(long format, Object place) {
        if (format > VERSION) {
            throw new Failure(
                    "the state in " + place + " has format " + format + ", and this release knows " + VERSION,
                    "Run the newer release that wrote it.");
        }
        return format < VERSION;
    }

    /** @param words what the migrations' placeholders are in this database */
    static FluentConfiguration flyway(Map<String, String> words) {
        return Flyway.configure(Migrations.class.getClassLoader()).placeholders(words);
    }
}
