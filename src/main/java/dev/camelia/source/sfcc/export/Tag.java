package dev.camelia.source.sfcc.export;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The elements and XML attributes that the mirror keeps; all others are passed over. Mirrors store a tag by its
 * position, so new ones go at the end.
 */
public enum Tag {
    NONE(Type.TREE),
    PRODUCT(Type.TREE),
    PRODUCT_ID,
    MODE,
    MERGE_MODE,
    LANG,
    SITE_ID,
    EAN,
    UPC,
    UNIT,
    MIN_ORDER_QUANTITY(Type.NUMBER),
    DISPLAY_NAME,
    SHORT_DESCRIPTION,
    LONG_DESCRIPTION,
    ONLINE_FLAG(Type.FLAG),
    ONLINE_FROM(Type.INSTANT),
    ONLINE_TO(Type.INSTANT),
    SEARCHABLE_FLAG(Type.FLAG),
    IMAGES(Type.TREE),
    IMAGE_GROUP(Type.TREE),
    VIEW_TYPE,
    VARIATION_VALUE,
    VARIATION(Type.TREE),
    IMAGE(Type.TREE),
    PATH,
    ALT,
    TITLE,
    THUMBNAIL,
    TEMPLATE,
    BRAND,
    MANUFACTURER_NAME,
    MANUFACTURER_SKU,
    PAGE_ATTRIBUTES(Type.TREE),
    PAGE_TITLE,
    PAGE_DESCRIPTION,
    PAGE_KEYWORDS,
    PAGE_URL,
    CUSTOM_ATTRIBUTES(Type.TREE),
    CUSTOM_ATTRIBUTE(Type.TREE),
    ATTRIBUTE_ID,
    VALUE,
    BUNDLED_PRODUCTS(Type.TREE),
    BUNDLED_PRODUCT(Type.TREE),
    QUANTITY(Type.NUMBER),
    RETAIL_SET_PRODUCTS(Type.TREE),
    RETAIL_SET_PRODUCT(Type.TREE),
    PRODUCT_SET_PRODUCTS(Type.TREE),
    PRODUCT_SET_PRODUCT(Type.TREE),
    OPTIONS(Type.PRESENCE),
    VARIATIONS(Type.TREE),
    ATTRIBUTES(Type.TREE),
    VARIATION_ATTRIBUTE(Type.TREE),
    SHARED_VARIATION_ATTRIBUTE(Type.TREE),
    VARIATION_ATTRIBUTE_ID,
    VARIATION_ATTRIBUTE_VALUES(Type.TREE),
    VARIATION_ATTRIBUTE_VALUE(Type.TREE),
    DISPLAY_VALUE,
    VARIANTS(Type.TREE),
    VARIANT(Type.TREE),
    DEFAULT(Type.FLAG),
    VARIATION_GROUPS(Type.TREE),
    VARIATION_GROUP(Type.TREE),
    HEADER(Type.TREE),
    IMAGE_SETTINGS(Type.TREE),
    INTERNAL_LOCATION(Type.TREE),
    BASE_PATH,
    EXTERNAL_LOCATION(Type.TREE),
    HTTP_URL,
    HTTPS_URL,
    ALT_PATTERN,
    TITLE_PATTERN,
    CATEGORY(Type.TREE),
    CATEGORY_ID,
    DESCRIPTION,
    PARENT,
    POSITION(Type.NUMBER),
    CATEGORY_ASSIGNMENT(Type.TREE),
    PRIMARY_FLAG(Type.FLAG),
    PRICEBOOK_ID,
    CURRENCY,
    PRICE_TABLE(Type.TREE),
    AMOUNT(Type.NUMBER),
    PERCENTAGE(Type.NUMBER),
    LIST_ID,
    DEFAULT_INSTOCK(Type.FLAG),
    USE_BUNDLE_INVENTORY_ONLY(Type.FLAG),
    RECORD(Type.TREE),
    ALLOCATION(Type.NUMBER),
    PERPETUAL(Type.FLAG),
    PREORDER_BACKORDER_HANDLING,
    PREORDER_BACKORDER_ALLOCATION(Type.NUMBER),
    ATS(Type.NUMBER),
    ON_ORDER(Type.NUMBER),
    TURNOVER(Type.NUMBER),
    CONTENT(Type.TREE),
    CONTENT_ID,
    TYPE,
    CONFIG,
    DATA,
    FOLDER_LINKS(Type.TREE),
    CLASSIFICATION_LINK(Type.TREE),
    FOLDER_ID,
    CONTENT_LINKS(Type.TREE),
    CONTENT_LINK(Type.TREE),
    PREFERENCE(Type.TREE),
    PREFERENCE_ID,
    SITE(Type.TREE),
    STORE(Type.TREE),
    STORE_ID,
    INVENTORY_LIST_ID,
    ATTRIBUTE_DEFINITION(Type.TREE),
    VALUE_DEFINITIONS(Type.TREE),
    VALUE_DEFINITION(Type.TREE),
    DISPLAY;

    enum Type {
        /** Child elements, or text. */
        TREE,
        TEXT,
        /** Kept as {@code true} or {@code false}. */
        FLAG,
        NUMBER,
        /** Kept as epoch milliseconds. */
        INSTANT,
        /** Kept as {@code true} if it has any child. */
        PRESENCE
    }

    private static final Map<String, Tag> BY_NAME = new HashMap<>();

    static {
        for (Tag tag : values()) {
            BY_NAME.put(tag.xmlName(), tag);
        }
    }

    private final Type type;

    Tag() {
        this(Type.TEXT);
    }

    Tag(Type type) {
        this.type = type;
    }

    Type type() {
        return type;
    }

    String xmlName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    static Tag named(String xmlName) {
        return BY_NAME.getOrDefault(xmlName, NONE);
    }
}
