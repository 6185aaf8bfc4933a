package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** A fault in one store view keeps that view's record as it is, and no other. */
class StoreHoldsTest extends OnSmallMagento {
    @Test
    void aRecordThatIsTooBigInOneLanguageStillGetsItsPriceInTheOther() {
        sync();
        magento.config("~advanced/advanced/max_record_size_limit", 1500);
        magento.set(10, "name", 2, "é".repeat(250));
        magento.set(10, "price", 45);
        sync();

        has(dollars(10), "{'default': 45}");
        has(french(10), "{'name': 'The TENT'}");
        assertThat(rig().held()).singleElement().asString().contains("product:10", "store fr");

        magento.set(10, "name", 2, "La tente");
        sync();
        assertThat(rig().held()).isEmpty();
        assertEqualsFreshBuild();
    }

    @Test
    void aProductThatWaitsForOneWebsitesPriceIndexCanStillLeaveTheOther() {
        sync();
        magento.sql("DELETE FROM catalog_product_index_price WHERE entity_id = 10 AND website_id = 2");
        magento.set(10, "status", 1, 2);
        sync();

        assertThat(products()).doesNotContainKey("10");
        assertThat(french(10)).isNotNull();
        assertThat(rig().held()).singleElement().asString().contains("price index", "store fr");
    }

    @Test
    void aReindexKeepsTheHeldRecordAndVerifyFindsNothingElse() {
        sync();
        magento.sql("DELETE FROM catalog_product_index_price WHERE entity_id = 10 AND website_id = 2");
        magento.set(10, "name", "Renamed");
        assertThat(rig().finish(rig().reindex()).error()).isEmpty();
        stop();

        has(product(10), "{'name': 'Renamed'}");
        has(french(10), "{'name': 'The TENT'}");
        assertThat(shop.run("explain", "shop", "10").out())
                .containsOnlyOnce("has no row in Magento's price index")
                .contains("It gives 1 record. It is held in " + SmallMagento.FRENCH_PRODUCTS);
        assertThat(shop.run("preview", "shop", "--out", shop.path("out").toString())
                        .exits(3)
                        .all())
                .contains("store fr");
        shop.clock(java.time.Clock.systemUTC()).run("verify", "--repair").exits(3);
        has(french(10), "{'name': 'The TENT'}");
    }

    @Test
    void aValueThatCannotBeShapedHoldsOnlyItsStoreView() {
        magento.list("part_no");
        shop.pipelines(SmallMagento.pipeline(magento.db, "") + "  fields: {part_no: {type: number}}\n");
        magento.set(10, "part_no", "7");
        sync();
        magento.set(10, "part_no", "8");
        magento.set(10, "part_no", 2, "huit");
        sync();

        has(product(10), "{'part_no': 8}");
        has(french(10), "{'part_no': 7}");
        assertThat(rig().held()).singleElement().asString().contains("huit");
    }
}
