package dev.camelia.bench.wide;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.bench.Catalog;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** An SFCC site archive in which every master has each colour in each size, and a text in each locale. */
record SiteArchive(int masters, int colours, int sizes, List<String> locales) {
    private static final String FLAGS = "<online-flag>true</online-flag><searchable-flag>true</searchable-flag>";

    String master(int number) {
        return Catalog.id(number);
    }

    String variant(int master, int number) {
        return master(master) + "-" + number;
    }

    int variants() {
        return colours * sizes;
    }

    String name(int master, String locale) {
        return Catalog.word(master % 20_000) + " " + locale;
    }

    /** Gives its unpacked size. */
    long write(Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.setLevel(1);
            return entry(
                            zip,
                            "catalogs/shop/catalog.xml",
                            "catalog",
                            "catalog/2006-10-31\" catalog-id=\"shop",
                            catalog())
                    + entry(zip, "pricebooks/usd.xml", "pricebooks", "pricebook/2006-10-31", prices())
                    + entry(zip, "inventory-lists/stock.xml", "inventory", "inventory/2007-05-31", stock());
        }
    }

    private static long entry(ZipOutputStream zip, String path, String root, String namespace, String content)
            throws IOException {
        byte[] xml = ("<" + root + " xmlns=\"http://www.demandware.com/xml/impex/" + namespace + "\">\n" + content
                        + "</" + root + ">")
                .getBytes(UTF_8);
        zip.putNextEntry(new ZipEntry("site/" + path));
        zip.write(xml);
        return xml.length;
    }

    private String catalog() {
        return """
                <header><image-settings><internal-location base-path="/images"/>
                <view-types><view-type>large</view-type></view-types>
                <variation-attribute-id>color</variation-attribute-id></image-settings></header>
                <category category-id="root"><online-flag>true</online-flag></category>
                <category category-id="all"><display-name xml:lang="x-default">All</display-name>
                <online-flag>true</online-flag><parent>root</parent></category>
                """
                + each(masters, master -> masterXml(master) + each(variants(), number -> variantXml(master, number)))
                + each(
                        masters,
                        master -> "<category-assignment category-id=\"all\" product-id=\"" + master(master)
                                + "\"><primary-flag>true</primary-flag></category-assignment>\n");
    }

    private String masterXml(int master) {
        String description = Products.flat(master).path("description").asText();
        return "<product product-id=\"" + master(master) + "\">\n"
                + each(locales.size(), locale -> text("display-name", locale, name(master, locales.get(locale))))
                + each(locales.size(), locale -> text("short-description", locale, description))
                + FLAGS + "<images>"
                + each(
                        colours,
                        colour -> "<image-group view-type=\"large\" variation-value=\"color" + colour
                                + "\"><image path=\"" + master(master) + "-" + colour + ".jpg\"/></image-group>\n")
                + "</images><variations><attributes>" + attribute("color", colours) + attribute("size", sizes)
                + "</attributes><variants>"
                + each(variants(), number -> "<variant product-id=\"" + variant(master, number) + "\"/>\n")
                + "</variants></variations></product>\n";
    }

    private String text(String element, int locale, String text) {
        return "<" + element + " xml:lang=\"" + locales.get(locale).replace('_', '-') + "\">" + text + "</" + element
                + ">\n";
    }

    private static String attribute(String id, int values) {
        return "<variation-attribute attribute-id=\"" + id + "\" variation-attribute-id=\"" + id
                + "\"><variation-attribute-values>"
                + each(
                        values,
                        value -> "<variation-attribute-value value=\"" + id + value
                                + "\"><display-value xml:lang=\"x-default\">" + Catalog.word(value)
                                + "</display-value></variation-attribute-value>\n")
                + "</variation-attribute-values></variation-attribute>";
    }

    private String variantXml(int master, int number) {
        return "<product product-id=\"" + variant(master, number) + "\"><ean/><upc/><unit/>"
                + "<min-order-quantity>1</min-order-quantity><step-quantity>1</step-quantity>" + FLAGS
                + "<tax-class-id>standard</tax-class-id><page-attributes/><custom-attributes>"
                + "<custom-attribute attribute-id=\"color\">color" + number / sizes + "</custom-attribute>"
                + "<custom-attribute attribute-id=\"size\">size" + number % sizes + "</custom-attribute>"
                + "</custom-attributes></product>\n";
    }

    private String prices() {
        return "<pricebook><header pricebook-id=\"usd\"><currency>USD</currency><online-flag>true</online-flag></header><price-tables>"
                + each(
                        masters,
                        master -> each(
                                variants(),
                                number -> "<price-table product-id=\"" + variant(master, number)
                                        + "\"><amount quantity=\"1\">" + (1 + number) + ".95</amount></price-table>\n"))
                + "</price-tables></pricebook>";
    }

    private String stock() {
        return "<inventory-list><header list-id=\"stock\"><default-instock>false</default-instock></header><records>"
                + each(
                        masters,
                        master -> each(
                                variants(),
                                number -> "<record product-id=\"" + variant(master, number)
                                        + "\"><allocation>5</allocation><allocation-timestamp>2026-01-01T04:00:00.000Z</allocation-timestamp>"
                                        + "<perpetual>false</perpetual><ats>5</ats></record>\n"))
                + "</records></inventory-list>";
    }

    private static String each(int count, java.util.function.IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining());
    }
}
