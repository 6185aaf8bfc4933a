package dev.camelia.source.sfcc.export;

import dev.camelia.model.Address;
import dev.camelia.model.Edits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLStreamException;

/** The files of a site archive that describe the shop instead of its goods. */
final class SiteFiles {
    private static final List<String> INSTANCES = List.of("all-instances", "development", "staging", "production");

    private final ExportXml xml;
    private final Edits edits;
    private final Role role;
    private final String site;

    /** @param site the name of the file's folder; empty for a bare file, which then serves any site */
    SiteFiles(ExportXml xml, Edits edits, Role role, String site) {
        this.xml = xml;
        this.edits = edits;
        this.role = role;
        this.site = site;
    }

    void site() throws XMLStreamException {
        String id = xml.requiredAttribute("site-id");
        new Section(edits, role, "site " + id)
                .put(Kind.SITE.at(id, Kind.SITE_FILE), xml.entry().keeping(Set.of(Tag.CURRENCY)));
    }

    /** Keeps only the preferences that records depend on. Others hold passwords and keys. */
    void preferences() throws XMLStreamException {
        Map<String, List<Element>> byInstance = new HashMap<>();
        while (xml.nextChild()) {
            while (xml.nextChild()) {
                List<Element> kept = byInstance.computeIfAbsent(xml.name(), absent -> new ArrayList<>());
                while (xml.nextChild()) {
                    if (xml.name().equals("preference") && Preference.isKnown(xml.attribute("preference-id"))) {
                        kept.add(xml.entry());
                    } else {
                        xml.skip();
                    }
                }
            }
        }
        Section section = new Section(edits, role, ("the preferences of site " + site).strip());
        for (String instance : INSTANCES) {
            section.put(
                    Kind.SITE.at(site, instance),
                    new Element(Tag.SITE, "", byInstance.getOrDefault(instance, List.of())));
        }
    }

    void stores() throws XMLStreamException {
        Section section = new Section(edits, role, ("the stores of site " + site).strip());
        while (xml.nextChild()) {
            if (xml.name().equals("store")) {
                Address address = Kind.STORE.at(site, xml.requiredAttribute("store-id"));
                section.put(
                        address, xml.entry().keeping(Set.of(Tag.MODE, Tag.INVENTORY_LIST_ID, Tag.CUSTOM_ATTRIBUTES)));
            } else {
                xml.skip();
            }
        }
    }

    void metadata() throws XMLStreamException {
        while (xml.nextChild()) {
            if (!xml.name().equals("type-extension")
                    || !xml.attribute("type-id").equals("Product")) {
                xml.skip();
                continue;
            }
            while (xml.nextChild()) {
                if (xml.name().equals("custom-attribute-definitions")) {
                    definitions();
                } else {
                    xml.skip();
                }
            }
        }
    }

    private void definitions() throws XMLStreamException {
        Section section = new Section(edits, role, "the definitions of product attributes");
        while (xml.nextChild()) {
            Address address = Kind.DEFINITION.at(xml.requiredAttribute("attribute-id"), "");
            section.whole(address, xml.entry().keeping(Set.of(Tag.TYPE, Tag.VALUE_DEFINITIONS)));
        }
    }
}
