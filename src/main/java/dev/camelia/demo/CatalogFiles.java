package dev.camelia.demo;

import java.util.List;
import java.util.Map;

/** The shop's master catalog, storefront catalog and content library. */
final class CatalogFiles {
    static final String STOREFRONT = "fernwick-storefront";

    private static final String MASTER = "fernwick-master";
    private static final String SCHEMA = "catalog/2006-10-31";
    private static final String NEW = "newarrivals";

    private final boolean drawn;

    /** @param drawn whether images are pictures in the file itself, instead of paths as a real shop has them */
    CatalogFiles(boolean drawn) {
        this.drawn = drawn;
    }

    void master(Markup.Archive archive, List<Style> styles) {
        archive.file(
                "catalogs/" + MASTER + "/catalog.xml",
                "catalog",
                SCHEMA,
                xml -> {
                    xml.open("header").open("image-settings").empty("internal-location", "base-path", "/images");
                    xml.open("view-types")
                            .text("view-type", "large")
                            .text("view-type", "small")
                            .close();
                    xml.text("variation-attribute-id", "color")
                            .text("alt-pattern", "${productname}, ${variationvalue}")
                            .text("title-pattern", "${productname}");
                    xml.close().close();
                    for (Style style : styles) {
                        master(xml, style);
                        style.variants().forEach(variant -> variant(xml, variant));
                    }
                },
                "catalog-id",
                MASTER);
    }

    private void master(Markup xml, Style style) {
        begin(xml, style.id())
                .words("display-name", style.name())
                .words("short-description", Words.of(style.ware().pitch));
        flags(xml).open("images");
        for (String view : drawn ? List.of("large") : List.of("large", "small")) {
            image(
                    xml.open("image-group", "view-type", view),
                    style,
                    view,
                    style.colours().get(0));
            style.colours()
                    .forEach(colour -> image(
                            xml.open("image-group", "view-type", view, "variation-value", colour.id()),
                            style,
                            view,
                            colour));
        }
        xml.close()
                .text("tax-class-id", "standard")
                .text("brand", style.brand())
                .empty("page-attributes");
        xml.open("variations").open("attributes");
        variation(
                xml,
                "color",
                style.colours().stream()
                        .map(colour -> Map.entry(colour.id(), colour.name()))
                        .toList());
        variation(
                xml,
                "size",
                style.sizes().stream()
                        .map(size -> Map.entry(size, new Words(size, size, size)))
                        .toList());
        xml.close().open("variants");
        style.variants().forEach(variant -> xml.empty("variant", "product-id", variant.id()));
        xml.close().close().close();
    }

    private void image(Markup group, Style style, String view, Style.Colour colour) {
        String path = drawn ? style.ware().picture(colour.rgb()) : view + "/" + style.id() + "-" + colour.id() + ".jpg";
        group.empty("image", "path", path).close();
    }

    private static void variation(Markup xml, String id, List<Map.Entry<String, Words>> values) {
        xml.open("variation-attribute", "attribute-id", id, "variation-attribute-id", id)
                .open("variation-attribute-values");
        values.forEach(value -> xml.open("variation-attribute-value", "value", value.getKey())
                .words("display-value", value.getValue())
                .close());
        xml.close().close();
    }

    private static void variant(Markup xml, Style.Variant variant) {
        flags(begin(xml, variant.id())).text("tax-class-id", "standard").empty("page-attributes");
        xml.open("custom-attributes")
                .text("custom-attribute", variant.colour().id(), "attribute-id", "color")
                .text("custom-attribute", variant.size(), "attribute-id", "size");
        xml.close().close();
    }

    private static Markup begin(Markup xml, String id) {
        return xml.open("product", "product-id", id)
                .empty("ean")
                .empty("upc")
                .empty("unit")
                .text("min-order-quantity", 1)
                .text("step-quantity", 1);
    }

    private static Markup flags(Markup xml) {
        return xml.text("online-flag", true).text("available-flag", true).text("searchable-flag", true);
    }

    static void storefront(Markup.Archive archive, List<Style> styles) {
        archive.file(
                "catalogs/" + STOREFRONT + "/catalog.xml",
                "catalog",
                SCHEMA,
                xml -> {
                    xml.open("category", "category-id", "root")
                            .text("online-flag", true)
                            .close();
                    category(xml, NEW, "New Arrivals|Nouveautés|Neuheiten", "root");
                    for (Ware.Aisle aisle : Ware.Aisle.values()) {
                        category(xml, aisle.id(), aisle.title, "root");
                    }
                    for (Ware ware : Ware.values()) {
                        category(xml, ware.id(), ware.title, ware.aisle.id());
                    }
                    for (Style style : styles) {
                        xml.open(
                                        "category-assignment",
                                        "category-id",
                                        style.ware().id(),
                                        "product-id",
                                        style.id())
                                .text("primary-flag", true)
                                .close();
                        if (style.isNew()) {
                            xml.empty("category-assignment", "category-id", NEW, "product-id", style.id());
                        }
                    }
                },
                "catalog-id",
                STOREFRONT);
    }

    private static void category(Markup xml, String id, String title, String parent) {
        xml.open("category", "category-id", id)
                .words("display-name", Words.of(title))
                .text("online-flag", true)
                .text("parent", parent);
        xml.open("custom-attributes")
                .text("custom-attribute", true, "attribute-id", "showInMenu")
                .close()
                .close();
    }

    static void library(Markup.Archive archive) {
        archive.file("sites/" + ShopExports.SITE + "/library/library.xml", "library", "library/2006-10-31", xml -> {
            content(
                    xml,
                    "returns",
                    "Returns and repairs|Retours et réparations|Rückgabe und Reparatur",
                    "<h1>Returns</h1><p>Send anything unworn back within 60 days.</p>"
                            + "<h1>Repairs</h1><p>We mend zips, seams and tent poles for free.</p>");
            content(
                    xml,
                    "choosing-a-tent",
                    "Choosing a tent|Choisir une tente|Das richtige Zelt",
                    "<h1>Size</h1><p>Count one more person than will sleep in it, for the luggage.</p>"
                            + "<h1>Weight</h1><p>On foot, aim for a kilogram each.</p>");
        });
    }

    private static void content(Markup xml, String id, String title, String body) {
        xml.open("content", "content-id", id)
                .words("display-name", Words.of(title))
                .text("online-flag", true)
                .text("searchable-flag", true);
        xml.open("custom-attributes")
                .text("custom-attribute", body, "attribute-id", "body")
                .close()
                .close();
    }
}
