package dev.camelia.bench.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** Writes rows as a feed. CSV and XML take flat rows of text. */
enum Format {
    NDJSON("ndjson"),
    JSON("json"),
    CSV("csv"),
    XML("xml"),
    ZIP("zip");

    final String extension;

    Format(String extension) {
        this.extension = extension;
    }

    /** Writes the file and its done-marker, and gives its unpacked size. */
    long write(Path file, int count, IntFunction<ObjectNode> row) throws IOException, XMLStreamException {
        Iterable<ObjectNode> rows =
                () -> IntStream.range(0, count).mapToObj(row).iterator();
        ZipEntry packed = new ZipEntry("catalog.ndjson");
        try (Writer out = this == ZIP ? zip(file, packed) : Files.newBufferedWriter(file)) {
            switch (this) {
                case NDJSON, ZIP ->
                    Json.MAPPER
                            .writer()
                            .withRootValueSeparator("\n")
                            .writeValues(out)
                            .writeAll(rows)
                            .close();
                case JSON -> Json.MAPPER.writeValue(out, Map.of("products", rows));
                case CSV -> csv(out, row.apply(0), rows);
                case XML -> xml(out, rows);
            }
        }
        Files.createFile(file.resolveSibling(file.getFileName() + ".done"));
        return this == ZIP ? packed.getSize() : Files.size(file);
    }

    private static Writer zip(Path file, ZipEntry entry) throws IOException {
        ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        zip.setLevel(1);
        zip.putNextEntry(entry);
        return new OutputStreamWriter(zip, UTF_8);
    }

    private static void csv(Writer out, ObjectNode first, Iterable<ObjectNode> rows) throws IOException {
        CSVPrinter csv = CSVFormat.RFC4180.print(out);
        csv.printRecord(first.propertyStream().map(Map.Entry::getKey).toList());
        for (ObjectNode row : rows) {
            csv.printRecord(row.valueStream().map(JsonNode::asText).toList());
        }
    }

    private static void xml(Writer out, Iterable<ObjectNode> rows) throws XMLStreamException {
        XMLStreamWriter xml = XMLOutputFactory.newFactory().createXMLStreamWriter(out);
        xml.writeStartElement("products");
        for (ObjectNode row : rows) {
            xml.writeCharacters("\n");
            xml.writeStartElement("product");
            for (Map.Entry<String, JsonNode> field : row.properties()) {
                xml.writeStartElement(field.getKey());
                xml.writeCharacters(field.getValue().asText());
                xml.writeEndElement();
            }
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        xml.flush();
    }
}
