package dev.camelia.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Failure;
import dev.camelia.model.Problem;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes an archive of XML files, indented as the platform writes them. It shows under its name only when whole. */
final class Markup {
    private static final XMLOutputFactory FACTORY = XMLOutputFactory.newFactory();

    private final XMLStreamWriter xml;
    private int depth;

    /** The files of one archive. */
    static final class Archive {
        private final ZipOutputStream zip;
        private final String folder;

        private Archive(ZipOutputStream zip, String folder) {
            this.zip = zip;
            this.folder = folder;
        }

        /** @param schema the end of its namespace */
        void file(String path, String root, String schema, Consumer<Markup> content, String... attributes) {
            try {
                zip.putNextEntry(new ZipEntry(folder + "/" + path));
                XMLStreamWriter xml = FACTORY.createXMLStreamWriter(new OutputStreamWriter(zip, UTF_8));
                xml.writeStartDocument("UTF-8", "1.0");
                Markup markup = new Markup(xml).open(root, attributes);
                xml.writeDefaultNamespace("http://www.demandware.com/xml/impex/" + schema);
                content.accept(markup);
                markup.close();
                xml.flush();
            } catch (IOException | XMLStreamException e) {
                throw cannotWrite(path, e);
            }
        }
    }

    private interface Writing {
        void run() throws XMLStreamException;
    }

    private Markup(XMLStreamWriter xml) {
        this.xml = xml;
    }

    static void archive(Path file, String folder, Instant time, Consumer<Archive> content) {
        Path upload = file.resolveSibling("." + file.getFileName() + ".tmp");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(upload)))) {
                content.accept(new Archive(zip, folder));
            }
            Files.setLastModifiedTime(upload, FileTime.from(time));
            Files.move(upload, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw cannotWrite(file.toString(), e);
        }
    }

    static Failure cannotWrite(String name, Exception reason) {
        return new Failure(
                new Problem(
                        "the demo cannot write " + name + ": " + reason, "Check the folder's room and permissions."),
                reason);
    }

    /** @param attributes names and values in turn */
    Markup open(String name, String... attributes) {
        return write(() -> {
            xml.writeCharacters("\n" + "    ".repeat(depth++));
            xml.writeStartElement(name);
            for (int i = 0; i < attributes.length; i += 2) {
                xml.writeAttribute(attributes[i], attributes[i + 1]);
            }
        });
    }

    Markup close() {
        return write(() -> {
            xml.writeCharacters("\n" + "    ".repeat(--depth));
            xml.writeEndElement();
        });
    }

    Markup text(String name, Object text, String... attributes) {
        return open(name, attributes).write(() -> {
            depth--;
            if (!text.toString().isEmpty()) {
                xml.writeCharacters(text.toString());
            }
            xml.writeEndElement();
        });
    }

    Markup empty(String name, String... attributes) {
        return text(name, "", attributes);
    }

    Markup words(String name, Words words) {
        return text(name, words.english(), "xml:lang", "x-default")
                .text(name, words.french(), "xml:lang", "fr-FR")
                .text(name, words.german(), "xml:lang", "de-DE");
    }

    private Markup write(Writing writing) {
        try {
            writing.run();
            return this;
        } catch (XMLStreamException e) {
            throw cannotWrite("an export", e);
        }
    }
}
