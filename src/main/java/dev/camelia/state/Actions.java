package dev.camelia.state;

import dev.camelia.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Who did what. Pipelines are named, so that the record outlives them. */
public final class Actions {
    public static final Duration KEPT = Duration.ofDays(365);

    /**
     * @param pipeline empty for what concerns the whole service
     * @param run the run that it asked for
     */
    public record Action(Instant at, String who, String pipeline, String what, Optional<Long> run) {}

    public record Row(long id, Action action) {}

    private static final String SELECT = "SELECT id, at, who, pipeline, what, run FROM action WHERE ";

    private final Backend backend;

    Actions(Backend backend) {
        this.backend = backend;
    }

    /** The wording of an action that was about certain holds. */
    public static String about(String verb, List<Hold> holds) {
        return verb + " ("
                + (holds.isEmpty()
                        ? "nothing"
                        : holds.stream()
                                .limit(5)
                                .map(hold -> Text.shorten(hold.problem().cause(), 300))
                                .collect(Collectors.joining("; ")))
                + (holds.size() > 5 ? "; and more)" : ")");
    }

    public void add(Action action) {
        backend.write(Backend.NO_PIPELINE, sql -> {
            sql.update(
                    "INSERT INTO action (id, at, who, pipeline, what, run) VALUES (?, ?, ?, ?, ?, ?)",
                    sql.reserve("action", 1),
                    action.at().toEpochMilli(),
                    action.who(),
                    action.pipeline(),
                    action.what(),
                    action.run().orElse(0L));
            // By id, which is indexed: a sync from cron every minute makes this a long table.
            return sql.update(
                    "DELETE FROM action WHERE id < (SELECT id FROM action WHERE at >= ? ORDER BY id LIMIT 1)",
                    action.at().minus(KEPT).toEpochMilli());
        });
    }

    /** Newest first. */
    public List<Row> before(long id, int limit) {
        return backend.read(sql -> sql.list(SELECT + "id < ? ORDER BY id DESC LIMIT ?", Actions::row, id, limit));
    }

    public Optional<Action> behind(long run) {
        return backend.read(sql -> sql.first(SELECT + "run = ?", Actions::row, run))
                .map(Row::action);
    }

    private static Row row(java.sql.ResultSet rs) throws java.sql.SQLException {
        return new Row(
                rs.getLong(1),
                new Action(
                        Instant.ofEpochMilli(rs.getLong(2)),
                        rs.getString(3),
                        rs.getString(4),
                        rs.getString(5),
                        Optional.of(rs.getLong(6)).filter(run -> run != 0)));
    }
}
