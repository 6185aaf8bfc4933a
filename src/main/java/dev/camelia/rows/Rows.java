package dev.camelia.rows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadInput;
import dev.camelia.model.Json;
import dev.camelia.model.Part;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Reads a file of rows, whatever its format, in memory that does not depend on its size. */
public final class Rows {
    /** The extensions of files with rows, without {@code .gz} or {@code .zip}. */
    public static final List<String> EXTENSIONS =
            List.of("csv", "tsv", "tab", "txt", "json", "ndjson", "jsonl", "xml", "rss", "atom");

    private static final Pattern PROSE = Pattern.compile("(?i)(.*/)?(readme|licen[cs]e)[^/]*");
    private static final int PEEK = 4096;

    public enum Format {
        CSV,
        JSON,
        NDJSON,
        XML
    }

    private Rows() {}

    /** Whether a name promises rows, unlike the pictures and notes that may share an archive with them. */
    public static boolean isData(String path) {
        return EXTENSIONS.contains(extension(path)) && !PROSE.matcher(path).matches();
    }

    /** @throws BadInput if the file as a whole cannot be trusted, whatever rows it has given so far */
    public static void read(Part part, Layout layout, RowSink sink) throws IOException {
        RowFile file = new RowFile(part, layout, sink);
        Format format = formatOf(file);
        sink.format(format);
        switch (format) {
            case CSV -> CsvRows.read(file);
            case JSON -> new JsonRows(file).read();
            case NDJSON -> new NdjsonRows(file).read();
            case XML -> new XmlRows(file).read();
        }
        file.finish();
    }

    /** By the extension; and by the first characters where that is {@code .txt}, unknown or plainly wrong. */
    private static Format formatOf(RowFile file) throws IOException {
        Part part = file.part;
        String start = start(file);
        String extension = extension(part.path());
        boolean table = extension.equals("csv") || extension.equals("tsv");
        if (start.startsWith("PK\u0003\u0004") || start.chars().limit(16).anyMatch(c -> c == 0)) {
            throw new BadInput(
                    part.label() + " is not text in " + file.charset(),
                    "Save it as CSV, JSON or XML, or set encoding. The name of a packed file must end in .zip or .gz.");
        } else if (start.matches("(?is)<(!doctype html|html).*")) {
            throw new BadInput(
                    part.label() + " is a web page, not a feed", "Check the export or download that wrote it.");
        } else if (List.of("xml", "rss", "atom").contains(extension) || (!table && start.startsWith("<"))) {
            return Format.XML;
        } else if ((extension.equals("ndjson") || extension.equals("jsonl")) && !start.matches("(?s)\\[\\s*[{\\]].*")) {
            return Format.NDJSON;
        } else if (extension.equals("json") || (!table && start.matches("(?s)[{\\[]\\s*[\"{\\]].*"))) {
            return Format.JSON;
        }
        return Format.CSV;
    }

    /** Checks a record that comes from no file, as a row is checked. */
    public static void read(ObjectNode record, String label, Layout layout, RowSink sink) {
        byte[] json = Json.bytes(record);
        new RowCheck(line -> label, layout, sink).json(0, json);
    }

    private static String start(RowFile file) throws IOException {
        try (Reader text = file.text()) {
            char[] start = new char[PEEK];
            return new String(start, 0, IOUtils.read(text, start)).stripLeading();
        }
    }

    private static String extension(String path) {
        return path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    }
}
