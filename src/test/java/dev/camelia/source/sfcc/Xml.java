package dev.camelia.source.sfcc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Invented exports in the platform's formats. No real delta archive is public. */
final class Xml {
    static final String LIVE = "<online-flag>true</online-flag><searchable-flag>true</searchable-flag>";

    private static final String IMPEX = " xmlns='http://www.demandware.com/xml/impex/";

    private Xml() {}

    static String catalog(String id, String... entries) {
        return "<catalog" + IMPEX + "catalog/2006-10-31' catalog-id='" + id + "'>\n" + String.join("\n", entries)
                + "\n</catalog>";
    }

    static String product(String id, String... fields) {
        return "<product product-id='" + id + "'>" + String.join("", fields) + "</product>";
    }

    static String name(String text) {
        return "<display-name xml:lang='x-default'>" + text + "</display-name>";
    }

    /** @param pairs ids and values in turn */
    static String custom(String... pairs) {
        StringBuilder xml = new StringBuilder("<custom-attributes>");
        for (int i = 0; i < pairs.length; i += 2) {
            xml.append("<custom-attribute attribute-id='%s'>%s</custom-attribute>".formatted(pairs[i], pairs[i + 1]));
        }
        return xml + "</custom-attributes>";
    }

    static String variant(String id, String color, String size, String... fields) {
        return product(id, LIVE, String.join("", fields), custom("color", color, "size", size));
    }

    /** A list such as {@code variants}, whose items are named by its singular. */
    static String members(String list, String... ids) {
        String item = list.substring(0, list.length() - 1);
        return Stream.of(ids)
                .map(id -> "<" + item + " product-id='" + id + "'/>")
                .collect(Collectors.joining("", "<" + list + ">", "</" + list + ">"));
    }

    /** By the shared colour and by size. */
    static String variations(String... lists) {
        return "<variations><attributes><shared-variation-attribute attribute-id='color' variation-attribute-id='color'/>"
                + "<variation-attribute attribute-id='size' variation-attribute-id='size'/></attributes>"
                + String.join("", lists) + "</variations>";
    }

    static String colors(String red) {
        return "<variation-attribute attribute-id='color' variation-attribute-id='color'><variation-attribute-values>"
                + "<variation-attribute-value value='R'><display-value>" + red + "</display-value>"
                + "<display-value xml:lang='fr'>Rouge</display-value></variation-attribute-value>"
                + "<variation-attribute-value value='B'><display-value>Blue</display-value></variation-attribute-value>"
                + "</variation-attribute-values></variation-attribute>";
    }

    static String category(String id, String parent, boolean online, String... fields) {
        return "<category category-id='%s'>%s<online-flag>%s</online-flag><parent>%s</parent>%s</category>"
                .formatted(id, String.join("", fields), online, parent, custom("showInMenu", "true"));
    }

    static String assign(String product, String category, boolean primary) {
        return "<category-assignment category-id='%s' product-id='%s'><position>auto</position><primary-flag>%s</primary-flag></category-assignment>"
                .formatted(category, product, primary);
    }

    static String window(String from, String to) {
        return (from.isEmpty() ? "" : "<online-from>" + from + "</online-from>")
                + (to.isEmpty() ? "" : "<online-to>" + to + "</online-to>");
    }

    /** An online book in dollars. */
    static String book(String id, String... tables) {
        return bookWith(id, "<currency>USD</currency><online-flag>true</online-flag>", tables);
    }

    static String bookWith(String id, String header, String... tables) {
        return books("<header pricebook-id='" + id + "'>" + header + "</header><price-tables>\n"
                + String.join("\n", tables) + "</price-tables>");
    }

    static String books(String book) {
        return "<pricebooks" + IMPEX + "pricebook/2006-10-31'><pricebook>" + book + "</pricebook></pricebooks>";
    }

    static String price(String product, Object amount) {
        return table(product, amount(amount));
    }

    static String amount(Object amount) {
        return "<amount quantity='1'>" + amount + "</amount>";
    }

    static String table(String product, String... fields) {
        return "<price-table product-id='" + product + "'>" + String.join("", fields) + "</price-table>";
    }

    static String list(String id, boolean defaultInStock, String... records) {
        return "<inventory" + IMPEX + "inventory/2007-05-31'><inventory-list><header list-id='" + id
                + "'><default-instock>"
                + defaultInStock + "</default-instock><on-order>false</on-order></header><records>\n"
                + String.join("\n", records) + "</records></inventory-list></inventory>";
    }

    static String stock(String product, int allocation, String... fields) {
        return "<record product-id='%s'><allocation>%d</allocation>%s</record>"
                .formatted(product, allocation, String.join("", fields));
    }

    static String library(String... contents) {
        return "<library" + IMPEX + "library/2006-10-31' library-id='Main'>" + String.join("\n", contents)
                + "</library>";
    }

    static String asset(String id, String html) {
        return "<content content-id='" + id + "'>" + name(id) + LIVE + custom("body", "<![CDATA[" + html + "]]>")
                + "</content>";
    }

    static String stores(String... stores) {
        return "<stores" + IMPEX + "store/2007-04-30'>" + String.join("", stores) + "</stores>";
    }

    static String metadata(String... definitions) {
        return "<metadata" + IMPEX
                + "metadata/2006-10-31'><type-extension type-id='Product'><custom-attribute-definitions>"
                + String.join("", definitions) + "</custom-attribute-definitions></type-extension></metadata>";
    }

    /** Those of the site Main: catalog store, books list and sale, inventory list stock. */
    static String preferences(String custom) {
        return "<preferences" + IMPEX + "preferences/2007-03-31'><standard-preferences><all-instances>"
                + preference("SiteCatalog", "store") + preference("SitePriceBooks", "list:sale")
                + preference("SiteInventoryList", "stock") + preference("SiteLocales", "en_US:fr_FR")
                + "</all-instances></standard-preferences><custom-preferences>" + custom
                + "</custom-preferences></preferences>";
    }

    static String preference(String id, String value) {
        return "<preference preference-id='" + id + "'>" + value + "</preference>";
    }

    /** Each file goes where the platform would put one of its kind. */
    static byte[] zip(String... files) {
        return zipMadeAt(Instance.START, files);
    }

    static byte[] zipMadeAt(Instant made, String... files) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (int i = 0; i < files.length; i++) {
                String root = files[i].substring(1, files[i].indexOf(' '));
                String path = switch (root) {
                    case "catalog" -> "catalogs/" + i + "/catalog.xml";
                    case "preferences", "stores" -> "sites/Main/" + root + ".xml";
                    default -> root + "/" + i + ".xml";
                };
                ZipEntry entry = new ZipEntry("export/" + path);
                entry.setTime(made.toEpochMilli());
                zip.putNextEntry(entry);
                zip.write(files[i].getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
