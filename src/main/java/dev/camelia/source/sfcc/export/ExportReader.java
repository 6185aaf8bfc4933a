package dev.camelia.source.sfcc.export;

import dev.camelia.model.Address;
import dev.camelia.model.Edits;
import dev.camelia.model.Part;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Reads one XML file of an export, of whichever kind its root element says. */
public final class ExportReader {
    private static final String NAMESPACES = "http://www.demandware.com/xml/impex/";
    private static final Map<String, String> NAMESPACE_BY_ROOT = Map.of(
            "catalog", "catalog/2006-10-31",
            "pricebooks", "pricebook/2006-10-31",
            "inventory", "inventory/2007-05-31",
            "library", "library/2006-10-31",
            "metadata", "metadata/2006-10-31",
            "preferences", "preferences/2007-03-31",
            "site", "site/2007-04-30",
            "stores", "store/2007-04-30");
    private static final Pattern SITE_FOLDER = Pattern.compile("(?:^|/)sites/([^/]+)/[^/]+(?:/[^/]+)?$");
    private static final Set<String> UNUSED =
            Set.of("product-attribute-definitions", "product-option", "recommendation", "folder");

    private static final Set<Tag> ASSIGNMENT = EnumSet.of(Tag.MODE, Tag.CATEGORY_ID, Tag.PRIMARY_FLAG);
    private static final Set<Tag> BOOK =
            EnumSet.of(Tag.MODE, Tag.CURRENCY, Tag.ONLINE_FLAG, Tag.ONLINE_FROM, Tag.ONLINE_TO, Tag.PARENT);
    private static final Set<Tag> TABLE =
            EnumSet.of(Tag.MODE, Tag.ONLINE_FROM, Tag.ONLINE_TO, Tag.AMOUNT, Tag.PERCENTAGE);
    private static final Set<Tag> LIST = EnumSet.of(Tag.MODE, Tag.DEFAULT_INSTOCK, Tag.USE_BUNDLE_INVENTORY_ONLY);
    private static final Set<Tag> RECORD = EnumSet.complementOf(EnumSet.of(Tag.PRODUCT_ID, Tag.CUSTOM_ATTRIBUTES));

    private final ExportXml xml;
    private final Part part;
    private final Role role;
    private final Edits edits;

    private ExportReader(ExportXml xml, Part part, Role role, Edits edits) {
        this.xml = xml;
        this.part = part;
        this.role = role;
        this.edits = edits;
    }

    public static void read(Part part, Role role, Edits edits) throws IOException {
        String path = part.path().toLowerCase(Locale.ROOT);
        if (!isXml(part)) {
            if (path.endsWith(".zip") && !path.contains("/static/")) {
                edits.note(part.label() + " is an archive inside an archive, and was passed over");
            }
            return;
        }
        ExportXml xml = null;
        try (InputStream in = part.open()) {
            xml = new ExportXml(in, part.label(), role == Role.IMPORT);
            new ExportReader(xml, part, role, edits).root();
        } catch (XMLStreamException e) {
            throw ExportXml.malformed(part.label(), xml == null ? 1 : xml.line(), e);
        }
    }

    /** An archive's static folders hold the shop's own files, of any kind. */
    public static boolean isXml(Part part) {
        String path = part.path().toLowerCase(Locale.ROOT);
        return !isInArchive(part) || (path.endsWith(".xml") && !path.contains("/static/"));
    }

    private static boolean isInArchive(Part part) {
        return !part.label().equals(part.input());
    }

    private void root() throws XMLStreamException {
        xml.nextChild();
        String namespace = NAMESPACE_BY_ROOT.get(xml.name());
        if (namespace == null) {
            passOver();
            return;
        }
        if (!xml.namespace().equals(NAMESPACES + namespace)) {
            throw xml.bad(
                    "<" + xml.name() + "> is not in the namespace " + NAMESPACES + namespace,
                    "Use the file as the platform exports it.");
        }
        SiteFiles site = new SiteFiles(xml, edits, role, siteFolder());
        switch (xml.name()) {
            case "catalog" -> catalog();
            case "pricebooks" -> containers("pricebook", this::priceBook);
            case "inventory" -> containers("inventory-list", this::inventoryList);
            case "library" -> library();
            case "metadata" -> site.metadata();
            case "preferences" -> site.preferences();
            case "site" -> site.site();
            default -> site.stores();
        }
        xml.finish();
    }

    // A site archive holds much besides: slots, promotions, tax rates.
    private void passOver() {
        if (!isInArchive(part)) {
            throw xml.bad(
                    "the root element <" + xml.name()
                            + "> is not that of a catalog, price book, inventory or library export",
                    "Keep other files out of this folder, or pass over it with camelia skip.");
        }
        if (role != Role.FULL) {
            edits.note(part.label() + " holds <" + xml.name() + ">, which no record uses");
        }
    }

    private String siteFolder() {
        Matcher folder = SITE_FOLDER.matcher(part.path());
        return folder.find() ? folder.group(1) : "";
    }

    private void catalog() throws XMLStreamException {
        String catalog = xml.requiredAttribute("catalog-id");
        Section section = new Section(edits, role, Kind.CATALOG_CONTAINER + catalog);
        Element header = new Element(Tag.HEADER, "", List.of());
        while (xml.nextChild()) {
            switch (xml.name()) {
                case "header" -> header = xml.entry().keeping(Set.of(Tag.IMAGE_SETTINGS));
                case "product" -> section.put(Kind.PRODUCT.at(xml.requiredAttribute("product-id"), ""), entry());
                case "category" ->
                    section.put(Kind.CATEGORY.at(xml.requiredAttribute("category-id"), catalog), entry());
                case "variation-attribute" -> {
                    Element attribute = entry();
                    section.put(Kind.SHARED_ATTRIBUTE.at(Links.sharedAttribute(attribute), catalog), attribute);
                }
                case "category-assignment" -> {
                    xml.requiredAttribute("category-id");
                    checkMode();
                    // Here a position may be a word, such as top.
                    section.putAmongOthers(
                            Kind.ASSIGNMENTS.at(xml.requiredAttribute("product-id"), catalog),
                            xml.entryWithout(Tag.POSITION).keeping(ASSIGNMENT));
                }
                default -> unused();
            }
        }
        if (role == Role.FULL || !header.children().isEmpty()) {
            section.header().whole(Kind.CATALOG.at(catalog, ""), header);
        }
    }

    private void priceBook() throws XMLStreamException {
        String book = headerId("pricebook-id");
        Section section = new Section(edits, role, Kind.BOOK_CONTAINER + book);
        Element header = entry().keeping(BOOK);
        if (role != Role.IMPORT
                && !Section.isDeletion(header)
                && header.get(Tag.CURRENCY).isEmpty()) {
            throw xml.bad("the price book " + Text.quote(book) + " has no currency", "Correct the file.");
        }
        header(section, Kind.BOOK.at(book, ""), header);
        containers(
                "price-tables",
                () -> containers(
                        "price-table",
                        () -> section.putAmongOthers(
                                Kind.PRICE.at(xml.requiredAttribute("product-id"), book), entry().keeping(TABLE))));
    }

    private void inventoryList() throws XMLStreamException {
        String list = headerId("list-id");
        Section section = new Section(edits, role, Kind.LIST_CONTAINER + list);
        checkMode();
        // In a record on-order is a quantity; here it is a flag.
        header(section, Kind.LIST.at(list, ""), xml.entryWithout(Tag.ON_ORDER).keeping(LIST));
        containers(
                "records",
                () -> containers(
                        "record",
                        () -> section.put(
                                Kind.STOCK.at(xml.requiredAttribute("product-id"), list), entry().keeping(RECORD))));
    }

    private String headerId(String attribute) throws XMLStreamException {
        if (!xml.nextChild() || !xml.name().equals("header")) {
            throw xml.bad("a <header> with the " + attribute + " must come first", "Correct the file.");
        }
        return xml.requiredAttribute(attribute);
    }

    private static void header(Section section, Address address, Element header) {
        if (Section.isDeletion(header)) {
            section.drop();
            section.header().drop();
        } else {
            section.header().put(address, header);
        }
    }

    private void library() throws XMLStreamException {
        // A site's private library has no id of its own.
        String library = xml.attribute("library-id").isEmpty() ? siteFolder() : xml.attribute("library-id");
        Section section = new Section(edits, role, ("library " + library).strip());
        section.header().whole(Kind.LIBRARY.at(library, ""), new Element(Tag.HEADER, "", List.of()));
        while (xml.nextChild()) {
            switch (xml.name()) {
                case "content" -> section.put(Kind.CONTENT.at(xml.requiredAttribute("content-id"), library), entry());
                case "header" -> xml.skip();
                default -> unused();
            }
        }
    }

    private interface Step {
        void run() throws XMLStreamException;
    }

    /** Runs a step on each remaining child, all of which must have one name. */
    private void containers(String name, Step step) throws XMLStreamException {
        while (xml.nextChild()) {
            if (!xml.name().equals(name)) {
                throw xml.bad("<" + xml.name() + "> stands where <" + name + "> belongs", "Correct the file.");
            }
            step.run();
        }
    }

    private void unused() throws XMLStreamException {
        if (!UNUSED.contains(xml.name())) {
            edits.note(part.label() + " holds <" + xml.name() + ">, which is not known and was passed over");
        }
        xml.skip();
    }

    private Element entry() throws XMLStreamException {
        checkMode();
        return xml.entry();
    }

    private void checkMode() {
        String mode = xml.attribute("mode");
        if (!mode.isEmpty()
                && !mode.equals("delete")
                && !(mode.equals("delete-all") && xml.name().equals("price-table"))) {
            throw xml.bad(
                    "<" + xml.name() + "> has the mode " + Text.quote(mode) + ", not delete", "Correct the file.");
        }
    }
}
