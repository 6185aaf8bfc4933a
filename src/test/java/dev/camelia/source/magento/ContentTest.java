package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Categories, pages, suggestions and sections. */
class ContentTest extends OnSmallMagento {
    @Test
    void aCategoryCountsItsEnabledVisibleProductsInEachStore() {
        magento.category(6, "1/2/3/6", "Empty");
        magento.category(7, "1/2/5/7", "Pans");
        magento.sql("INSERT INTO catalog_category_product VALUES (4, 11), (4, 201), (7, 11)");
        magento.sql(
                "INSERT INTO url_rewrite (entity_type, entity_id, store_id, request_path) VALUES ('category', 4, 1, 'outdoor/tents.html')");
        magento.setCategory(4, "image", 0, "tents.jpg");
        magento.setCategory(4, "meta_title", 0, "2025");
        magento.setCategory(4, "url_key", 0, "tents");
        magento.setCategory(4, "include_in_menu", 0, 0);
        magento.setCategory(5, "is_active", 2, 0);
        magento.set(11, "status", 2, 2);
        sync();

        Map<String, ObjectNode> french = algolia.records("magento2_fr_categories");
        assertThat(algolia.records(SmallMagento.CATEGORIES)).containsOnlyKeys("3", "4", "5", "7");
        assertThat(french).containsOnlyKeys("3", "4");
        has(algolia.records(SmallMagento.CATEGORIES).get("4"), """
                {'name': 'Tents', 'path': 'Outdoor / Tents', 'level': 3, 'url': 'https://shop.example/outdoor/tents.html', 'include_in_menu': 0,
                 '_tags': ['category'], 'popularity': 1, 'product_count': 2, 'meta_title': 2025,
                 'image_url': 'https://shop.example/media/catalog/category/tents.jpg'}""");
        has(french.get("4"), "{'product_count': 1, 'url': 'https://fr.example/catalog/category/view/s/tents/id/4/'}");

        magento.set(10, "visibility", 1);
        sync();
        has(algolia.records("magento2_fr_categories").get("4"), "{'product_count': 0}");
    }

    @ParameterizedTest
    @ValueSource(ints = {1001, 22_000})
    void aProductThatOnlyOneStoreShowsIsListedAndCountedThereHoweverManyAssignmentsThereAre(int last) {
        magento.sql("INSERT INTO catalog_category_product SELECT 4, seq FROM seq_1000_to_%d", last);
        magento.sql("INSERT INTO catalog_category_product VALUES (4, 11), (4, 201)");
        magento.set(11, "visibility", 1);
        magento.set(11, "visibility", 2, 3);
        sync();

        assertThat(product(11)).isNull();
        has(french(11), "{'visibility_search': 1}");
        has(algolia.records(SmallMagento.CATEGORIES).get("4"), "{'product_count': 1}");
        has(algolia.records("magento2_fr_categories").get("4"), "{'product_count': 2}");
    }

    @Test
    void aPageIsItsTextWithItsBlocksFilledIn() {
        magento.page(1, "no-route", 0, "Lost");
        magento.page(2, "about", 0, """
                <style>p {}</style><h1>Cr&egrave;me</h1><p>costs $5 {{store url="x"}}</p>{{widget type="Magento\\Cms\\Block\\Widget\\Block" block_id="7"}}
                <div data-content-type="html" data-element="main">&lt;b&gt;bold&lt;/b&gt;</div>""");
        magento.page(3, "cgv", 2, "{{block class=\"Magento\\Cms\\Block\\Block\" block_id=\"sign\"}}");
        magento.block(7, "promo", 0, "Promo {{block id='sign'}} {{block id=7}}");
        magento.block(8, "sign", 0, "Yours");
        magento.block(9, "sign", 2, "Cordialement");
        sync();

        assertThat(algolia.records(SmallMagento.PAGES)).containsOnlyKeys("2");
        has(
                algolia.records(SmallMagento.PAGES).get("2"),
                "{'slug': 'about', 'name': 'About about', 'url': 'https://shop.example/about', 'content': 'Crème costs $5 Promo Yours bold'}");
        has(algolia.records("magento2_fr_pages").get("3"), "{'content': 'Cordialement'}");

        magento.sql(
                "UPDATE cms_block SET content = 'Bises' WHERE block_id = 9; DELETE FROM cms_page WHERE page_id = 2");
        sync();
        assertThat(algolia.records(SmallMagento.PAGES)).isEmpty();
        has(algolia.records("magento2_fr_pages").get("3"), "{'content': 'Bises'}");
    }

    @Test
    void popularSearchTermsBecomeSuggestions() {
        magento.sql("""
                INSERT INTO search_query (query_id, store_id, query_text, num_results, popularity) VALUES (1, 1, '007', 2, 1000), (2, 1, 'rare', 9, 999),
                  (3, 1, 'ab', 9, 5000), (4, 1, '__empty__', 9, 5000), (5, 1, 'nothing', 1, 5000), (6, 2, 'tente', 9, 5000)""");
        sync();
        Map<String, ObjectNode> terms = algolia.records("magento2_default_suggestions");
        assertThat(terms).containsOnlyKeys("1");
        has(terms.get("1"), "{'query': '007', 'number_of_results': 2, 'popularity': 1000, 'updated_at': 1709280000}");

        magento.sql(
                "UPDATE search_query SET popularity = 1000 WHERE query_id = 2; DELETE FROM search_query WHERE query_id = 1");
        sync();
        assertThat(algolia.records("magento2_default_suggestions")).containsOnlyKeys("2");
    }

    @Test
    void aSectionHoldsEachValueThatAProductHas() {
        magento.config(
                "~autocomplete/autocomplete/sections",
                "{\"_1\":{\"name\":\"color\"},\"_2\":{\"name\":\"material\"},\"_3\":{\"name\":\"part_no\"}}");
        magento.set(201, "status", 2);
        magento.set(10, "material", "7,8");
        magento.set(10, "part_no", "ab");
        magento.set(11, "part_no", "AB");
        sync();
        assertThat(algolia.records("magento2_default_section_color")).containsOnlyKeys("Red", "Blue");
        assertThat(algolia.records("magento2_default_section_part_no")).containsOnlyKeys("ab", "AB");
        has(algolia.records("magento2_default_section_material").get("Nylon"), "{'value': 'Nylon'}");

        magento.set(201, "color", 2, 3);
        sync();
        assertThat(algolia.records("magento2_fr_section_color")).containsOnlyKeys("Green", "Blue");
    }
}
