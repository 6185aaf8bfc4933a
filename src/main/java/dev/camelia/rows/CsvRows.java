package dev.camelia.rows;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.rows.CsvCells.Cells;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table with a header, whatever separates its cells. */
final class CsvRows {
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?|summe|gesamt");

    private final RowFile file;
    private final CsvHeader header;
    private final List<SerializedString> names;
    private final int namedWidth;
    private final int idColumn;
    private final int deletedColumn;
    private final ByteArrayOutputStream json = new ByteArrayOutputStream();

    private CsvRows(RowFile file, CsvHeader header) {
        this.file = file;
        this.header = header;
        names = header.names().stream().map(SerializedString::new).toList();
        namedWidth = IntStream.range(0, names.size())
                        .filter(i -> !header.names().get(i).isEmpty())
                        .max()
                        .orElse(0)
                + 1;
        idColumn = file.layout.id().map(header.names()::indexOf).orElse(-1);
        deletedColumn = header.names().indexOf(Row.DELETED);
    }

    static void read(RowFile file) throws IOException {
        file.sink.openEnded();
        Optional<CsvHeader> header = CsvHeader.find(file);
        if (header.isPresent()) {
            file.check.metIdField();
            new CsvRows(file, header.get()).readRows();
        }
    }

    private void readRows() throws IOException {
        try (InputStream in = file.utf8()) {
            ByteLines lines = new ByteLines(in);
            for (int line = 1; line < header.line(); line++) {
                lines.next();
            }
            if (header.line() > 1 && file.layout.headerLine().isEmpty()) {
                file.sink.note("took " + file.at(header.line()) + " as the header, and passed over what is above it");
            }
            CsvCells cells = new CsvCells(file.part.label(), lines::next, header.separator(), header.padded());
            for (Optional<Cells> row = cells.next(); row.isPresent(); row = cells.next()) {
                if (row.get().line() > header.line() && !row.get().isBlank() && !repeatsHeader(row.get())) {
                    read(row.get());
                }
            }
        }
    }

    /** As when several exports are joined into one file. */
    private boolean repeatsHeader(Cells row) {
        for (int i = 0; i < namedWidth; i++) {
            if (!cell(row, i).equalsIgnoreCase(header.names().get(i))) {
                return false;
            }
        }
        return namedWidth > 1;
    }

    private void read(Cells row) throws IOException {
        String id = cell(row, idColumn);
        int width = row.values().size();
        if (!row.ended() && (row.fault().isPresent() || width < namedWidth)) {
            throw file.cutShort(row.line());
        } else if (row.fault().isPresent()) {
            file.check.bad(
                    row.line(),
                    id,
                    false,
                    row.fault().get(),
                    "Put such a cell in quotes, and write each quote inside it twice.");
        } else if (isTotal(row, id)) {
            file.sink.note("passed over " + file.at(row.line()) + ", which is a total");
        } else if (!fits(row)) {
            file.check.bad(
                    row.line(),
                    id,
                    hasOnlyShifted(row),
                    "has " + Text.count(width, "cell") + " where the header has " + names.size(),
                    "Give it one cell for each column, and put a cell in quotes if it holds a separator or a line break.");
        } else if (row.undecodable()) {
            file.undecodable(row.line(), id);
        } else {
            file.check.row(row.line(), id, cell(row, deletedColumn), toJson(row.values(), id));
        }
    }

    /** A spreadsheet's sum: the word, and otherwise only figures and gaps. A product of that name has more to say. */
    private boolean isTotal(Cells row, String id) {
        return (id.isEmpty() || TOTAL.matcher(id).matches())
                && TOTAL.matcher(cell(row, 0)).matches()
                && row.filled() < namedWidth
                && row.values().stream().skip(1).allMatch(value -> value.chars().noneMatch(Character::isLetter));
    }

    /** An unquoted separator moves the later cells, but leaves an id in the first. Two rows run together are wider. */
    private boolean hasOnlyShifted(Cells row) {
        int width = row.values().size();
        return idColumn == 0
                && width > names.size()
                && width < 2 * names.size() - 1
                && !row.undecodable()
                && row.values().stream().noneMatch(value -> value.contains("\n"));
    }

    /** Spare empty cells pass only if most rows have them: in one row they mean that its cells have shifted. */
    private boolean fits(Cells row) {
        int width = row.values().size();
        return width == names.size()
                || (width == header.usualWidth()
                        && width >= namedWidth
                        && row.values().stream().skip(names.size()).allMatch(String::isBlank));
    }

    private byte[] toJson(List<String> values, String id) throws IOException {
        json.reset();
        try (JsonGenerator out = Json.MAPPER.createGenerator(json)) {
            out.writeStartObject();
            for (int i = 0; i < values.size() && i < names.size(); i++) {
                if (names.get(i).charLength() > 0) {
                    out.writeFieldName(names.get(i));
                    out.writeString(i == idColumn ? id : values.get(i));
                } else if (!values.get(i).isBlank()) {
                    out.writeStringField("column " + (i + 1), values.get(i));
                }
            }
            out.writeEndObject();
        }
        return json.toByteArray();
    }

    private static String cell(Cells row, int column) {
        return column >= 0 && column < row.values().size()
                ? row.values().get(column).strip()
                : "";
    }
}
