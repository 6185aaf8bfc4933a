package dev.camelia.source.sql;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.Fingerprint;
import dev.camelia.jdbc.Queries;
import dev.camelia.model.Json;
import dev.camelia.model.Marks;
import dev.camelia.model.Schedule;
import dev.camelia.model.Watch;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds changed rows by a timestamp or version column.
 *
 * <p>A row gets its value when it is written and shows when it commits, so it may appear below the highest value
 * seen. The watch therefore reads from the value that was highest {@code overlap} ago, and marks the rows that are new
 * to it.
 */
final class StampWatch implements Watch {
    /** With more recent rows than this, going through all of them once is cheaper than reading these at each look. */
    static final int MAX_RECENT = 20_000;

    private static final int STEPS = 10;
    private static final Duration TICK = Duration.ofSeconds(1);

    /** The highest value at a moment. */
    private record Peak(long at, String value) {}

    private final String name;
    private final Supplier<Stamp> stamp;
    private final Schedule schedule;
    private final Duration overlap;
    private final Queries db;
    private final Clock clock;

    /** The recent rows, each with the time until which it may change again without getting another value. */
    private Map<Stamp.Row, Instant> seen = Map.of();
    /** The cursor that {@link #seen} belongs to. Any other means that its marks were not stored. */
    private String given = "";

    StampWatch(String name, Supplier<Stamp> stamp, SqlSettings settings, Queries db, Clock clock) {
        this.name = name;
        this.stamp = stamp;
        this.schedule = settings.poll();
        this.overlap = settings.overlap();
        this.db = db;
        this.clock = clock;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Schedule schedule() {
        return schedule;
    }

    @Override
    public String look(Optional<String> cursor, Marks marks, Consumer<String> notes) {
        Stamp column = stamp.get();
        String subject = Fingerprint.of(
                List.of(column.from(), column.column().name(), column.column().type()));
        Optional<ObjectNode> known = cursor.map(text -> (ObjectNode) Json.parse(text))
                .filter(json -> json.path("of").asText().equals(subject));
        if (!cursor.equals(Optional.of(given))) {
            seen = Map.of();
        }
        ObjectNode position = known.orElseGet(() -> Json.object().put("of", subject));
        Optional<String> floor = Optional.ofNullable(position.path("floor").textValue());
        Instant now = clock.instant();
        Optional<String> highest = column.highest(db, now);
        List<Stamp.Row> recent = known.isPresent() ? column.above(db, floor, now, MAX_RECENT + 1) : List.of();
        boolean fell = floor.isPresent() && !highest.equals(floor) && !column.reaches(db, floor.get());
        if (known.isEmpty() || fell || recent.size() > MAX_RECENT) {
            if (fell) {
                notes.accept("The highest " + column.column().name()
                        + " fell, as after a restore, so everything is compared.");
            }
            marks.everything();
            seen = Map.of();
            position.put("floor", highest.orElse(null)).remove("peaks");
        } else {
            if (mark(recent, now, marks)) {
                position.put("looks", position.path("looks").asLong() + 1);
            }
            raiseFloor(position, highest, now.toEpochMilli());
        }
        given = position.toString();
        return given;
    }

    private boolean mark(List<Stamp.Row> recent, Instant now, Marks marks) {
        Map<Stamp.Row, Instant> next = new HashMap<>();
        boolean marked = false;
        for (Stamp.Row row : recent) {
            Instant until = seen.get(row);
            if (until == null || !until.isAfter(now)) {
                marks.unit(SqlSource.isUsable(row.key()) ? row.key() : SqlSource.WITHOUT_ID);
                marked = true;
                // A column of whole seconds stays the same through a second edit within that second.
                until = until == null && row.value().indexOf('.') < 0 ? now.plus(TICK) : Instant.MAX;
            }
            next.put(row, until);
        }
        seen = next;
        return marked;
    }

    private void raiseFloor(ObjectNode position, Optional<String> highest, long now) {
        Deque<Peak> peaks = new ArrayDeque<>();
        position.path("peaks")
                .forEach(peak ->
                        peaks.add(new Peak(peak.path(0).asLong(), peak.path(1).asText())));
        while (!peaks.isEmpty() && Math.abs(now - peaks.getFirst().at()) >= overlap.toMillis()) {
            position.put("floor", peaks.removeFirst().value());
        }
        Peak last = peaks.isEmpty() ? new Peak(0, position.path("floor").asText()) : peaks.getLast();
        if (highest.isPresent()
                && !highest.get().equals(last.value())
                && now - last.at() >= overlap.toMillis() / STEPS) {
            peaks.add(new Peak(now, highest.get()));
        }
        ArrayNode list = position.putArray("peaks");
        peaks.forEach(peak -> list.addArray().add(peak.at()).add(peak.value()));
    }
}
