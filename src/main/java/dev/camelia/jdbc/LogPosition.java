package dev.camelia.jdbc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** How far a changelog has been read: the content of its cursor. */
final class LogPosition {
    /** Versions that were passed over, first noticed at a second of the epoch. */
    record Gap(long from, long to, long since) {}

    long version;
    /** The id logged under {@link #version}; empty if the table had no rows. */
    Optional<String> lastId = Optional.empty();
    /** The lowest version in the table at the last look. */
    long lowest;
    /** In order of version. */
    final List<Gap> gaps = new ArrayList<>();

    /** Empty for the cursor of another way of watching. */
    static Optional<LogPosition> parse(String cursor) {
        if (!cursor.startsWith("{\"version\":")) {
            return Optional.empty();
        }
        JsonNode json = Json.parse(cursor);
        LogPosition position = new LogPosition();
        position.version = json.path("version").asLong();
        position.lastId = Optional.ofNullable(json.path("id").textValue());
        position.lowest = json.path("lowest").asLong();
        for (JsonNode gap : json.path("gaps")) {
            position.gaps.add(new Gap(
                    gap.path(0).asLong(), gap.path(1).asLong(), gap.path(2).asLong()));
        }
        return Optional.of(position);
    }

    void moveTo(long next, String id, long now) {
        if (next > version + 1) {
            gaps.add(new Gap(version + 1, next - 1, now));
            trim();
        }
        version = next;
        lastId = Optional.of(id);
    }

    void fill(long late) {
        for (int i = 0; i < gaps.size(); i++) {
            Gap gap = gaps.get(i);
            if (gap.from() <= late && late <= gap.to()) {
                gaps.remove(i);
                if (late < gap.to()) {
                    gaps.add(i, new Gap(late + 1, gap.to(), gap.since()));
                }
                if (gap.from() < late) {
                    gaps.add(i, new Gap(gap.from(), late - 1, gap.since()));
                }
                trim();
                return;
            }
        }
    }

    private void trim() {
        if (gaps.size() > Changelog.MAX_GAPS) {
            gaps.remove(0);
        }
    }

    @Override
    public String toString() {
        ObjectNode json = Json.object().put("version", version).put("lowest", lowest);
        lastId.ifPresent(id -> json.put("id", id));
        ArrayNode list = json.putArray("gaps");
        gaps.forEach(gap -> list.addArray().add(gap.from()).add(gap.to()).add(gap.since()));
        return json.toString();
    }
}
