package dev.camelia.rows;

import dev.camelia.model.BadInput;
import dev.camelia.model.Text;
import dev.camelia.rows.ByteLines.Line;
import dev.camelia.rows.CsvCells.Cells;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A table's header and separator, found in its first lines.
 *
 * @param line 0 if the file has no header
 * @param names empty for a column without a name
 * @param usualWidth how many cells most rows have
 */
record CsvHeader(char separator, boolean padded, int line, List<String> names, int usualWidth) {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_BYTES = 1 << 20;

    /** Empty if the file has nothing but blank lines. */
    static Optional<CsvHeader> find(RowFile file) throws IOException {
        List<Line> sample = sample(file);
        if (sample.isEmpty()) {
            return Optional.empty();
        }
        List<CsvHeader> candidates = new ArrayList<>();
        for (char separator : file.layout.separator().map(List::of).orElse(SEPARATORS)) {
            List<Cells> rows = rows(file, sample, separator);
            headerAmong(rows, file.layout)
                    .ifPresent(header -> candidates.add(of(separator, header, rows, file.layout)));
        }
        CsvHeader best = candidates.stream()
                .max(Comparator.comparing(
                                (CsvHeader header) -> header.names.stream().anyMatch(file.layout::isId))
                        .thenComparing(header -> Math.min(header.names.size(), header.usualWidth))
                        .thenComparing(header -> header.names.size()))
                .orElseThrow(() -> new BadInput(
                        file.part.label() + " has no header"
                                + file.layout
                                        .headerLine()
                                        .map(line -> " on line " + line)
                                        .orElse(""),
                        "Start it with a row of column names, or set header to the line that has them."));
        best.check(file);
        return Optional.of(best);
    }

    private static List<Line> sample(RowFile file) throws IOException {
        List<Line> sample = new ArrayList<>();
        try (InputStream in = file.utf8()) {
            ByteLines lines = new ByteLines(in);
            long bytes = 0;
            for (Optional<Line> line = lines.next();
                    line.isPresent() && sample.size() < SAMPLE_LINES && bytes < SAMPLE_BYTES;
                    line = lines.next()) {
                if (line.get().number() >= file.layout.headerLine().orElse(0)
                        && !line.get().text().isBlank()) {
                    sample.add(line.get());
                    bytes += line.get().bytes().length;
                }
            }
        }
        return sample;
    }

    private static List<Cells> rows(RowFile file, List<Line> sample, char separator) throws IOException {
        Deque<Line> lines = new ArrayDeque<>(sample);
        CsvCells cells = new CsvCells(file.part.label(), () -> Optional.ofNullable(lines.poll()), separator, false);
        List<Cells> rows = new ArrayList<>();
        for (Optional<Cells> row = cells.next(); row.isPresent(); row = cells.next()) {
            row.filter(found -> found.fault().isEmpty() && !found.isBlank()).ifPresent(rows::add);
        }
        return rows;
    }

    /** A title above the header gives itself away by lacking the id, or by filling few of the columns. */
    private static Optional<Cells> headerAmong(List<Cells> rows, Layout layout) {
        if (layout.headerLine().isPresent()) {
            int line = layout.headerLine().get();
            return line == 0
                    ? Optional.of(new Cells(0, layout.columns(), true, false, Optional.empty()))
                    : rows.stream().filter(row -> row.line() == line).findFirst();
        }
        long fullest = usual(rows.stream().map(row -> (int) row.filled()));
        Predicate<Cells> full = row -> row.filled() >= Math.min(fullest, Math.max(2, fullest * 2 / 3 + 1));
        Predicate<Cells> hasId =
                row -> row.values().stream().map(CsvHeader::name).anyMatch(layout::isId);
        return Stream.of(hasId.and(full), hasId, full)
                .flatMap(test -> rows.stream().filter(test))
                .findFirst();
    }

    private static CsvHeader of(char separator, Cells header, List<Cells> rows, Layout layout) {
        List<String> written = header.values().stream().map(CsvHeader::name).toList();
        List<String> names = written.stream()
                .map(name -> Stream.of(layout.id().stream(), layout.columns().stream(), Stream.of(Row.DELETED))
                        .flatMap(known -> known)
                        .filter(known ->
                                known.equalsIgnoreCase(name) && (known.equals(name) || !written.contains(known)))
                        .findFirst()
                        .orElse(name))
                .toList();
        boolean padded = names.size() > 1 && header.values().stream().skip(1).allMatch(name -> name.startsWith(" "));
        int width = usual(Stream.concat(Stream.of(header), rows.stream().filter(row -> row.line() > header.line()))
                .map(row -> row.values().size()));
        return new CsvHeader(separator, padded, header.line(), names, width);
    }

    private static String name(String cell) {
        return cell.replace('\u00A0', ' ').strip().replaceFirst("^\"(.*)\"$", "$1");
    }

    /** The most frequent number, and of those the largest. */
    private static int usual(Stream<Integer> numbers) {
        return numbers.collect(Collectors.groupingBy(number -> number, Collectors.counting())).entrySet().stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .orElse(0);
    }

    private void check(RowFile file) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (name.indexOf(RowFile.UNDECODABLE) >= 0) {
                throw new BadInput(file.at(line) + ", the header, " + file.undecodableCause(), RowFile.ENCODING_REMEDY);
            }
        }
        if (file.layout.id().isPresent() && names.stream().noneMatch(file.layout::isId)) {
            throw file.lacksId(names);
        }
        for (String name : names) {
            if (!name.isEmpty() && !seen.add(name)) {
                throw new BadInput(file.at(line) + " has two columns named " + Text.quote(name), "Rename one of them.");
            }
        }
    }
}
