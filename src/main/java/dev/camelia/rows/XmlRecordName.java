package dev.camelia.rows;

import dev.camelia.model.BadInput;
import dev.camelia.model.Text;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Finds the repeating element of an XML file that the user has not named. */
final class XmlRecordName {
    private static final int SAMPLE_ELEMENTS = 50_000;

    private static final class Candidate {
        final String name;
        final int depth;
        int count;
        boolean hasFields;
        boolean hasId;

        Candidate(String name, int depth) {
            this.name = name;
            this.depth = depth;
        }
    }

    private XmlRecordName() {}

    /**
     * @param xml stands on the root element
     * @return empty if the file has no records
     */
    static Optional<String> find(XMLStreamReader xml, RowFile file) throws XMLStreamException {
        Layout layout = file.layout;
        String standard = switch (xml.getLocalName()) {
            case "rss", "RDF" -> "item";
            default -> XmlRows.ATOM.equals(xml.getNamespaceURI()) ? "entry" : "";
        };
        Map<String, Candidate> candidates = new LinkedHashMap<>();
        Deque<Candidate> open = new ArrayDeque<>(List.of(new Candidate("", 0)));
        for (int seen = 0; xml.hasNext() && (seen < SAMPLE_ELEMENTS || !standard.isEmpty()); ) {
            xml.next();
            if (!standard.isEmpty()) {
                if (xml.isStartElement() && xml.getLocalName().equalsIgnoreCase(standard)) {
                    return Optional.of(standard);
                }
            } else if (xml.isEndElement()) {
                open.pop();
            } else if (xml.isStartElement()) {
                seen++;
                String name = XmlRows.name(xml.getName());
                open.element().hasFields = true;
                open.element().hasId |= layout.isId(name);
                Candidate element =
                        candidates.computeIfAbsent(open.size() + name, key -> new Candidate(name, open.size()));
                element.count++;
                for (int i = 0; i < xml.getAttributeCount(); i++) {
                    element.hasFields = true;
                    element.hasId |= layout.isId(XmlRows.name(xml.getAttributeName(i)));
                }
                open.push(element);
            }
        }
        return choose(
                candidates.values().stream()
                        .filter(element -> element.hasFields)
                        .toList(),
                file);
    }

    private static Optional<String> choose(List<Candidate> elements, RowFile file) {
        List<String> withId = elements.stream()
                .filter(element -> element.hasId)
                .map(element -> element.name)
                .distinct()
                .toList();
        // A guess would be wrong in silence: it could index the categories, or the variants, in place of the products.
        if (withId.size() > 1 && file.layout.record().isEmpty()) {
            throw new BadInput(
                    file.part.label() + " has several kinds of element with an id: " + Text.some(withId, withId.size()),
                    "Set record to the one that is a record.");
        }
        return elements.stream()
                .min(Comparator.comparing((Candidate element) -> !element.hasId)
                        .thenComparing(element -> element.count == 1)
                        .thenComparing(element -> element.depth)
                        .thenComparing(element -> -element.count))
                .map(element -> element.name);
    }
}
