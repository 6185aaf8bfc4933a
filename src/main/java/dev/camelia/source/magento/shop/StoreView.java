package dev.camelia.source.magento.shop;

import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A store view, with its settings read and found sound.
 *
 * @param base what its index names start with
 * @param stock the multi-source stock that its website sells from
 */
public record StoreView(
        Row row,
        String base,
        Config config,
        Locale locale,
        ZoneId zone,
        Urls urls,
        Pricing pricing,
        int stock,
        Products products,
        Content content,
        Set<String> uncast,
        int maxRecordBytes) {
    public static final int DEFAULT_STOCK = 1;
    public static final String SIZE_LIMIT = "algoliasearch_advanced/advanced/max_record_size_limit";

    /** What the store tables say of it. */
    public record Row(int id, String code, boolean active, int website, long rootCategory) {}

    /** @param categoryPageId the field for visual merchandising, if that is on */
    public record Products(
            Map<String, Listed> listed,
            boolean showOutOfStock,
            boolean showInvisible,
            boolean adaptiveImages,
            boolean categoriesOutsideMenu,
            String separator,
            Optional<String> categoryPageId,
            boolean managesStock,
            boolean backorders,
            BigDecimal minQuantity) {
        static Products of(Config config) {
            String products = "algoliasearch_products/products/";
            String separator = config.verbatim("algoliasearch_categories/categories/category_separator");
            return new Products(
                    Listed.ofProducts(config),
                    config.flag("cataloginventory/options/show_out_of_stock"),
                    config.flag(products + "include_non_visible_products_in_index"),
                    config.flag(products + "use_adaptive_image"),
                    config.flag("algoliasearch_categories/categories/show_cats_not_included_in_navigation"),
                    separator.isEmpty() ? " /// " : separator,
                    Optional.of(config.text(products + "category_page_id_attribute_name"))
                            .filter(name -> config.flag(products + "enable_visual_merchandising")),
                    config.flag("cataloginventory/item_options/manage_stock"),
                    config.number("cataloginventory/item_options/backorders") > 0,
                    config.parsed("cataloginventory/item_options/min_qty", "a number", BigDecimal::new));
        }

        public boolean lists(String code) {
            return listed.containsKey(code);
        }
    }

    /** @param sections the attributes that have an index of their values */
    public record Content(
            Map<String, Listed> categoryAttributes,
            boolean emptyCategories,
            boolean pages,
            List<String> excludedPages,
            boolean renderDirectives,
            boolean suggestions,
            int minPopularity,
            int minResults,
            List<String> sections) {
        private static final Set<String> BUILT_IN = Set.of("products", "categories", "pages", "suggestions");

        // The extension fills only the product and category indices of an inactive store.
        static Content of(Config config, boolean active) {
            String autocomplete = "algoliasearch_autocomplete/autocomplete/";
            String indexing = "algoliasearch_indexing_manager/algolia_indexing/";
            List<String> sections = config.column(autocomplete + "sections", "name");
            return new Content(
                    Listed.ofCategories(config),
                    config.flag("algoliasearch_categories/categories/index_empty_categories"),
                    active && config.flag(indexing + "enable_pages_index") && sections.contains("pages"),
                    config.column(autocomplete + "excluded_pages", "attribute"),
                    config.flag(autocomplete + "render_template_directives"),
                    active && config.flag(indexing + "enable_query_suggestions_index"),
                    config.number(autocomplete + "min_popularity"),
                    config.number(autocomplete + "min_number_of_results"),
                    sections.stream()
                            .filter(name -> active && !BUILT_IN.contains(name))
                            .distinct()
                            .toList());
        }
    }

    static StoreView of(Row row, String prefix, Config config, Pricing pricing, int stock) {
        Set<String> uncast = new HashSet<>(List.of("sku", "name", "description", "query"));
        uncast.addAll(config.column("algoliasearch_advanced/advanced/non_castable_attributes", "attribute"));
        return new StoreView(
                row,
                prefix + row.code,
                config,
                config.parsed("general/locale/code", "a locale such as en_US", code -> locale(code)),
                config.parsed("general/locale/timezone", "a time zone such as Europe/Paris", ZoneId::of),
                Urls.of(config, row.code),
                pricing,
                stock,
                Products.of(config),
                Content.of(config, row.active),
                uncast,
                config.number(SIZE_LIMIT));
    }

    private static Locale locale(String code) {
        Locale locale = Locale.forLanguageTag(code.replace('_', '-'));
        if (locale.getLanguage().isEmpty()) {
            throw new IllegalArgumentException(code);
        }
        return locale;
    }

    public int id() {
        return row.id;
    }

    public String code() {
        return row.code;
    }

    public int website() {
        return row.website;
    }

    public String index(Unit.Kind kind) {
        return base + "_" + kind.plural();
    }

    public String sectionIndex(String attribute) {
        return base + "_section_" + attribute;
    }
}
