package dev.camelia.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import java.util.Optional;

/** How the reload command reaches the running services, and their answer reaches it. */
public final class Reloads {
    private static final int KEPT = 100;

    private final Backend backend;

    Reloads(Backend backend) {
        this.backend = backend;
    }

    public long ask(String who) {
        return backend.write(Backend.NO_PIPELINE, sql -> {
            long id = sql.reserve("reload", 1);
            sql.update("DELETE FROM reload WHERE id <= ?", id - KEPT);
            sql.update("INSERT INTO reload (id, who) VALUES (?, ?)", id, who);
            return id;
        });
    }

    /** Zero if there has been none. */
    public long latest() {
        return backend.read(sql -> sql.number("SELECT MAX(id) FROM reload"));
    }

    public String askedBy(long id) {
        return backend.read(sql -> sql.first("SELECT who FROM reload WHERE id = ?", rs -> rs.getString(1), id))
                .orElse("");
    }

    /** Answers a request and any before it. The first service to answer is heard. */
    public void answer(long id, JsonNode outcome) {
        backend.write(
                Backend.NO_PIPELINE,
                sql -> sql.update(
                        "UPDATE reload SET outcome = ? WHERE id <= ? AND outcome IS NULL", outcome.toString(), id));
    }

    public Optional<JsonNode> outcome(long id) {
        return backend.read(sql -> sql.first(
                "SELECT outcome FROM reload WHERE id = ? AND outcome IS NOT NULL",
                rs -> Json.parse(rs.getString(1)),
                id));
    }
}
