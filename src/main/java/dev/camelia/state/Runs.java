package dev.camelia.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import dev.camelia.model.Report;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs and their reports. A command hands work to the lease holder by adding one as requested. */
public final class Runs {
    public enum State {
        REQUESTED,
        RUNNING,
        DONE,
        FAILED;

        public boolean ended() {
            return this == DONE || this == FAILED;
        }
    }

    /** @param request the command's options */
    public record Run(long id, String kind, State state, JsonNode request, Instant started, Report report) {}

    private static final String SELECT = "SELECT id, kind, state, request, started, report FROM run WHERE pipeline = ?";

    private final Sql sql;
    private final long pipeline;

    Runs(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public long add(String kind, State state, JsonNode request, Instant now) {
        long id = sql.reserve("run", 1);
        sql.update(
                "INSERT INTO run (id, pipeline, kind, state, request, started, report) VALUES (?, ?, ?, ?, ?, ?, ?)",
                id,
                pipeline,
                kind,
                state.name(),
                request.toString(),
                now.toEpochMilli(),
                Report.EMPTY.toJson().toString());
        return id;
    }

    public void update(long id, State state, Report report) {
        sql.update(
                "UPDATE run SET state = ?, report = ? WHERE id = ?",
                state.name(),
                report.toJson().toString(),
                id);
    }

    public Optional<Run> find(long id) {
        return sql.first(SELECT + " AND id = ?", Runs::run, pipeline, id);
    }

    public List<Run> in(State state) {
        return sql.list(SELECT + " AND state = ? ORDER BY id", Runs::run, pipeline, state.name());
    }

    /** The runs of a kind that have not ended, oldest first. */
    public List<Run> open(String kind) {
        return sql.list(
                SELECT + " AND state IN ('REQUESTED', 'RUNNING') AND kind = ? ORDER BY id", Runs::run, pipeline, kind);
    }

    public Optional<Run> lastEnded() {
        return Stream.of(State.DONE, State.FAILED)
                .flatMap(
                        state -> sql
                                .first(
                                        SELECT + " AND state = ? ORDER BY id DESC LIMIT 1",
                                        Runs::run,
                                        pipeline,
                                        state.name())
                                .stream())
                .max(Comparator.comparingLong(Run::id));
    }

    /** A page of the runs before an id, newest first. Each state is asked for apart, as the index has them. */
    public List<Run> before(long id, Set<State> states, int limit) {
        return states.stream()
                .flatMap(state -> sql
                        .list(
                                SELECT + " AND state = ? AND id < ? ORDER BY id DESC LIMIT ?",
                                Runs::run,
                                pipeline,
                                state.name(),
                                id,
                                limit)
                        .stream())
                .sorted(Comparator.comparingLong(Run::id).reversed())
                .limit(limit)
                .toList();
    }

    public void forgetBefore(Instant moment) {
        sql.update(
                "DELETE FROM run WHERE pipeline = ? AND state IN ('DONE', 'FAILED') AND started < ?",
                pipeline,
                moment.toEpochMilli());
    }

    private static Run run(ResultSet rs) throws SQLException {
        return new Run(
                rs.getLong(1),
                rs.getString(2),
                State.valueOf(rs.getString(3)),
                Json.parse(rs.getString(4)),
                Instant.ofEpochMilli(rs.getLong(5)),
                Report.from(Json.parse(rs.getString(6))));
    }
}
