package dev.camelia.source.feed;

import dev.camelia.inbox.Unpacked;
import dev.camelia.model.Location;
import dev.camelia.model.Part;
import dev.camelia.model.Place;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.rows.BadRow;
import dev.camelia.rows.Layout;
import dev.camelia.rows.Row;
import dev.camelia.rows.RowSink;
import dev.camelia.rows.Rows;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The start of a file, field by field. */
final class Sample implements RowSink {
    private static final int MAX_ROWS = 20_000;
    private static final int MAX_NOTES = 5;
    private static final int MAX_COLUMNS = 500;

    /** Only so many of the leftmost fields, and those with a telling name, are tried as the id. */
    private static final int ID_COLUMNS = 20;

    final Map<String, Column> columns = new LinkedHashMap<>();
    final List<String> notes = new ArrayList<>();
    final List<Problem> bad = new ArrayList<>();
    Optional<String> record = Optional.empty();
    Rows.Format format = Rows.Format.CSV;
    boolean whole = true;
    long rows;
    long badRows;

    private final Set<Column> idColumns = new HashSet<>();

    private static final class Enough extends RuntimeException {}

    /** @throws BadInput if the file cannot be read as a feed */
    static Sample of(Path file, Layout layout) throws IOException {
        Sample sample = new Sample();
        Location location = Location.of("init", Location.Role.SNAPSHOTS, Place.of(file), "*", Duration.ZERO);
        try (Unpacked unpacked = new Unpacked(location, file.getFileName().toString(), file)) {
            for (Part part : unpacked.parts()) {
                if (FeedFormat.isFeed(part)) {
                    Rows.read(part, layout, sample);
                }
            }
        } catch (Enough e) {
            sample.whole = false;
            sample.notes.add("the id and the types follow from the first " + Text.number(MAX_ROWS) + " rows");
        }
        return sample;
    }

    @Override
    public void row(Row row) {
        if (rows == MAX_ROWS) {
            throw new Enough();
        }
        rows++;
        row.fields().forEachEntry((name, value) -> {
            if (!columns.containsKey(name) && columns.size() < MAX_COLUMNS && !name.equalsIgnoreCase(Row.DELETED)) {
                Column column = new Column(name);
                columns.put(name, column);
                if (columns.size() <= ID_COLUMNS
                        || (Identity.soundsLikeId(column) && idColumns.size() < 2 * ID_COLUMNS)) {
                    idColumns.add(column);
                }
            }
            Column column = columns.get(name);
            if (column != null) {
                column.add(value, idColumns.contains(column));
            }
        });
    }

    @Override
    public void bad(BadRow row) {
        if (badRows++ == 0) {
            bad.add(row.problem());
        }
    }

    @Override
    public void note(String text) {
        if (notes.size() < MAX_NOTES) {
            notes.add(text);
        }
    }

    @Override
    public void format(Rows.Format found) {
        format = found;
    }

    @Override
    public void recordsAt(String name) {
        record = Optional.of(name);
    }
}
