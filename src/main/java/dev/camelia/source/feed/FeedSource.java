package dev.camelia.source.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Build;
import dev.camelia.model.Entry;
import dev.camelia.model.FileFormat;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Mirror;
import dev.camelia.model.Source;
import dev.camelia.rows.Row;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** A unit is an id, and builds into the one record that the mirror has for it. */
final class FeedSource implements Source {
    private final FeedSettings settings;
    private final String index;
    private final FeedFormat format;

    FeedSource(FeedSettings settings, String index) {
        this.settings = settings;
        this.index = index;
        format = new FeedFormat(settings);
    }

    @Override
    public List<IndexSpec> indices(Mirror mirror) {
        return List.of(IndexSpec.of(index, "records", "", index + "_tmp"));
    }

    @Override
    public void listUnits(Mirror mirror, Consumer<String> units) {
        mirror.forEachKey(Stored.KIND, units);
    }

    @Override
    public void build(List<String> units, Mirror mirror, Instant now, BiConsumer<String, Build> built) {
        Map<String, List<Entry>> entries = mirror.get(Stored.KIND, units);
        for (String id : units) {
            List<Entry> found = entries.get(id);
            built.accept(
                    id,
                    found == null
                            ? new Build.Gone("the feed does not have it")
                            : build(id, found.get(0).body()));
        }
    }

    private Build build(String id, byte[] body) {
        if (settings.group().isEmpty() && body[0] == '{') {
            return new Build.Records(List.of(new IndexRecord(
                    index, new LoneRow(id, body, settings.id(), () -> record(id, (Stored.Sound) Stored.of(body))))));
        }
        Stored stored = Stored.of(body);
        return stored instanceof Stored.Sound sound
                ? new Build.Records(List.of(new IndexRecord(index, record(id, sound))))
                : new Build.Held(((Stored.Held) stored).problem());
    }

    private ObjectNode record(String id, Stored.Sound stored) {
        List<ObjectNode> rows = stored.rows();
        rows.forEach(row -> tidy(row, id));
        ObjectNode record = settings.group().map(list -> grouped(rows, list)).orElse(rows.get(rows.size() - 1));
        return record.put(IndexRecord.OBJECT_ID, id);
    }

    private void tidy(ObjectNode row, String id) {
        row.remove(Row.DELETED);
        if (!row.has(settings.id())) {
            Fields.find(row, settings.id()).ifPresent(spelling -> row.set(settings.id(), row.remove(spelling)));
        }
        // As a number, an id such as 7.10 or 12E500 would not keep its spelling.
        JsonNode value = row.path(settings.id());
        if (value.isFloatingPointNumber() || value.isBigInteger()) {
            row.put(settings.id(), id);
        }
    }

    /** Each field's first value is the record's own, since exports often fill shared columns on one row only. */
    private static ObjectNode grouped(List<ObjectNode> rows, String listName) {
        ObjectNode record = Json.object();
        ArrayNode list = Json.array();
        for (ObjectNode row : rows) {
            ObjectNode filled = list.addObject();
            row.forEachEntry((name, value) -> {
                if (Fields.isEmpty(record.path(name))) {
                    record.set(name, value);
                }
                if (!Fields.isEmpty(value)) {
                    filled.set(name, value);
                }
            });
        }
        return record.set(listName, list);
    }

    @Override
    public List<String> explain(String id, Mirror mirror, Instant now) {
        return mirror.get(Stored.KIND, id).stream()
                .map(entry -> "It was last changed by " + entry.input() + ".")
                .toList();
    }

    @Override
    public Optional<FileFormat> files() {
        return Optional.of(format);
    }
}
