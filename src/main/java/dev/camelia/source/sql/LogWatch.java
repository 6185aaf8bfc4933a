package dev.camelia.source.sql;

import dev.camelia.jdbc.Changelog;
import dev.camelia.jdbc.Dialect;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Failure;
import dev.camelia.model.Marks;
import dev.camelia.model.Schedule;
import dev.camelia.model.Text;
import dev.camelia.model.Watch;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds changed and deleted rows in a changelog table. */
final class LogWatch implements Watch {
    private final Schedule schedule;
    private final Queries db;
    private final SqlSettings.Log log;
    private final Clock clock;
    private @Nullable Changelog changelog;

    LogWatch(SqlSettings.Log log, Schedule schedule, Queries db, Clock clock) {
        this.log = log;
        this.schedule = schedule;
        this.db = db;
        this.clock = clock;
    }

    /** @throws Failure unless the table is there and fits the settings */
    static Changelog open(SqlSettings.Log log, Queries db, Clock clock) {
        Columns columns = new Query("the changelog " + log.table(), "SELECT * FROM " + log.table()).describe(db);
        Column version = columns.named("version", log.version());
        if (!version.type().isExactNumber() && db.dialect() != Dialect.SQLITE) {
            throw new Failure(
                    "the changelog's column " + Text.quote(version.name()) + " is not a whole number",
                    "Set version to its auto-increment column.");
        }
        Column id = columns.key("id", log.id());
        if (id.equals(version)) {
            throw new Failure(
                    "the changelog's id and version are the same column",
                    "Set its id to the column that names the changed row.");
        }
        return new Changelog(
                log.table(), db.dialect().quote(version.name()), db.dialect().quote(id.name()), id.at(2)::key, clock);
    }

    @Override
    public String name() {
        return "changelog";
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public String look(Optional<String> cursor, Marks marks, Consumer<String> notes) {
        if (changelog == null) {
            changelog = open(log, db, clock);
        }
        Changelog.Progress progress = changelog.read(
                db, cursor, ids -> ids.stream().filter(SqlSource::isUsable).forEach(marks::unit));
        if (!progress.complete()) {
            marks.everything();
        }
        progress.note().ifPresent(notes);
        return progress.cursor();
    }
}
