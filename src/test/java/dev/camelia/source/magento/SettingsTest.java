package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.model.IndexSpec;
import dev.camelia.model.IndexSpec.Sort;
import dev.camelia.model.Source;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the shop's settings and ours become indices. */
class SettingsTest extends OnSmallMagento {
    private static final String INSTANT = "~instant/instant/is_instant_enabled";
    private static final String SORTS = "~instant/instant_sorts/sorts";

    private Map<String, IndexSpec> indices() {
        stop();
        Map<String, IndexSpec> byName = new LinkedHashMap<>();
        Source source = rig().engine().pipeline().source();
        rig().store()
                .inspect(tables -> source.indices(tables.mirror()).forEach(index -> byName.put(index.name(), index)));
        return byName;
    }

    @Test
    void theDefaultsAreTheExtensions() {
        Map<String, IndexSpec> indices = indices();

        assertThat(indices.keySet())
                .hasSize(8)
                .startsWith(
                        SmallMagento.PRODUCTS,
                        SmallMagento.CATEGORIES,
                        SmallMagento.PAGES,
                        "magento2_default_suggestions");
        IndexSpec products = indices.get(SmallMagento.PRODUCTS);
        has(products.settings(), """
                {'searchableAttributes': ['unordered(name)', 'unordered(sku)', 'unordered(manufacturer)', 'unordered(categories)',
                   'unordered(categories_without_path)', 'unordered(color)'],
                 'customRanking': ['desc(in_stock)', 'desc(ordered_qty)', 'desc(created_at)'], 'unretrievableAttributes': ['in_stock', 'ordered_qty'],
                 'attributesForFaceting': ['price.USD.default', 'categories', 'searchable(color)', 'categories.level0', 'categoryIds'],
                 'maxValuesPerFacet': 10, 'removeWordsIfNoResults': 'allOptional'}""");
        assertThat(products.sorts()).isEmpty();
        assertThat(products.rules()).isEmpty();
        assertThat(products.temporaryName()).isEqualTo("magento2_default_products_tmp");
        has(
                indices.get(SmallMagento.CATEGORIES).settings(),
                "{'customRanking': ['desc(product_count)'], 'unretrievableAttributes': []}");
    }

    @Test
    void facetsRulesAndSortsFollowTheSavedRows() {
        magento.config(INSTANT, 1);
        magento.config("~advanced/advanced/customer_groups_enable", 1);
        magento.config("~instant/instant_facets/enable_dynamic_facets", 1);
        magento.config("~instant/instant/replace_categories", 1);
        magento.config("~instant/instant_facets/facets", """
                {"_9": {"attribute": "size", "searchable": "3", "create_rule": "1"}, "_1": {"attribute": "price", "searchable": "2"}}""");
        magento.config(SORTS, """
                {"_2": {"attribute": "price", "sort": "desc", "virtualReplica": "1"}, "_1": {"attribute": "name", "sort": "asc"}}""");
        magento.config("~extra_settings/extra_settings/products_extra_settings", "{\"maxValuesPerFacet\": 50}");
        magento.config("currency/options/allow", "EUR");
        magento.sql("INSERT INTO customer_group_excluded_website VALUES (2, 1)");

        IndexSpec products = indices().get(SmallMagento.PRODUCTS);
        has(products.settings(), """
                {'attributesForFaceting': ['filterOnly(size)', 'price.EUR.default', 'price.EUR.group_0', 'price.EUR.group_1', 'categories',
                   'categories.level0', 'categoryIds'], 'maxValuesPerFacet': 50}""");
        has(products.settings().at("/renderingContent/facetOrdering/values"), "{'size': {'sortRemainingBy': 'count'}}");
        has(products.rules().get(0), """
                {'objectID': 'filter_size', 'conditions': [{'anchoring': 'contains', 'pattern': '{facet:size}', 'context': 'magento_filters'}],
                 'consequence': {'params': {'automaticFacetFilters': ['size'], 'query': {'remove': ['{facet:size}']}}}}""");
        assertThat(products.sorts())
                .containsExactly(
                        new Sort("magento2_default_products_price_group_0_desc", "price.EUR.group_0", true, true),
                        new Sort("magento2_default_products_price_group_1_desc", "price.EUR.group_1", true, true),
                        new Sort("magento2_default_products_name_asc", "name", false, false));

        magento.config("~advanced/advanced/max_replicas_limit", 1);
        assertThatThrownBy(this::indices).hasMessageContainingAll("2 virtual replicas", "customer groups");
    }

    @Test
    void ourFileBeatsTheStoreWhichBeatsItsWebsite() {
        String prefix = "~credentials/credentials/index_prefix";
        magento.config(prefix, "shop_");
        magento.config("websites", 2, prefix, "site_");
        assertThat(indices()).containsKeys("shop_default_products", "site_fr_products");

        magento.config("stores", 2, prefix, "");
        assertThat(indices()).containsKey("fr_products");

        configure("""
                only-stores: fr
                config:
                  algoliasearch_credentials/credentials/index_prefix: ours_
                  algoliasearch_instant/instant/is_instant_enabled: true
                  currency/options/allow: [EUR, USD]
                stores:
                  fr: {config: {algoliasearch_instant/instant_sorts/sorts: [{attribute: price, sort: asc, virtualReplica: true}]}}""");
        assertThat(indices().keySet()).allMatch(name -> name.startsWith("ours_fr_"));
        assertThat(indices().get("ours_fr_products").sorts())
                .containsExactly(new Sort("ours_fr_products_price_default_asc", "price.USD.default", false, true));
    }

    @Test
    void theShopsKeysAreUsedOnlyWhenAskedFor() {
        String key = algolia.settings().apiKey().reveal();
        magento.config("~credentials/credentials/application_id", "STORED");
        magento.config("~credentials/credentials/api_key", key);
        configure("stores: {fr: {app-id: FRANCE, api-key: %s}}".formatted(key));
        sync();
        assertThat(products()).hasSize(3);
        assertThat(algolia.application("FRANCE").records(SmallMagento.FRENCH_PRODUCTS))
                .hasSize(3);
        assertThat(algolia.application("STORED").indices()).isEmpty();

        configure("use-shop-keys: true");
        sync();
        assertThat(algolia.application("STORED").records(SmallMagento.PRODUCTS)).hasSize(3);
    }

    @Test
    void anAttributeThatIsUnlistedInTheShopGoesWithoutApproval() {
        for (int id = 20; id < 50; id++) {
            magento.product(id, "simple", "P" + id, 5);
        }
        sync();
        magento.list("name", "price");
        sync();
        assertThat(rig().held()).isEmpty();
        assertThat(products().values()).noneMatch(record -> record.has("sku"));
    }

    @Test
    void addressesFollowTheWebSettings() {
        magento.config("web/secure/use_in_frontend", 1);
        magento.config("web/secure/base_url", "https://secure.example");
        magento.config("web/seo/use_rewrites", 0);
        magento.config("web/url/use_store", 1);
        sync();
        has(french(10), "{'url': 'https://secure.example/index.php/fr/catalog/product/view/id/10/'}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ~instant/instant_facets/facets | a:1:{i:0;s:5:"price";}
            ~instant/instant_facets/facets | {"_1": {"label": "Size"}}
            ~products/products/custom_ranking_product_attributes | [{"attribute": "name", "order": "up"}]
            ~extra_settings/extra_settings/pages_extra_settings | {"a": 1}}
            ~images/image/width | wide
            cataloginventory/options/show_out_of_stock | maybe
            general/locale/timezone | Mars/Olympus
            web/unsecure/base_url | {{base_url}}""")
    void aMalformedSettingNamesItsPathAndStoreWhileEditsGoOn(String path, String value) {
        magento.changelog("algolia_products");
        sync();
        magento.config("stores", 2, path, value);
        magento.set(10, "price", 49);
        magento.log("algolia_products", 10);

        assertThat(rig().sync().error()).contains(path.replace("~", "algoliasearch_"), "store fr");
        has(dollars(10), "{'default': 49}");
    }
}
