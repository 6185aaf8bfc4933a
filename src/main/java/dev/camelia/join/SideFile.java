package dev.camelia.join;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.JoinSettings;
import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Edit;
import dev.camelia.model.Edits;
import dev.camelia.model.Entry;
import dev.camelia.model.FileFormat;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Json;
import dev.camelia.model.Location;
import dev.camelia.model.Marks;
import dev.camelia.model.Mirror;
import dev.camelia.model.Part;
import dev.camelia.model.Place;
import dev.camelia.model.Problem;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Text;
import dev.camelia.rows.BadRow;
import dev.camelia.rows.Layout;
import dev.camelia.rows.Row;
import dev.camelia.rows.RowSink;
import dev.camelia.rows.Rows;
import dev.camelia.shape.FieldPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads one join's file into the mirror, an entry for each key. */
final class SideFile implements FileFormat {
    private static final String DATA_FILES = "*.{gz,zip," + String.join(",", Rows.EXTENSIONS) + "}";

    final String name;
    final JoinSettings settings;
    /** Of its entries, and also the name of its location. */
    final String kind;

    private final String container;
    private final Layout layout;

    SideFile(String name, JoinSettings settings) {
        this.name = name;
        this.settings = settings;
        kind = "join-" + name;
        container = "the side file " + name;
        layout = new Layout(
                Optional.of(settings.key()),
                settings.record(),
                settings.encoding(),
                settings.separator(),
                Optional.empty(),
                List.of());
    }

    @Override
    public List<Location> locations() {
        return List.of(Location.of(
                kind,
                Location.Role.SIDE_FILES,
                settings.file(),
                settings.include().orElse(isFolder() ? DATA_FILES : "*"),
                Duration.ZERO));
    }

    private boolean isFolder() {
        Place place = settings.file();
        return place.remote().isEmpty()
                ? !Files.isRegularFile(Path.of(place.address()))
                : !place.address().matches("(?i)http.*[^/]");
    }

    @Override
    public String fingerprint() {
        return List.of(layout, settings.take(), settings.list().isPresent()).toString();
    }

    @Override
    public void survey(String input, List<Part> parts) {
        if (parts.stream().noneMatch(SideFile::hasRows)) {
            throw new BadInput(input + " has no CSV, JSON or XML file in it", "Pack the file with its extension.");
        }
    }

    private static boolean hasRows(Part part) {
        return Rows.isData(part.path()) || part.input().equals(part.label());
    }

    @Override
    public void read(Part part, Edits edits) throws IOException {
        if (!hasRows(part)) {
            return;
        }
        edits.replace(container);
        Intake intake = new Intake(edits);
        Rows.read(part, layout, intake);
        if (intake.rows > 0 && !intake.unseen.isEmpty()) {
            edits.note("no row of " + part.label() + " has " + String.join(" or ", intake.unseen) + ", which the join "
                    + name + " takes");
        }
    }

    @Override
    public Optional<Edit.Put> combine(Optional<byte[]> previous, List<Edit> edits) {
        List<Edit.Put> puts = edits.stream().map(Edit.Put.class::cast).toList();
        return Optional.of(
                new Edit.Put(puts.get(0).address(), container, together(puts).bytes()));
    }

    private SideRows together(List<Edit.Put> puts) {
        String subject = container + " has " + Text.count(puts.size(), "row") + " for "
                + Text.quote(puts.get(0).address().key());
        if (puts.stream().mapToLong(put -> put.body().length).sum() > Row.MAX_BYTES) {
            return SideRows.unknown(new Problem(
                    subject + ", of more than " + (Row.MAX_BYTES >> 20) + " MB in all",
                    "Check that key names the right field."));
        }
        List<ObjectNode> rows = new ArrayList<>();
        for (Edit.Put put : puts) {
            SideRows one = SideRows.parse(put.body());
            if (one.problem().isPresent()) {
                return one;
            }
            rows.addAll(one.rows());
        }
        if (settings.list().isPresent()) {
            return SideRows.of(rows);
        }
        return rows.stream().allMatch(row -> RecordHash.same(row, rows.get(0)))
                ? SideRows.of(rows.subList(0, 1))
                : SideRows.unknown(new Problem(
                        subject + " that differ, on lines "
                                + Text.some(
                                        puts.stream()
                                                .map(put -> String.valueOf(put.line()))
                                                .toList(),
                                        puts.size()),
                        "Keep one row for each key, or set list to take them all."));
    }

    @Override
    public void affected(List<Entry> changed, Mirror mirror, Marks marks) {
        marks.readersOf(
                kind, changed.stream().map(entry -> entry.address().key()).collect(Collectors.toSet()));
    }

    private final class Intake implements RowSink {
        private final Edits edits;
        private final Set<String> unseen = new TreeSet<>(settings.take());
        private long rows;

        Intake(Edits edits) {
            this.edits = edits;
        }

        @Override
        public void row(Row row) {
            rows++;
            if (!row.deleted()) {
                put(row.id(), SideRows.of(List.of(taken(row.fields()))), row.line());
            }
        }

        /** Only what is taken is kept, so a change in another column marks nothing. A blank cell says nothing. */
        private ObjectNode taken(ObjectNode row) {
            ObjectNode taken = Json.object();
            if (settings.take().isEmpty()) {
                taken.setAll(row)
                        .properties()
                        .removeIf(field -> field.getKey().equalsIgnoreCase(settings.key())
                                || field.getKey().equals(Row.DELETED));
            }
            for (String wanted : settings.take()) {
                FieldPath.keyIn(row, wanted).ifPresent(spelling -> {
                    taken.set(wanted, row.get(spelling));
                    unseen.remove(wanted);
                });
            }
            taken.remove(IndexRecord.OBJECT_ID);
            return taken.removeIf(value ->
                    value.isNull() || (value.isTextual() && value.textValue().isBlank()));
        }

        @Override
        public void bad(BadRow row) {
            if (!row.certain()) {
                edits.unreadable(container, row.problem());
            }
            // A list must not go out with a row missing, even if the row's key is only a guess.
            if (row.certain() || (settings.list().isPresent() && !row.id().isEmpty())) {
                edits.note(row.problem().cause());
                put(row.id(), SideRows.unknown(row.problem()), row.line());
            }
        }

        private void put(String key, SideRows said, int line) {
            edits.add(new Edit.Put(new Address(kind, key, ""), container, said.bytes(), List.of(), line));
        }

        @Override
        public void note(String text) {
            edits.note(text);
        }

        @Override
        public void openEnded() {
            edits.openEnded();
        }
    }
}
