package dev.camelia.rows;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.DTD;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxEOFException;
import com.ctc.wstx.stax.WstxInputFactory;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.camelia.model.BadInput;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.XmlStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** A repeating XML element. Its attributes and children become fields, and a name that repeats becomes a list. */
final class XmlRows {
    private static final String GOOGLE = "http://base.google.com/ns/1.0";
    static final String ATOM = "http://www.w3.org/2005/Atom";
    private static final Set<String> ATOM_TEXTS = Set.of("title", "summary", "content", "rights");
    private static final String TEXT_BESIDE_ATTRIBUTES = "value";
    private static final int COST_OF_A_FIELD = 16;
    private static final XMLInputFactory FACTORY = factory();

    private interface Pass<T> {
        T over(XMLStreamReader xml) throws XMLStreamException;
    }

    private final RowFile file;
    private long rowSize;
    private int linesSkipped;

    XmlRows(RowFile file) {
        this.file = file;
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, Json.MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, 2 * Row.MAX_BYTES);
        factory.setProperty(WstxInputProperties.P_ALLOW_XML11_ESCAPED_CHARS_IN_XML10, true);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }

    void read() throws IOException {
        try (XmlStreamReader declared =
                XmlStreamReader.builder().setInputStream(file.part.open()).get()) {
            file.declares(Charset.forName(declared.getEncoding()));
        }
        Optional<String> named = file.layout.record();
        Optional<String> record = named.isPresent() ? named : parse(xml -> XmlRecordName.find(xml, file));
        record.ifPresent(file.sink::recordsAt);
        if (parse(xml -> readRows(xml, record.orElse(""))) == 0 && named.isPresent()) {
            parse(xml -> XmlRecordName.find(xml, file)).ifPresent(other -> {
                throw new BadInput(
                        file.part.label() + " has no element " + Text.quote(named.get()) + ", but it has "
                                + Text.quote(other),
                        "Set record to the repeating element, or correct the file.");
            });
        }
    }

    private <T> T parse(Pass<T> pass) throws IOException {
        try (BufferedReader text = new BufferedReader(file.text())) {
            skipLeadingSpace(text);
            XMLStreamReader xml = FACTORY.createXMLStreamReader(text);
            try {
                while (xml.next() != START_ELEMENT) {
                    if (xml.getEventType() == DTD && xml.getText().contains("<!ENTITY")) {
                        throw new BadInput(
                                file.part.label() + " declares XML entities, which are never expanded",
                                "Write the characters themselves.");
                    }
                }
                return pass.over(xml);
            } catch (XMLStreamException e) {
                throw refusal(
                        e,
                        Objects.requireNonNullElse(e.getLocation(), xml.getLocation())
                                .getLineNumber());
            }
        } catch (XMLStreamException e) {
            throw refusal(e, 1);
        }
    }

    /** Templates often leave a blank line above the XML declaration. */
    private void skipLeadingSpace(BufferedReader text) throws IOException {
        linesSkipped = 0;
        text.mark(1);
        int c = text.read();
        for (; Character.isWhitespace(c); c = text.read()) {
            linesSkipped += c == '\n' ? 1 : 0;
            text.mark(1);
        }
        if (c < 0) {
            throw file.empty();
        }
        text.reset();
    }

    private BadInput refusal(XMLStreamException fault, int line) throws IOException {
        if (fault.getCause() instanceof IOException unreadable) {
            throw unreadable;
        }
        String message = String.valueOf(fault.getMessage()).lines().findFirst().orElse("");
        if (fault instanceof WstxEOFException || message.contains("Unexpected EOF")) {
            return file.cutShort(line + linesSkipped);
        }
        String cause = message.contains("Element Depth")
                ? RowCheck.TOO_DEEP
                : "is not valid XML: " + Text.shorten(message, 160);
        return new BadInput(file.at(line + linesSkipped) + " " + cause, "Correct the file.", fault);
    }

    private long readRows(XMLStreamReader xml, String record) throws XMLStreamException {
        long rows = 0;
        for (; xml.hasNext(); xml.next()) {
            if (xml.isStartElement()
                    && (record.equalsIgnoreCase(xml.getLocalName()) || record.equalsIgnoreCase(name(xml.getName())))) {
                readRow(xml);
                rows++;
            }
        }
        return rows;
    }

    private void readRow(XMLStreamReader xml) throws XMLStreamException {
        int line = xml.getLocation().getLineNumber() + linesSkipped;
        rowSize = 0;
        ObjectNode fields = Json.object();
        content(xml, fields, new StringBuilder());
        byte[] json = Json.bytes(fields);
        RowCheck.Scan scan = file.check.scan(json);
        if (rowSize > Row.MAX_BYTES) {
            file.check.bad(
                    line,
                    scan.id,
                    true,
                    RowCheck.TOO_LONG,
                    "Shorten it. If it holds many records, set record to their element.");
        } else if (RowFile.isUndecodable(json)) {
            file.undecodable(line, scan.id);
        } else {
            file.check.json(line, json, scan);
        }
    }

    /**
     * Reads an element to its end.
     *
     * @param text gets its text and that of all elements inside it
     * @return whether it has text of its own
     */
    private boolean content(XMLStreamReader xml, ObjectNode fields, StringBuilder text) throws XMLStreamException {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            rowSize += xml.getAttributeValue(i).length();
            if (!xml.getAttributeName(i).getNamespaceURI().startsWith("http://www.w3.org/")) {
                add(fields, name(xml.getAttributeName(i)), TextNode.valueOf(xml.getAttributeValue(i)));
            }
        }
        boolean ownText = false;
        for (int event = xml.next(); event != END_ELEMENT; event = xml.next()) {
            if (event == START_ELEMENT) {
                add(fields, name(xml.getName()), value(xml, text));
            } else if ((event == CHARACTERS || event == CDATA) && (rowSize += xml.getTextLength()) <= Row.MAX_BYTES) {
                ownText |= !xml.isWhiteSpace();
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
            }
        }
        return ownText;
    }

    private JsonNode value(XMLStreamReader xml, StringBuilder text) throws XMLStreamException {
        // Atom's type attribute says only how the text is marked up.
        boolean atomText = ATOM.equals(xml.getNamespaceURI()) && ATOM_TEXTS.contains(xml.getLocalName());
        List<String> attributes = new ArrayList<>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            attributes.add(name(xml.getAttributeName(i)));
        }
        int start = text.length();
        ObjectNode fields = Json.object();
        boolean ownText = content(xml, fields, text);
        if (!ownText && !atomText && !fields.isEmpty()) {
            return fields;
        }
        // Elements amid text are markup, as in a description with <b>, so only their text is kept.
        TextNode whole = TextNode.valueOf(text.substring(start).strip());
        return atomText || fields.retain(attributes).isEmpty() ? whole : fields.set(TEXT_BESIDE_ATTRIBUTES, whole);
    }

    private void add(ObjectNode fields, String name, JsonNode value) {
        rowSize += name.length() + COST_OF_A_FIELD;
        if (rowSize > Row.MAX_BYTES) {
            return;
        }
        JsonNode earlier = fields.putIfAbsent(name, value);
        if (earlier instanceof ArrayNode list) {
            list.add(value);
        } else if (earlier != null) {
            fields.putArray(name).add(earlier).add(value);
        }
    }

    /** Google's fields are {@code g:} and Atom's have no prefix, whichever prefixes the file has chosen. */
    static String name(QName name) {
        String prefix = switch (name.getNamespaceURI()) {
            case GOOGLE -> "g";
            case ATOM -> "";
            default -> name.getPrefix();
        };
        return prefix.isEmpty() ? name.getLocalPart() : prefix + ":" + name.getLocalPart();
    }
}
