package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class PricesTest extends OnSmallMagento {
    @Test
    void theLowestOfSpecialRuleAndTierPriceIsShown() {
        magento.set(10, "special_price", 45);
        magento.sql(
                "INSERT INTO catalogrule_product_price VALUES ('2025-06-10', 1, 0, 10, 42.5), ('2025-06-09', 2, 0, 10, 1), ('2025-06-10', 2, 1, 10, 1)");
        magento.tier(11, "all", 1, 19);
        magento.tier(11, "1", 10, 5);
        magento.sql("INSERT INTO catalog_product_entity_tier_price VALUES (%d, 0, 0, 1, 10, 0, 25)", magento.link(11));
        sync();

        has(dollars(10), "{'default': 42.5, 'default_formated': '$42.50', 'default_original_formated': '$50.00'}");
        has(french(10).at("/price/USD"), "{'default': 45}");
        has(dollars(11), "{'default': 19, 'default_tier': 15, 'default_tier_formated': '$15.00'}");
        has(french(11).at("/price/USD"), "{'default_tier': 19}");
    }

    @Test
    void aSaleStartsAndEndsAtTheStoresMidnightEvenIfTheServiceWasDown() {
        magento.set(10, "special_price", 40);
        magento.set(201, "special_price", 70);
        for (int id : List.of(10, 201)) {
            magento.set(id, "special_from_date", "2025-06-11");
            magento.set(id, "special_to_date", "2025-06-12");
        }
        magento.config("stores", 2, "general/locale/timezone", "Europe/Paris");
        sync();
        has(dollars(10), "{'default': 50, 'special_from_date': 1749600000, 'special_to_date': 1749686400}");

        passTo("2025-06-11T04:59:50Z");
        has(dollars(10), "{'default': 50}");
        has(french(10).at("/price/USD"), "{'default': 40}");
        passTo("2025-06-11T05:00:00Z");
        has(dollars(10), "{'default': 40}");
        has(dollars(200), "{'default': 70}");
        passTo("2025-06-13T04:59:50Z");
        has(dollars(10), "{'default': 40}");

        stop();
        passTo("2025-06-13T09:00:00Z");
        has(dollars(10), "{'default': 50}");
        has(dollars(200), "{'default': 80}");
    }

    @Test
    void aRulePriceEndsWithItsDay() {
        magento.sql("INSERT INTO catalogrule_product_price VALUES ('2025-06-11', 1, 0, 201, 60)");
        sync();
        has(dollars(200), "{'default': 80}");
        passTo("2025-06-11T00:00:00Z");
        has(dollars(200), "{'default': 60}");
        passTo("2025-06-12T00:00:00Z");
        has(dollars(200), "{'default': 80}");
    }

    private void passTo(String instant) {
        clock.set(Instant.parse(instant));
        work();
    }

    @Test
    void parentsShowTheRangeOfTheirChildren() {
        magento.group();
        sync();
        has(dollars(200), "{'default': 80, 'default_max': 90, 'default_formated': '$80.00 - $90.00'}");
        has(dollars(400), "{'default': 20, 'default_max': 50}");
        assertThat(dollars(200).has("default_original_formated")).isFalse();

        magento.tier(202, "all", 50, 70);
        sync();
        has(
                dollars(200),
                "{'default': 70, 'default_formated': '$70.00 - $80.00', 'default_original_formated': '$80.00 - $90.00'}");

        magento.set(201, "special_price", 70);
        sync();
        has(
                dollars(200),
                "{'default': 70, 'default_formated': '$70.00', 'default_original_formated': '$80.00 - $90.00'}");
        assertThat(dollars(200).has("default_max")).isFalse();
    }

    @Test
    void aBundleTakesItsRangeFromTheIndexUnlessASaleIsSet() {
        magento.bundle();
        magento.indexPrice(300, 55, 105);
        sync();
        has(dollars(300), "{'default': 55, 'default_max': 105}");
        assertThat(dollars(300).has("default_original_formated")).isFalse();

        magento.set(300, "special_price", 90);
        magento.set(300, "special_to_date", "2025-06-10");
        sync();
        has(dollars(300), "{'default_formated': '$45.00 - $90.00', 'default_original_formated': '$50.00 - $100.00'}");

        magento.set(300, "price_type", 1);
        magento.set(300, "price", 200);
        magento.sql("""
                UPDATE catalog_product_bundle_selection SET selection_price_value = 10, selection_price_type = selection_id = 2;
                INSERT INTO catalog_product_bundle_selection_price VALUES (1, 2, %d, 0, 0)""", magento.link(300));
        sync();
        has(
                dollars(300),
                "{'default_formated': '$189.00 - $207.00', 'default_original_formated': '$210.00 - $230.00'}");
        has(french(300).at("/price/USD"), "{'default': 180}");
        passTo("2025-06-11T05:00:00Z");
        has(dollars(300), "{'default': 210}");
    }

    @Test
    void aWebsitesBaseCurrencyCountsOnlyWhenPricesAreKeptByWebsite() {
        magento.config("currency/options/allow", "USD,EUR");
        magento.config("websites", 1, "currency/options/base", "EUR");
        magento.set(10, "price", 100);
        sync();
        has(product(10).at("/price/EUR"), "{'default': 80}");

        magento.config("catalog/price/scope", "1");
        sync();
        has(product(10).at("/price/EUR"), "{'default': 100}");
    }

    @Test
    void eachAllowedCurrencyIsConvertedAndWrittenInTheStoresLocale() {
        magento.config("currency/options/allow", "USD,EUR,JPY");
        magento.config("stores", 2, "general/locale/code", "de_DE");
        magento.config("stores", 2, "currency/options/customsymbol", "{\"USD\":\"Dollar\"}");
        magento.set(10, "price", 1543.21);
        sync();

        has(product(10).at("/price/EUR"), "{'default': 1234.57, 'default_formated': '€1,234.57'}");
        has(product(200).at("/price/EUR"), "{'default': 64, 'default_max': 72}");
        has(french(10).at("/price/EUR"), "{'default_formated': '1.234,57\\u00a0€'}");
        has(french(10).at("/price/USD"), "{'default_formated': '1.543,21\\u00a0Dollar'}");
        assertThat(product(10).path("price").has("JPY")).as("it has no rate").isFalse();

        magento.sql("UPDATE directory_currency_rate SET rate = 0.5");
        sync();
        has(product(200).at("/price/EUR"), "{'default': 40}");
    }

    @Test
    void customerGroupsHavePricesOfTheirOwn() {
        magento.config("~advanced/advanced/customer_groups_enable", 1);
        magento.sql("INSERT INTO customer_group_excluded_website VALUES (2, 2)");
        magento.sql(
                "INSERT INTO catalogrule_product_price VALUES ('2025-06-10', 1, 1, 10, 30), ('2025-06-10', 1, 1, 202, 80)");
        magento.set(10, "special_price", 45);
        magento.tier(10, "2", 5, 25);
        magento.bundle();
        sync();

        has(dollars(10), """
                {'default': 50, 'group_0': 45, 'group_1': 30, 'group_1_formated': '$30.00', 'group_1_original_formated': '$50.00',
                 'group_2': 45, 'group_2_tier': 25, 'group_2_tier_formated': '$25.00'}""");
        assertThat(dollars(10).has("default_original_formated")).isFalse();
        has(dollars(200), "{'group_0': 80, 'group_0_max': 90, 'group_1_formated': '$80.00', 'group_1_max': 80}");
        assertThat(dollars(300).has("group_0_max")).isFalse();
        assertThat(french(10).at("/price/USD").has("group_2")).isFalse();
    }

    @Test
    void taxIsThatOfTheDefaultDestination() {
        magento.sql("""
                INSERT INTO tax_calculation_rule VALUES (1, 0, 0), (2, 1, 0);
                INSERT INTO tax_calculation_rate VALUES (1, 'US', 0, '*', 5, NULL, NULL, NULL), (2, 'US', 12, '900*', 10, NULL, NULL, NULL),
                  (3, 'US', 12, '90000-90099', 2, 1, 90000, 90099), (4, 'FR', 0, '*', 20, NULL, NULL, NULL);
                INSERT INTO tax_calculation VALUES (1, 1, 3, 2), (2, 1, 3, 2), (3, 2, 3, 2), (4, 1, 3, 2)""");
        magento.set(11, "tax_class_id", 0);
        magento.config("tax/display/type", 3);
        magento.config("websites", 2, "tax/display/type", 2);
        magento.config("websites", 2, "tax/defaults/country", "FR");
        sync();
        has(dollars(10), "{'default': 50}");
        has(product(10).at("/price_with_tax/USD"), "{'default': 52.5}");
        has(product(11).at("/price_with_tax/USD"), "{'default': 20}");
        has(french(200).at("/price/USD"), "{'default_formated': '$96.00 - $108.00'}");
        assertThat(french(10).has("price_with_tax")).isFalse();

        magento.config("tax/calculation/based_on", "origin");
        sync();
        has(product(10).at("/price_with_tax/USD"), "{'default': 56.1}");

        magento.config("tax/calculation/based_on", "shipping");
        magento.config("tax/calculation/price_includes_tax", 1);
        magento.config("shipping/origin/country_id", "FR");
        sync();
        has(dollars(10), "{'default': 41.67}");
        has(product(10).at("/price_with_tax/USD"), "{'default': 43.75}");
        has(french(10).at("/price/USD"), "{'default': 50}");
    }

    @Test
    void fixedProductTaxIsAddedWhenAskedFor() {
        magento.sql(
                "INSERT INTO weee_tax VALUES (1, 10, 90, 0, 'US', 0, 2), (2, 10, 90, 1, 'US', 0, 3), (3, 10, 91, 0, 'FR', 0, 9)");
        sync();
        has(dollars(10), "{'default': 50}");

        magento.config("~advanced/advanced/fpt_enable", 1);
        sync();
        has(dollars(10), "{'default': 53}");
        has(french(10).at("/price/USD"), "{'default': 52}");
    }

    @Test
    void aPriceIndexThatIsSplitByWebsiteIsRead() {
        magento.sql("""
                CREATE TABLE catalog_product_index_price_ws1 SELECT * FROM catalog_product_index_price WHERE website_id = 1;
                CREATE TABLE catalog_product_index_price_ws2 SELECT * FROM catalog_product_index_price WHERE website_id = 2;
                CREATE TABLE catalog_product_index_price_ws2_replica (other INT);
                DELETE FROM catalog_product_index_price""");
        magento.config("indexer/catalog_product_price/dimensions_mode", "website");
        sync();
        assertThat(products()).hasSize(3);
    }
}
