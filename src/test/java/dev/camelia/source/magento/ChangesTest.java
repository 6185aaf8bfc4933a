package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the changelogs bring in between comparisons, and what happens when they or the database fail. */
class ChangesTest extends OnSmallMagento {
    private static final String LOG = "algolia_products";

    @Test
    void aLateCommitIsPickedUpAndARollbackStallsNothing() throws SQLException {
        magento.changelog(LOG);
        magento.log(LOG, 1);
        sync();

        try (Connection late = magento.db.connect();
                Connection undone = magento.db.connect()) {
            for (Connection open : List.of(late, undone)) {
                open.setAutoCommit(false);
                open.createStatement().execute("INSERT INTO algolia_products_cl (entity_id) VALUES (10)");
            }
            late.createStatement().execute("UPDATE catalog_product_entity SET sku = 'LATE' WHERE entity_id = 10");
            undone.rollback();
            rename(11, "Early");
            poll();
            has(product(11), "{'name': 'Early'}");
            has(product(10), "{'sku': 'TENT'}");
            late.commit();
        }
        poll();
        has(product(10), "{'sku': 'LATE'}");

        rename(11, "Later");
        poll();
        has(product(11), "{'name': 'Later'}");
    }

    private void rename(int id, String name) {
        magento.set(id, "name", name);
        magento.log(LOG, id);
    }

    @Test
    void aChangelogThatStartsAgainIsReportedAndEverythingCompared() {
        magento.changelog(LOG);
        magento.sql("INSERT INTO algolia_products_cl VALUES (9000, 10)");
        sync();

        magento.sql("DROP TABLE algolia_products_cl");
        magento.changelog(LOG);
        magento.set(10, "name", "Never logged");
        rename(11, "Version one");
        rig().engine().watches().look("changelogs");
        assertThat(rig().engine()
                        .workspace()
                        .tally()
                        .report(Duration.ZERO, 0, 0, "")
                        .notes())
                .singleElement()
                .asString()
                .contains("algolia_products_cl", "reset");
        work();

        has(product(10), "{'name': 'Never logged'}");
        has(product(11), "{'name': 'Version one'}");
    }

    @Test
    void rowsThatMagentoPrunedUnreadAreMadeUpFor() {
        magento.changelog(LOG);
        magento.log(LOG, 1);
        sync();

        rename(10, "Pruned");
        rename(11, "Kept");
        magento.sql("DELETE FROM algolia_products_cl WHERE version_id < 3");
        assertThat(sync().notes()).singleElement().asString().contains("pruned");
        has(product(10), "{'name': 'Pruned'}");
    }

    @Test
    void aChangelogThatIsDroppedIsNoError() {
        magento.changelog(LOG);
        magento.changelog("catalog_product_price");
        sync();

        magento.sql("DROP TABLE catalog_product_price_cl");
        rename(10, "Still followed");
        poll();
        assertThat(rig().held()).isEmpty();
        has(product(10), "{'name': 'Still followed'}");
    }

    @Test
    void aLoggedEditThatIsUndoneInSilenceDoesNotStay() {
        magento.changelog(LOG);
        sync();
        rename(10, "For a moment");
        poll();
        has(product(10), "{'name': 'For a moment'}");

        magento.set(10, "name", "The TENT");
        sync();
        has(product(10), "{'name': 'The TENT'}");
    }

    @Test
    void aRenamedCategoryReachesAllBeneathItAndNothingElse() {
        magento.changelog("algolia_categories");
        sync();
        algolia.resetCounts();

        magento.setCategory(3, "name", 0, "Camping");
        magento.log("algolia_categories", 3);
        poll();

        has(product(10), "{'categories': {'level0': ['Camping'], 'level1': ['Camping /// Tents']}}");
        has(algolia.records(SmallMagento.CATEGORIES).get("4"), "{'path': 'Camping / Tents'}");
        assertThat(algolia.operations())
                .as("two products and two categories in two stores")
                .isEqualTo(8);
    }

    @Test
    void anIdlePollIsOneQueryAndAnIdleSyncBuildsNothing() {
        Stream.of(
                        LOG,
                        "algolia_categories",
                        "algolia_pages",
                        "catalogsearch_fulltext",
                        "catalog_product_price",
                        "inventory")
                .forEach(view -> {
                    magento.changelog(view);
                    magento.log(view, 1);
                });
        sync();

        long before = statements();
        poll();
        assertThat(statements() - before).isEqualTo(1);
        assertThat(sync().get(Report.Figure.BUILT)).isZero();
    }

    private long statements() {
        return ((MagentoSource) rig().engine().pipeline().source()).statements();
    }

    @Test
    void statementsGrowWithPagesAndNotWithProducts() {
        magento.sql("""
                INSERT INTO catalog_product_entity (entity_id, type_id, sku) SELECT seq, 'simple', seq FROM seq_1004_to_100998;
                INSERT INTO catalog_product_entity_int SELECT seq, attribute_id, 0, IF(value = 4 AND (seq % 680 > 0), 1, value)
                FROM seq_1004_to_100998, catalog_product_entity_int WHERE entity_id = 10 AND value <> 2;
                INSERT INTO catalog_product_website SELECT seq, 1 FROM seq_1004_to_100998;
                INSERT INTO cataloginventory_stock_item (product_id) SELECT seq FROM seq_1004_to_100998;
                INSERT INTO catalog_product_index_price SELECT seq, 0, 1, 5, 5 FROM seq_1004_to_100998""");
        assertThat(magento.db.jdbc().queryForObject("SELECT COUNT(*) FROM catalog_product_entity", Integer.class))
                .isEqualTo(100_000);

        assertThat(sync().get(Report.Figure.BUILT)).isBetween(150L, 160L);
        assertThat(products()).hasSize(150);
        assertThat(statements()).isLessThan(150);
    }

    @Test
    void theDailyPassBuildsEverythingAndSendsNothing() {
        shop.pipelines(SmallMagento.pipeline(magento.db, ""));
        sync();
        clock.advance(Duration.ofHours(24));
        Report report = sync();
        assertThat(report.get(Report.Figure.UNCHANGED)).isEqualTo(12);
        assertThat(report.get(Report.Figure.SENT)).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "catalog_product_website",
                "catalogrule_product_price",
                "catalog_product_entity",
                "inventory_stock_sales_channel",
                "store"
            })
    void aMissingTableIsAnErrorAndDeletesNothing(String table) {
        sync();
        stop();
        magento.set(10, "name", "Meanwhile");
        magento.sql("RENAME TABLE %s TO aside", table);

        assertThat(rig().sync().error()).contains(table);
        assertThat(products()).hasSize(3);

        magento.sql("RENAME TABLE aside TO %s", table);
        sync();
        has(product(10), "{'name': 'Meanwhile'}");
    }

    @Test
    void aQueryThatTimesOutIsTriedAgain() throws SQLException {
        configure("timeout: 1s");
        sync();
        magento.set(10, "name", "After the lock");
        try (Connection other = magento.db.connect()) {
            other.createStatement().execute("LOCK TABLES catalog_product_website WRITE");
            assertThat(rig().sync().error()).contains("took too long");
        }
        sync();
        assertThat(products()).hasSize(3);
        has(product(10), "{'name': 'After the lock'}");
    }
}
