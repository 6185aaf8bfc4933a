package dev.camelia.source.sfcc.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.camelia.source.sfcc.export.Tag;
import dev.camelia.source.sfcc.settings.Definition;
import dev.camelia.source.sfcc.shop.Product;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/** The cartridge's product attributes that exports can give. */
final class BuiltIn {
    static final Map<String, Attribute> ALL = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
        root("id", s -> Nodes.text(s.product().id()));
        root("name", s -> s.text(Tag.DISPLAY_NAME));
        root("short_description", s -> s.text(Tag.SHORT_DESCRIPTION));
        root("long_description", s -> s.text(Tag.LONG_DESCRIPTION));
        root("brand", s -> s.untranslated(Tag.BRAND));
        root("pageTitle", s -> s.pageText(Tag.PAGE_TITLE));
        root("pageDescription", s -> s.pageText(Tag.PAGE_DESCRIPTION));
        root("pageKeywords", s -> s.pageText(Tag.PAGE_KEYWORDS));
        root("EAN", s -> s.untranslated(Tag.EAN));
        root("UPC", s -> s.untranslated(Tag.UPC));
        root("unit", s -> s.untranslated(Tag.UNIT));
        root("manufacturerName", s -> s.untranslated(Tag.MANUFACTURER_NAME));
        root("manufacturerSKU", s -> s.untranslated(Tag.MANUFACTURER_SKU));
        flag("online", s -> s.product().isOnline(s.view().moment));
        flag("searchable", s -> s.product().flag(Tag.SEARCHABLE_FLAG));
        flag("master", s -> s.product().type() == Product.Type.MASTER);
        flag("variant", s -> s.product().type() == Product.Type.VARIANT);
        flag("productSet", s -> s.product().isSet());
        flag("productSetProduct", s -> s.view().products.isInSet(s.product().id()));
        flag(
                "optionProduct",
                s -> s.product().xml().is(Tag.OPTIONS)
                        || s.product().root().xml().is(Tag.OPTIONS));
        root("masterID", s -> Nodes.text(s.idIfFamily(Optional.of(s.product().root()))));
        root("defaultVariantID", s -> Nodes.text(s.idIfFamily(s.view().family.defaultVariant(s.view().moment))));
        root("primary_category_id", s -> s.trails().primaryId());
        root("__primary_category", s -> s.trails().primary());
        root("categoryPageId", s -> s.trails().pageIds());
        root("categories", s -> s.trails().categories());
        root("image_groups", Subject::imageGroups);
        root("lsImage", Subject::firstImage);
        root("colorVariations", s -> s.view().colorVariations(s.locale()));
        variant("price", s -> s.view().price(s.product()));
        variant("pricebooks", s -> s.view().priceBooks(s.product()));
        variant("in_stock", s -> BooleanNode.valueOf(s.view().stock.isInStock(s.product())));
        variant("storeAvailability", s -> Nodes.texts(s.view().stock.storesWith(s.product())));
        variant("color", s -> s.variationValue("color"));
        variant("size", s -> s.variationValue("size"));
        variant("refinementColor", new CustomValue("refinementColor", true, Optional.of(Definition.Type.LABEL)));
        variant("refinementSize", new CustomValue("refinementSize", true, Optional.empty()));
        variant("url", s -> Nodes.text(s.view().urls.product(s.product(), s.locale())));
        variant("_tags", s -> Nodes.texts(List.of("id:" + s.product().id())));
        variant("newArrival", s -> BooleanNode.valueOf(!s.trails().newArrivals().isNull()));
        variant("newArrivalsCategory", s -> s.trails().newArrivals());
    }

    private BuiltIn() {}

    private static void root(String name, Function<Subject, JsonNode> read) {
        ALL.put(name, new Attribute(name, false, read));
    }

    private static void flag(String name, Predicate<Subject> test) {
        root(name, subject -> BooleanNode.valueOf(test.test(subject)));
    }

    private static void variant(String name, Function<Subject, JsonNode> read) {
        ALL.put(name, new Attribute(name, true, read));
    }
}
