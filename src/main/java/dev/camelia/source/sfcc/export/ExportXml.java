package dev.camelia.source.sfcc.export;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.camelia.model.BadInput;
import dev.camelia.model.Text;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** A cursor over one export file, which hands out its entries one at a time with their values checked. */
final class ExportXml {
    private static final int MAX_DEPTH = 100;
    private static final int MAX_ENTRY_PARTS = 500_000;
    private static final int MAX_ENTRY_CHARACTERS = 16_000_000;
    private static final XMLInputFactory FACTORY = factory();

    private final XMLStreamReader xml;
    private final String label;
    private final boolean forImport;
    private final Map<String, String> instants = new HashMap<>();
    private int parts;
    private int characters;

    /** @param forImport whether the file follows the rules of a merging import, where an empty element clears a field */
    ExportXml(InputStream in, String label, boolean forImport) throws XMLStreamException {
        this.label = label;
        this.forImport = forImport;
        xml = FACTORY.createXMLStreamReader(in);
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_INPUT_BUFFER_LENGTH, 1 << 15);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, MAX_ENTRY_CHARACTERS);
        return factory;
    }

    /** Moves to the next child of the element in hand; false at that element's end. */
    boolean nextChild() throws XMLStreamException {
        int event;
        do {
            event = xml.next();
        } while (event != START_ELEMENT && event != END_ELEMENT);
        return event == START_ELEMENT;
    }

    /** Reads what follows the root element, so that damage there is met too. */
    void finish() throws XMLStreamException {
        while (xml.hasNext()) {
            xml.next();
        }
    }

    String name() {
        return xml.getLocalName();
    }

    String namespace() {
        return Objects.requireNonNullElse(xml.getNamespaceURI(), "");
    }

    String attribute(String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "").strip();
    }

    String requiredAttribute(String name) {
        String value = attribute(name);
        if (value.isEmpty()) {
            throw bad("<" + name() + "> has no " + name, "Correct the file.");
        }
        return value;
    }

    void skip() throws XMLStreamException {
        for (int depth = 1; depth > 0; ) {
            depth += nextChild() ? 1 : -1;
        }
    }

    /** The element in hand, whole. */
    Element entry() throws XMLStreamException {
        parts = 0;
        characters = 0;
        return read(Tag.named(name()), EnumSet.noneOf(Tag.class));
    }

    /** As {@link #entry}, passing over children that mean something else here. */
    Element entryWithout(Tag ignored) throws XMLStreamException {
        parts = 0;
        characters = 0;
        return read(Tag.named(name()), EnumSet.of(ignored));
    }

    private Element read(Tag tag, Set<Tag> ignored) throws XMLStreamException {
        List<Element> children = attributes();
        String text = "";
        StringBuilder longText = null;
        for (int event = xml.next(); event != END_ELEMENT; event = xml.next()) {
            if (event == START_ELEMENT) {
                Tag inner = Tag.named(name());
                if (tag.type() == Tag.Type.PRESENCE) {
                    text = "true";
                    skip();
                } else if (tag.type() != Tag.Type.TREE) {
                    throw bad(
                            "<" + tag.xmlName() + "> holds the element <" + name() + "> where text belongs",
                            "Write markup with &lt; and &gt;, or inside CDATA.");
                } else if (inner == Tag.NONE || ignored.contains(inner)) {
                    skip();
                } else {
                    Element child = read(inner, ignored);
                    if (forImport
                            || !child.text().isEmpty()
                            || !child.children().isEmpty()) {
                        children = added(children, child);
                    }
                }
            } else if (event == CHARACTERS || event == CDATA) {
                if (text.isEmpty()) {
                    text = xml.isWhiteSpace() ? "" : counted(xml.getText());
                } else if (tag.type() != Tag.Type.PRESENCE) {
                    longText = longText == null ? new StringBuilder(text) : longText;
                    longText.append(counted(xml.getText()));
                }
            }
        }
        return new Element(tag, checked(tag, longText == null ? text : longText.toString()), children);
    }

    private List<Element> attributes() {
        List<Element> found = List.of();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            Tag tag = Tag.named(xml.getAttributeLocalName(i));
            if (tag != Tag.NONE) {
                String value = checked(tag, counted(xml.getAttributeValue(i)));
                if (!value.isEmpty()) {
                    found = added(found, Element.leaf(tag, value));
                }
            }
        }
        return found;
    }

    private List<Element> added(List<Element> children, Element child) {
        if (++parts > MAX_ENTRY_PARTS) {
            throw tooLarge(Text.number(MAX_ENTRY_PARTS) + " elements and attributes");
        }
        List<Element> grown = children.isEmpty() ? new ArrayList<>(4) : children;
        grown.add(child);
        return grown;
    }

    private String counted(String text) {
        characters += text.length();
        if (characters > MAX_ENTRY_CHARACTERS) {
            throw tooLarge(Text.number(MAX_ENTRY_CHARACTERS) + " characters");
        }
        return text;
    }

    private BadInput tooLarge(String limit) {
        return bad("one entry has more than " + limit, "Make that product or asset smaller.");
    }

    private String checked(Tag tag, String raw) {
        String text = raw.strip();
        if (text.isEmpty()) {
            return "";
        }
        return switch (tag.type()) {
            case FLAG -> Values.flag(text).orElseThrow(() -> notA(tag, text, "true or false"));
            case NUMBER -> Values.number(text).orElseThrow(() -> notA(tag, text, "a number such as 1299.50"));
            case INSTANT -> instant(tag, text);
            case TEXT -> tag == Tag.LANG ? Values.language(text) : tag == Tag.MERGE_MODE ? mergeMode(text) : text;
            case TREE, PRESENCE -> text;
        };
    }

    // Neighbouring entries mostly share their dates, and parsing one costs more than the rest of a price table.
    private String instant(Tag tag, String text) {
        if (instants.size() > 1000) {
            instants.clear();
        }
        return instants.computeIfAbsent(
                text,
                absent -> Values.instant(text)
                        .orElseThrow(() -> notA(tag, text, "a time such as 2027-01-31T23:00:00.000Z")));
    }

    private String mergeMode(String mode) {
        if (!List.of("add", "merge", "remove", "replace").contains(mode)) {
            throw notA(Tag.MERGE_MODE, mode, "add, merge, remove or replace");
        }
        if (!forImport && (mode.equals("add") || mode.equals("remove"))) {
            throw bad(
                    "merge-mode=\"" + mode
                            + "\" belongs to a file written for import, but exports replace whole entries",
                    "Put the file in a folder that is listed under imports.");
        }
        return forImport ? mode : "";
    }

    private BadInput notA(Tag tag, String text, String wanted) {
        return bad(tag.xmlName() + " is " + Text.quote(text) + ", not " + wanted, "Correct the file.");
    }

    BadInput bad(String cause, String remedy) {
        return new BadInput(label + ", line " + xml.getLocation().getLineNumber() + ": " + cause, remedy);
    }

    int line() {
        return xml.getLocation().getLineNumber();
    }

    /** Words a parser's complaint. Trouble with the bytes below it is thrown on as it came. */
    static BadInput malformed(String label, int line, XMLStreamException thrown) throws IOException {
        Throwable cause = thrown.getCause();
        if (cause instanceof IOException damage && !(cause instanceof CharConversionException)) {
            throw damage;
        }
        String message = String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
        String lower = message.toLowerCase(Locale.ROOT);
        String remedy;
        if (lower.contains("illegal character") || lower.contains("invalid character")) {
            remedy = "Switch on \"Filter Invalid XML Characters during Export\" in Business Manager, and export again.";
        } else if (cause instanceof CharConversionException) {
            remedy = "Save it in the encoding that its first line names, which is UTF-8 if it names none.";
        } else if (lower.contains("unexpected eof") || lower.contains("unexpected end of input")) {
            remedy = "It is cut short: put a complete copy in its place.";
        } else {
            remedy = "Put a corrected copy in its place.";
        }
        int at = thrown.getLocation() == null ? line : thrown.getLocation().getLineNumber();
        return new BadInput(
                label + ", line " + Math.max(1, at) + ", is not sound XML: " + Text.shorten(message, 200),
                remedy,
                thrown);
    }
}
