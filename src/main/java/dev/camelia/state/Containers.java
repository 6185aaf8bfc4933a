package dev.camelia.state;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The things that a full export replaces as a whole. */
public final class Containers {
    /**
     * @param asOf when the full export that last replaced it started
     * @param input that export's name, or empty
     */
    public record Container(long id, String name, Optional<Instant> asOf, String input) {}

    private static final String SELECT =
            "SELECT id, name, as_of, COALESCE(input, '') FROM container WHERE pipeline = ?";

    private final Sql sql;
    private final long pipeline;

    Containers(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    public List<Container> all() {
        return sql.list(SELECT, Containers::container, pipeline);
    }

    /** Those that a location's files have touched. */
    public List<Container> fedBy(String location) {
        return sql.list(
                SELECT + " AND id IN (SELECT container FROM location_container WHERE pipeline = ? AND location = ?)",
                Containers::container,
                pipeline,
                pipeline,
                location);
    }

    public Container create(String name) {
        long id = sql.reserve("container", 1);
        sql.update("INSERT INTO container (id, pipeline, name) VALUES (?, ?, ?)", id, pipeline, name);
        return new Container(id, name, Optional.empty(), "");
    }

    public void replaced(long id, Instant asOf, String input) {
        sql.update("UPDATE container SET as_of = ?, input = ? WHERE id = ?", asOf.toEpochMilli(), input, id);
    }

    /** Forgets when the containers that a location feeds were exported. */
    public void undate(String location) {
        fedBy(location)
                .forEach(container -> sql.update("UPDATE container SET as_of = NULL WHERE id = ?", container.id()));
    }

    public void touched(long id, String location) {
        sql.update(
                "INSERT INTO location_container (pipeline, location, container) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                pipeline,
                location,
                id);
    }

    Map<Long, String> names() {
        return all().stream().collect(Collectors.toMap(Container::id, Container::name));
    }

    private static Container container(ResultSet rs) throws SQLException {
        return new Container(rs.getLong(1), rs.getString(2), Sql.instant(rs, 3), rs.getString(4));
    }
}
