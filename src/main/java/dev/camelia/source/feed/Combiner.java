package dev.camelia.source.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Edit;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Text;
import dev.camelia.rows.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an id's entry becomes when one input names it several times, or changes only some of its fields. */
final class Combiner {
    /** Stands for the line of a row in a delta, where an id may repeat and the last word counts. */
    static final int IN_A_DELTA = 0;

    private final FeedSettings settings;

    Combiner(FeedSettings settings) {
        this.settings = settings;
    }

    /** A patch that removes its row, however the file spelled "true". */
    static byte[] removal(ObjectNode row) {
        return Json.bytes(row.put(Row.DELETED, true));
    }

    Optional<byte[]> combine(Optional<byte[]> previous, List<Edit> edits) {
        // A bad row in a delta is held apart from the mirror, where a wrongly guessed id would stay for good.
        if (edits.stream().anyMatch(edit -> edit instanceof Edit.Patch patch && Stored.isHeld(patch.body()))) {
            return previous;
        }
        int start = edits.size();
        while (start > 0 && !(edits.get(start - 1) instanceof Edit.Remove)) {
            start--;
        }
        List<Edit> rest = edits.subList(start, edits.size());
        if (rest.isEmpty()) {
            return Optional.empty();
        }
        return rest.get(0) instanceof Edit.Patch
                ? merged(start == 0 ? previous : Optional.empty(), rest)
                : Optional.of(replaced(puts(rest)));
    }

    private byte[] replaced(List<Edit.Put> puts) {
        Edit.Put last = puts.get(puts.size() - 1);
        if (settings.group().isEmpty() && last.line() == IN_A_DELTA) {
            return last.body();
        }
        Optional<byte[]> held =
                puts.stream().map(Edit.Put::body).filter(Stored::isHeld).findFirst();
        if (held.isPresent()) {
            return held.get();
        }
        if (settings.group().isPresent()) {
            return grouped(puts);
        }
        JsonNode row = Json.parse(last.body());
        return puts.stream().allMatch(put -> RecordHash.same(Json.parse(put.body()), row))
                ? last.body()
                : new Stored.Held(new Problem(
                                repetition(puts).orElseThrow() + ", with different content",
                                "Keep one row for each id, or set group to make one record of them."))
                        .bytes();
    }

    private static byte[] grouped(List<Edit.Put> rows) {
        if (rows.stream().mapToLong(row -> row.body().length).sum() > Row.MAX_BYTES) {
            return new Stored.Held(new Problem(
                            "the " + Text.count(rows.size(), "row") + " with the id "
                                    + Text.quote(rows.get(0).address().key()) + " are longer than "
                                    + (Row.MAX_BYTES >> 20) + " MB in all",
                            "Check that this field really identifies a record."))
                    .bytes();
        }
        return Stored.together(rows.stream().map(Edit.Put::body).toList());
    }

    /** Says so if a snapshot repeats an id that should be unique. */
    Optional<String> repetition(List<? extends Edit> edits) {
        List<String> lines = puts(edits).stream()
                .filter(put -> put.line() != IN_A_DELTA)
                .map(put -> String.valueOf(put.line()))
                .toList();
        return settings.group().isPresent() || lines.size() < 2
                ? Optional.empty()
                : Optional.of("the id " + Text.quote(edits.get(0).address().key()) + " is repeated on lines "
                        + Text.some(lines, lines.size()) + " of the snapshot");
    }

    private static List<Edit.Put> puts(List<? extends Edit> edits) {
        return edits.stream()
                .filter(Edit.Put.class::isInstance)
                .map(Edit.Put.class::cast)
                .toList();
    }

    private Optional<byte[]> merged(Optional<byte[]> previous, List<Edit> patches) {
        Stored before = previous.map(Stored::of).orElse(new Stored.Sound(List.of()));
        // A few fields cannot mend a record whose other fields are unknown.
        boolean held = before instanceof Stored.Held;
        RowsById group = new RowsById();
        if (before instanceof Stored.Sound sound) {
            sound.rows().forEach(group::add);
        }
        for (Edit edit : patches) {
            ObjectNode patch = (ObjectNode) Json.parse(((Edit.Patch) edit).body());
            String id = rowId(patch);
            if (patch.path(Row.DELETED).booleanValue()) {
                group.remove(id);
                held &= !id.isEmpty();
            } else if (group.named(id).isEmpty()) {
                group.add(patch);
            } else {
                group.named(id).forEach(row -> apply(patch, row));
            }
        }
        List<ObjectNode> rows = List.copyOf(group.named(""));
        if (held) {
            return previous;
        }
        return rows.isEmpty() ? Optional.empty() : Optional.of(new Stored.Sound(rows).bytes());
    }

    /** A record's rows in their order, of which there may be thousands. The empty id names them all. */
    private final class RowsById {
        private final Map<Integer, ObjectNode> rows = new LinkedHashMap<>();
        private final Map<String, List<Integer>> places = new HashMap<>();
        private int added;

        void add(ObjectNode row) {
            places.computeIfAbsent(rowId(row), id -> new ArrayList<>(1)).add(added);
            rows.put(added++, row);
        }

        Collection<ObjectNode> named(String id) {
            return id.isEmpty()
                    ? rows.values()
                    : places.getOrDefault(id, List.of()).stream().map(rows::get).toList();
        }

        void remove(String id) {
            if (id.isEmpty()) {
                rows.clear();
                places.clear();
            } else {
                Optional.ofNullable(places.remove(id)).ifPresent(gone -> gone.forEach(rows::remove));
            }
        }
    }

    private void apply(ObjectNode patch, ObjectNode row) {
        patch.forEachEntry((name, value) -> {
            boolean blankRowId = settings.rowId().filter(name::equalsIgnoreCase).isPresent() && Fields.isEmpty(value);
            if (!blankRowId) {
                row.set(
                        Fields.find(row, name)
                                .filter(spelling -> !patch.has(spelling))
                                .orElse(name),
                        value);
            }
        });
    }

    private String rowId(ObjectNode row) {
        return settings.rowId()
                .map(name -> Fields.get(row, name).asText("").strip())
                .orElse("");
    }
}
