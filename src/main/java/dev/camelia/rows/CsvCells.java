package dev.camelia.rows;

import dev.camelia.model.BadInput;
import dev.camelia.rows.ByteLines.Line;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/**
 * Rows of cells. The parser is given one line at a time, so that after a stray quote it can start again on the
 * next line, and the rows that the quote would have swallowed are kept.
 */
final class CsvCells {
    /** Going back over more than this means that the quotes follow no rule at all. */
    private static final long MAX_REREAD_BYTES = 16L * Row.MAX_BYTES;

    interface Lines {
        Optional<Line> next() throws IOException;
    }

    /**
     * @param values a guess from the first line if there is a fault
     * @param ended whether a line break follows
     */
    record Cells(int line, List<String> values, boolean ended, boolean undecodable, Optional<String> fault) {
        long filled() {
            return values.stream().filter(value -> !value.isBlank()).count();
        }

        boolean isBlank() {
            return fault.isEmpty() && values.stream().allMatch(String::isBlank);
        }
    }

    private final String label;
    private final Lines lines;
    private final CSVFormat format;
    private final Deque<Line> again = new ArrayDeque<>();
    private final List<Line> taken = new ArrayList<>();
    private Iterator<CSVRecord> records;
    private long takenBytes;
    private long rereadBytes;
    private boolean undecodable;

    /** @param padded whether spaces around a cell are only there for looks */
    CsvCells(String label, Lines lines, char separator, boolean padded) throws IOException {
        this.label = label;
        this.lines = lines;
        format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(padded)
                .get();
        records = format.parse(new Feeder()).iterator();
    }

    Optional<Cells> next() throws IOException {
        taken.clear();
        takenBytes = 0;
        undecodable = false;
        try {
            if (!records.hasNext()) {
                return Optional.empty();
            }
            List<String> values = Arrays.asList(records.next().values());
            return Optional.of(new Cells(
                    taken.get(0).number(), values, taken.get(taken.size() - 1).ended(), undecodable, Optional.empty()));
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                return Optional.of(skipLine());
            }
            throw e;
        }
    }

    private Cells skipLine() throws IOException {
        Line first = taken.get(0);
        for (int i = taken.size() - 1; i > 0; i--) {
            again.addFirst(taken.get(i));
            rereadBytes += taken.get(i).bytes().length + 1;
        }
        if (rereadBytes > MAX_REREAD_BYTES) {
            throw new BadInput(
                    label + " has many quotes that are never closed, as on line " + first.number(),
                    "Export it again as standard CSV.");
        }
        records = format.parse(new Feeder()).iterator();
        List<String> guess = Stream.of(first.text().split(Pattern.quote(format.getDelimiterString()), -1))
                .map(cell -> cell.replace("\"", ""))
                .toList();
        String fault = first.tooLong() ? RowCheck.TOO_LONG : "has a quote that is not closed where its cell ends";
        return new Cells(first.number(), guess, first.ended(), false, Optional.of(fault));
    }

    private final class Feeder extends Reader {
        private String text = "";
        private int at = 1;

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            if (at > text.length()) {
                Optional<Line> line = again.isEmpty() ? lines.next() : Optional.of(again.remove());
                if (line.isEmpty()) {
                    return -1;
                }
                take(line.get());
            }
            int count = Math.min(length, text.length() - at);
            text.getChars(at, at + count, into, offset);
            if (count < length) {
                into[offset + count++] = '\n';
            }
            at += count;
            return count;
        }

        private void take(Line line) throws IOException {
            taken.add(line);
            // An empty line costs memory too.
            takenBytes += Math.max(line.bytes().length, 32);
            if (line.tooLong() || takenBytes > Row.MAX_BYTES) {
                throw new CSVException("too long");
            }
            text = line.text();
            at = text.startsWith("\uFEFF") ? 1 : 0;
            undecodable |= !line.ascii() && text.indexOf(RowFile.UNDECODABLE) >= 0;
        }

        @Override
        public void close() {}
    }
}
