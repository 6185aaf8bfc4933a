package dev.camelia.source.sfcc.settings;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.config.Default;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Place;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is left out defaults to the preferences in the site archive. */
public record SfccSettings(
        @JsonPropertyDescription("The site's id. Not needed if the archive holds one site.")
        Optional<String> site,

        @JsonPropertyDescription("The folders of full exports: site archives and bare XML files.")
        List<Place> full,

        @JsonPropertyDescription("The outboxes of numbered delta archives, one for each delta export.")
        List<Place> deltas,

        @JsonPropertyDescription("Folders of files written for a MERGE import, where a field that is left out is kept.")
        List<Place> imports,

        @JsonPropertyDescription("How long a full export may take. Deltas of that time are applied over it again.")
        @Default("1h")
        Duration overlap,

        @JsonPropertyDescription("By an outbox's folder name, the last archive that the first full export contains.")
        Map<String, Long> baselineAfter,

        @JsonPropertyDescription("The longest pause of an outbox. The platform's change log forgets after seven days.")
        @Default("168h")
        Duration maxSilence,

        @JsonPropertyDescription("Whose section of the site preferences counts.") @Default("production")
        Instance instance,

        @JsonPropertyDescription("The storefront catalog. Default: SiteCatalog.")
        Optional<String> catalog,

        @JsonPropertyDescription("The site's price books; their parents count too. Default: SitePriceBooks.")
        Optional<List<String>> priceBooks,

        @JsonPropertyDescription("The site's inventory list, or \"\" for none. Default: SiteInventoryList.")
        Optional<String> inventoryList,

        @JsonPropertyDescription("The content library. Default: SiteLibrary, else the site's own.")
        Optional<String> library,

        @JsonPropertyDescription(
                "The currencies in each record. Default: SiteCurrencies, else those of the price books.")
        List<String> currencies,

        @JsonPropertyDescription(
                "The locales that get indices. Default: Algolia_LocalesForIndexing, else all of the site's.")
        List<String> locales,

        @JsonPropertyDescription("The locales that the site allows. Default: SiteLocales.")
        List<String> siteLocales,

        @JsonPropertyDescription(
                "For a locale, the one that supplies its missing texts, or none. Default: its language, then default.")
        Map<String, String> localeFallbacks,

        @JsonPropertyDescription(
                "What one product record stands for. Default: Algolia_RecordModel, else variant-level.")
        Optional<RecordModel> recordModel,

        @JsonPropertyDescription(
                "The variation attribute that attribute-sliced groups by. Default: the cartridge's preference, else color.")
        Optional<String> groupingAttribute,

        @JsonPropertyDescription(
                "Whether sold-out products stay in the index. Default: Algolia_IndexOutOfStock, else true.")
        Optional<Boolean> indexOutOfStock,

        @JsonPropertyDescription(
                "The least quantity that counts as in stock. Default: Algolia_InStockThreshold, else 1.")
        Optional<Double> inStockThreshold,

        @JsonPropertyDescription("Judge stock as the cartridge does (reference), or as the storefront does.")
        @Default("reference")
        StockPolicy stockPolicy,

        @JsonPropertyDescription("Index products that are offline.") @Default("false")
        boolean includeOfflineProducts,

        @JsonPropertyDescription("Index products that are not searchable.") @Default("false")
        boolean includeNotSearchableProducts,

        @JsonPropertyDescription("Index products whose categories are all offline.") @Default("false")
        boolean includeProductsWithoutOnlineCategories,

        @JsonPropertyDescription(
                "Index variants that are in a category only by themselves or through a variation group.")
        @Default("false")
        boolean includeAssignedVariants,

        @JsonPropertyDescription("The product attributes, in place of the record model's default and additional ones.")
        List<String> attributes,

        @JsonPropertyDescription("Product attributes besides the default ones. Default: Algolia_AdditionalAttributes.")
        Optional<List<String>> additionalAttributes,

        @JsonPropertyDescription("Attributes of your own, or built-in ones redefined, by their name in the record.")
        Map<String, Definition> define,

        @JsonPropertyDescription("The kinds of index to fill.") @Default("[products, categories, contents]")
        List<IndexKind> indices,

        @JsonPropertyDescription("Where the shop's pages and images are.") @Default("{}")
        UrlSettings urls,

        @JsonPropertyDescription("What content records hold.") @Default("{}")
        ContentSettings content) {

    public SfccSettings {
        if (full.isEmpty()) {
            throw new BadUsage("an sfcc source has no full exports", "Set full to the folder of the site archives.");
        }
        if (indices.isEmpty()) {
            throw new BadUsage("indices is empty", "List products, categories or contents.");
        }
        if (!attributes.isEmpty()
                && additionalAttributes.filter(list -> !list.isEmpty()).isPresent()) {
            throw new BadUsage(
                    "attributes replaces the whole list, so additional-attributes would have no effect",
                    "Keep one of the two.");
        }
        if (inStockThreshold
                .filter(threshold -> threshold < 0 || !Double.isFinite(threshold))
                .isPresent()) {
            throw new BadUsage("in-stock-threshold is " + inStockThreshold.get(), "Give a quantity, such as 1.");
        }
    }

    public enum Instance {
        DEVELOPMENT,
        STAGING,
        PRODUCTION
    }

    public enum StockPolicy {
        REFERENCE,
        STOREFRONT
    }
}
