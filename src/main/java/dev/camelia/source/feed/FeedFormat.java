package dev.camelia.source.feed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Address;
import dev.camelia.model.BadInput;
import dev.camelia.model.Edit;
import dev.camelia.model.Edits;
import dev.camelia.model.Entry;
import dev.camelia.model.FileFormat;
import dev.camelia.model.Location;
import dev.camelia.model.Marks;
import dev.camelia.model.Mirror;
import dev.camelia.model.Part;
import dev.camelia.model.Place;
import dev.camelia.model.Text;
import dev.camelia.rows.BadRow;
import dev.camelia.rows.Layout;
import dev.camelia.rows.Row;
import dev.camelia.rows.RowSink;
import dev.camelia.rows.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns snapshots, deltas and records from routes into edits of the mirror. */
final class FeedFormat implements FileFormat {
    private static final String CONTAINER = "the feed";

    /** Workbooks are listed so that one is refused by name, and not overlooked. */
    private static final String FEED_FILES = "*.{" + String.join(",", Rows.EXTENSIONS) + ",gz,zip,xls,xlsx,ods}";

    private final FeedSettings settings;
    private final Layout layout;
    private final Combiner combiner;

    FeedFormat(FeedSettings settings) {
        this.settings = settings;
        layout = settings.layout();
        combiner = new Combiner(settings);
    }

    @Override
    public List<Location> locations() {
        return Stream.concat(
                        settings
                                .snapshots()
                                .map(place -> location("snapshots", Location.Role.SNAPSHOTS, place))
                                .stream(),
                        settings.deltas().map(place -> location("deltas", Location.Role.DELTAS, place)).stream())
                .toList();
    }

    private Location location(String name, Location.Role role, Place place) {
        boolean oneFile = place.address().matches("(?i)https?://.*[^/]")
                || (!place.address().contains("://") && Files.isRegularFile(Path.of(place.address())));
        return Location.of(
                name, role, place, settings.include().orElse(oneFile ? "*" : FEED_FILES), settings.overlap());
    }

    @Override
    public String fingerprint() {
        return List.of(layout, settings.group(), settings.rowId(), settings.merge())
                .toString();
    }

    /** A file in the folder is there to be read, whatever its name. An archive may hold other things too. */
    static boolean isFeed(Part part) {
        return part.label().equals(part.input()) || Rows.isData(part.path());
    }

    @Override
    public void survey(String input, List<Part> parts) {
        if (parts.stream().noneMatch(FeedFormat::isFeed)) {
            throw new BadInput(
                    input + " has no CSV, JSON or XML file in it"
                            + (parts.isEmpty()
                                    ? ""
                                    : ", only "
                                            + Text.some(
                                                    parts.stream()
                                                            .map(Part::path)
                                                            .toList(),
                                                    parts.size())),
                    "Pack the feed itself, under a name with its extension.");
        }
    }

    @Override
    public void read(Part part, Edits edits) throws IOException {
        if (!isFeed(part)) {
            edits.note("passed over " + part.label() + ", which is not a feed by its name");
            return;
        }
        boolean snapshot = part.location().role().full();
        if (snapshot) {
            edits.replace(CONTAINER);
        }
        Rows.read(part, layout, new Intake(edits, snapshot));
    }

    @Override
    public void receive(ObjectNode record, Edits edits) {
        Rows.read(record, "a record from a route", layout, new Intake(edits, false) {
            // The route is still there to be told, and its error handler knows what to do with the message.
            @Override
            public void bad(BadRow row) {
                throw new BadInput(row.problem().cause(), row.problem().remedy());
            }
        });
    }

    @Override
    public Optional<Edit.Put> combine(Optional<byte[]> previous, List<Edit> edits) {
        return combiner.combine(previous, edits)
                .map(body -> new Edit.Put(edits.get(0).address(), CONTAINER, body));
    }

    @Override
    public Optional<String> remark(List<Edit> edits) {
        return combiner.repetition(edits);
    }

    @Override
    public void affected(List<Entry> changed, Mirror mirror, Marks marks) {
        changed.forEach(entry -> marks.unit(entry.address().key()));
    }

    private class Intake implements RowSink {
        private final Edits edits;
        private final boolean snapshot;
        private final boolean merging;

        Intake(Edits edits, boolean snapshot) {
            this.edits = edits;
            this.snapshot = snapshot;
            merging = settings.merge() && !snapshot;
        }

        @Override
        public void row(Row row) {
            if (merging && (!row.deleted() || settings.rowId().isPresent())) {
                byte[] patch = row.deleted() ? Combiner.removal(row.fields()) : row.json();
                edits.add(new Edit.Patch(address(row.id()), CONTAINER, patch, row.line()));
            } else if (!row.deleted()) {
                put(row.id(), row.json(), row.line());
            } else if (!snapshot) {
                // A snapshot just leaves the row out, which puts its removal before the guard.
                edits.add(new Edit.Remove(address(row.id()), CONTAINER));
            }
        }

        @Override
        public void bad(BadRow row) {
            // A hold in the mirror would wipe out the fields that later merges build on.
            if (merging || !row.certain()) {
                edits.unreadable(CONTAINER, row.problem());
            }
            // A group must not go out with a row missing, even if the row's id is only a guess.
            boolean spoilsGroup = settings.group().isPresent() && !row.id().isEmpty();
            byte[] held = new Stored.Held(row.problem()).bytes();
            if (!merging && (row.certain() || (spoilsGroup && snapshot))) {
                put(row.id(), held, row.line());
            } else if (!merging && spoilsGroup) {
                edits.add(new Edit.Patch(address(row.id()), CONTAINER, held, row.line()));
            }
        }

        private void put(String id, byte[] body, int line) {
            edits.add(new Edit.Put(address(id), CONTAINER, body, List.of(), snapshot ? line : Combiner.IN_A_DELTA));
        }

        private static Address address(String id) {
            return new Address(Stored.KIND, id, "");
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
