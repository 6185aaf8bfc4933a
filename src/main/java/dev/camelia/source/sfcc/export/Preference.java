package dev.camelia.source.sfcc.export;

import java.util.Arrays;

/** The site preferences that settings default to: the platform's own, and those of Algolia's cartridge. */
public enum Preference {
    CATALOG("SiteCatalog"),
    INVENTORY_LIST("SiteInventoryList"),
    LIBRARY("SiteLibrary"),
    PRICE_BOOKS("SitePriceBooks"),
    CURRENCIES("SiteCurrencies"),
    LOCALES("SiteLocales"),
    TIMEZONE("SiteTimezone"),
    RECORD_MODEL("Algolia_RecordModel"),
    GROUPING_ATTRIBUTE("Algolia_AttributeSlicedRecordModel_GroupingAttribute"),
    IN_STOCK_THRESHOLD("Algolia_InStockThreshold"),
    INDEX_OUT_OF_STOCK("Algolia_IndexOutOfStock"),
    ADDITIONAL_ATTRIBUTES("Algolia_AdditionalAttributes"),
    ACTIVE_DATA("Algolia_ActiveData"),
    LOCALES_FOR_INDEXING("Algolia_LocalesForIndexing"),
    INDEX_PREFIX("Algolia_IndexPrefix");

    private final String id;

    Preference(String id) {
        this.id = id;
    }

    public String id() {
        return id;
    }

    static boolean isKnown(String id) {
        return Arrays.stream(values()).anyMatch(preference -> preference.id.equals(id));
    }
}
