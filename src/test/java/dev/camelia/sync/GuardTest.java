package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Catalog;
import dev.camelia.testing.FeedRig;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GuardTest extends FeedRig {
    @ParameterizedTest
    @ValueSource(ints = {400, 0})
    void anExportThatLacksMostRecordsDeletesNothingUntilApproved(int left) {
        load(5000);
        catalog.export(left);

        rig.sync();
        assertThat(live()).hasSize(5000);
        assertThat(rig.held()).singleElement().asString().contains("5,000", "approve");

        rig.approve();
        rig.sync();
        assertEqualToTheSource();
    }

    @Test
    void aGoodExportLiftsTheHold() {
        load(200);
        catalog.export(10);
        rig.sync();
        catalog.export(200);

        rig.sync();

        assertThat(algolia.operations()).isZero();
        assertEqualToTheSource();
    }

    @Test
    void smallDeletionsAddUpWithinAnHourWhileOtherWritesGoOn() {
        load(200);
        deleteRange(0, 30);
        assertThat(live()).hasSize(170);
        deleteRange(30, 60);
        catalog.change("P-199", 20);
        rig.sync();

        assertThat(live()).hasSize(170).containsEntry("P-199", Catalog.product("P-199", 20));
        assertThat(rig.held()).singleElement().asString().contains("30 records would be deleted");
    }

    @Test
    void approvalCoversOnlyWhatWasShown() {
        load(200);
        deleteRange(0, 60);
        rig.requests().shown(rig.status());
        deleteRange(60, 150);

        rig.requests().approve();
        rig.sync();

        assertThat(live()).hasSize(140);
        assertThat(rig.held()).singleElement().asString().contains("90 records");
    }

    @Test
    void pricesThatTurnZeroOnMostRecordsAreHeld() {
        load(100);
        catalog.products().replaceAll((id, product) -> Catalog.product(id, 0));
        catalog.export();

        rig.sync();

        assertThat(algolia.operations()).isZero();
        assertThat(rig.held()).singleElement().asString().contains("zero", "price");
    }

    @Test
    void aFieldThatVanishesIsHeldUntilApproved() {
        load(100);
        catalog.products().values().forEach(product -> product.remove("name"));
        catalog.export();

        rig.sync();
        assertThat(rig.held()).singleElement().asString().contains("lose the field \"name\"");

        rig.approve();
        rig.sync();
        assertEqualToTheSource();
    }

    private void deleteRange(int from, int to) {
        catalog.delete(IntStream.range(from, to).mapToObj(i -> "P-" + i).toArray(String[]::new));
        rig.sync();
    }
}
