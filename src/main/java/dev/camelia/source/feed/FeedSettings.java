package dev.camelia.source.feed;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import dev.camelia.model.BadUsage;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.Place;
import dev.camelia.model.Text;
import dev.camelia.rows.Layout;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The {@code source:} block of a feed. */
public record FeedSettings(
        @JsonPropertyDescription("Folder or file with full exports. The newest file by time is the whole catalog.")
        Optional<Place> snapshots,

        @JsonPropertyDescription("Folder with changes, applied in name order. A true _deleted field removes a record.")
        Optional<Place> deltas,

        @JsonPropertyDescription(
                "Glob for the names of the files to read. By default, every file with the extension of a feed.")
        Optional<String> include,

        @JsonPropertyDescription("The field that identifies a record, and becomes its objectID.") @Default("objectID")
        String id,

        @JsonPropertyDescription("Rows that share an id become one record, with the rows in a list of this name.")
        Optional<String> group,

        @JsonPropertyDescription(
                "With group and merge: the field that tells the rows of one record apart, such as a SKU.")
        Optional<String> rowId,

        @JsonPropertyDescription("XML: the repeating element. JSON: the key of the list, with dots if it is nested.")
        Optional<String> record,

        @JsonPropertyDescription(
                "Whether a delta changes only the fields that it has, instead of replacing whole records.")
        @Default("false")
        boolean merge,

        @JsonPropertyDescription(
                "The encoding of the files, such as windows-1252. By default UTF-8, or what an XML file declares.")
        Optional<String> encoding,

        @JsonPropertyDescription(
                "CSV: the character between cells, or the word tab. By default it is found from the header.")
        Optional<String> separator,

        @JsonPropertyDescription(
                "CSV: the line of the header, or 0 if there is none and columns names the cells. By default, the first row that names the id.")
        Optional<Integer> header,

        @JsonPropertyDescription("CSV: column names as records should spell them, whatever letter case a header has.")
        List<String> columns,

        @JsonPropertyDescription(
                "How long an export takes. Deltas up to this much older than a snapshot are applied again over it.")
        @Default("0s")
        Duration overlap) {

    public FeedSettings {
        if (id.isBlank()) {
            throw new BadUsage("id is empty", "Name the field that identifies a record.");
        }
        if (group.filter(name -> name.isBlank() || name.equals(id) || name.equals(IndexRecord.OBJECT_ID))
                .isPresent()) {
            throw new BadUsage(
                    "group is " + Text.quote(group.get()) + ", which cannot name the list of rows",
                    "Give it a name of its own, such as variants. The rows are grouped by id.");
        }
        if ((merge && group.isPresent()) != rowId.isPresent()) {
            throw rowId.isPresent()
                    ? new BadUsage("row-id has no effect without both group and merge", "Set them, or remove it.")
                    : new BadUsage(
                            "with both group and merge, a delta must say which row it changes",
                            "Set row-id to the field that tells a record's rows apart, such as a SKU.");
        }
        if (snapshots.isPresent() && snapshots.equals(deltas)) {
            throw new BadUsage(
                    "snapshots and deltas are the same place, so a delta would be taken for the whole catalog",
                    "Give each a folder of its own.");
        }
        if (header.filter(line -> line < 0 || (line == 0 && columns.isEmpty())).isPresent()) {
            throw new BadUsage(
                    "header is " + header.get(),
                    "Give the header's line, counted from 1; or 0, and name the cells in columns.");
        }
        encoding.ifPresent(FeedSettings::charset);
        separator.ifPresent(FeedSettings::character);
    }

    Layout layout() {
        return new Layout(
                Optional.of(id),
                record,
                encoding.map(FeedSettings::charset),
                separator.map(FeedSettings::character),
                header,
                columns);
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new BadUsage(
                    "encoding " + Text.quote(name) + " is not known",
                    "Use a name such as UTF-8, windows-1252 or Shift_JIS.");
        }
    }

    private static char character(String separator) {
        if (separator.equalsIgnoreCase("tab") || separator.equals("\\t")) {
            return '\t';
        }
        if (!separator.matches("[^\"\r\n]") || separator.length() != 1) {
            throw new BadUsage(
                    "separator is " + Text.quote(separator), "Give one character other than a quote, or the word tab.");
        }
        return separator.charAt(0);
    }
}
