package dev.camelia.source.magento.shop;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** An attribute that records carry, and how the index uses it. */
public record Listed(String code, boolean searchable, boolean ordered, boolean retrievable) {
    static final String PRODUCT_RANKING = "algoliasearch_products/products/custom_ranking_product_attributes";
    static final String CATEGORY_RANKING = "algoliasearch_categories/categories/custom_ranking_category_attributes";
    public static final String FACETS = "algoliasearch_instant/instant_facets/facets";
    public static final String SORTS = "algoliasearch_instant/instant_sorts/sorts";
    static final String CUSTOM = "custom_attribute";

    /** The configured attributes, then whatever else facets, sorts and the ranking need. */
    static Map<String, Listed> ofProducts(Config config) {
        Map<String, Listed> listed =
                configured(config, "algoliasearch_products/products/product_additional_attributes");
        append(listed, config.column(FACETS, "attribute"), true);
        append(listed, config.column(SORTS, "attribute"), true);
        append(listed, config.column(PRODUCT_RANKING, "attribute"), false);
        return listed;
    }

    static Map<String, Listed> ofCategories(Config config) {
        Map<String, Listed> listed =
                configured(config, "algoliasearch_categories/categories/category_additional_attributes");
        append(listed, config.column(CATEGORY_RANKING, "attribute"), false);
        return listed;
    }

    private static Map<String, Listed> configured(Config config, String path) {
        Map<String, Listed> listed = new LinkedHashMap<>();
        for (Config.Row row : config.rows(path)) {
            String code = row.text("attribute");
            boolean ordered = row.text("order", "").equals("ordered");
            listed.putIfAbsent(
                    code, new Listed(code, row.flag("searchable", false), ordered, row.flag("retrievable", true)));
        }
        return listed;
    }

    private static void append(Map<String, Listed> listed, List<String> codes, boolean retrievable) {
        codes.stream()
                .filter(code -> !code.equals(CUSTOM))
                .forEach(code -> listed.putIfAbsent(code, new Listed(code, false, false, retrievable)));
    }
}
