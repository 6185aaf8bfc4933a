package dev.camelia.reindex;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Report;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Fault;
import dev.camelia.testing.FeedRig;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReindexTest extends FeedRig {
    private static final String RULE = "{\"objectID\":\"%s\",\"consequence\":{\"params\":{\"query\":\"tent\"}}}";

    private void stepTo(Step step) {
        stepUntil(() ->
                rig.store().read(Plan::of).filter(plan -> plan.step() == step).isPresent());
    }

    private Report reindex(Options options) {
        return rig.finish(rig.requests().reindex(options.toJson()));
    }

    private void use(String api) {
        configure("algolia: {api: " + api + ", region: us}\nsorts: [{attribute: price}]");
    }

    @Test
    void theMoveWaitsUntilEveryBatchIsPublished() {
        load(5000);
        long run = rig.reindex();
        stepTo(Step.LOAD);
        algolia.holdPublishing("shop_tmp");
        steps(30);
        assertThat(algolia.requestLines())
                .filteredOn(line -> line.contains("shop_tmp/operation"))
                .isEmpty();
        assertThat(live()).hasSize(5000);

        algolia.resumePublishing();

        assertThat(rig.finish(run).get(Report.Figure.SENT)).isEqualTo(5000);
        assertThat(algolia.operations("updateObject")).isEqualTo(5000);
        assertThat(algolia.indices()).containsExactly("shop");
        assertEqualToTheSource();
    }

    @ParameterizedTest
    @ValueSource(strings = {"search", "ingestion"})
    void whatWasMadeByHandSurvivesAndSoDoChanges(String api) {
        use(api);
        load(50);
        algolia.call(
                "PUT",
                "/1/indexes/shop/settings",
                "{\"hitsPerPage\":7,\"replicas\":[\"shop_price_asc\",\"shop_margin\"]}");
        algolia.call("PUT", "/1/indexes/shop_margin/settings", "{\"ranking\":[\"desc(margin)\"]}");
        algolia.call(
                "PUT",
                "/1/indexes/shop/synonyms/s",
                "{\"objectID\":\"s\",\"type\":\"synonym\",\"synonyms\":[\"a\",\"b\"]}");
        algolia.call("PUT", "/1/indexes/shop/rules/before", RULE.formatted("before"));
        algolia.save("shop_tmp", "{\"objectID\":\"left over\"}");

        long run = rig.reindex();
        stepTo(Step.CATCH_UP);
        algolia.call("PUT", "/1/indexes/shop/rules/midway", RULE.formatted("midway"));
        catalog.change("P-30", 25).change("P-new", 5).delete("P-2");
        rig.poll();
        assertThat(rig.finish(run).error()).isEmpty();
        catalog.change("P-1", 99);
        rig.sync();

        assertEqualToTheSource();
        assertThat(algolia.indexSettings("shop").path("hitsPerPage").asInt()).isEqualTo(7);
        assertThat(algolia.call("POST", "/1/indexes/shop/rules/search", "{}").findValuesAsText("objectID"))
                .containsExactlyInAnyOrder("before", "midway");
        assertThat(algolia.call("POST", "/1/indexes/shop/synonyms/search", "{}")
                        .path("nbHits")
                        .asInt())
                .isEqualTo(1);
        assertThat(algolia.indexSettings("shop_margin").at("/ranking/0").asText())
                .isEqualTo("desc(margin)");
        assertThat(algolia.indexSettings("shop_price_asc").at("/ranking/0").asText())
                .isEqualTo("asc(price)");
        assertThat(algolia.records("shop_margin"))
                .isEqualTo(algolia.records("shop_price_asc"))
                .isEqualTo(catalog.products());
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"CLEAR", "ABANDON", "ROLLBACK"})
    void resumesAfterACrashAtAnyStepWithoutLoadingAgain(Step step) {
        load(100);
        long run = rig.reindex();
        stepTo(step);
        rig.restart();
        catalog.change("P-1", 20);

        assertThat(rig.finish(run).error()).isEmpty();
        rig.sync();

        assertEqualToTheSource();
        assertThat(algolia.operations("updateObject")).isBetween(101L, 102L);
        assertThat(algolia.indices()).containsExactly("shop");
    }

    @Test
    void aMoveWhoseAnswerWasLostIsNotRepeatedOverARecreatedIndex() {
        load(100);
        long run = rig.reindex();
        stepTo(Step.MOVE);
        algolia.inject(Fault.refuseAfterApplying(500).on("shop_tmp/operation").times(1));
        rig.stepReindex();
        algolia.save("shop_tmp", "{\"objectID\":\"stray\"}");

        assertThat(rig.finish(run).error()).isEmpty();

        assertEqualToTheSource();
        assertThat(algolia.indices()).containsExactly("shop");
    }

    @Test
    void aTemporaryIndexThatLostRecordsNeverGoesLive() {
        load(100);
        long run = rig.reindex();
        stepTo(Step.FREEZE);
        algolia.call("POST", "/1/indexes/shop_tmp/clear", "");

        assertThat(rig.finish(run).error()).contains("shop_tmp has 0 records and should have 100");

        assertEqualToTheSource();
        assertThat(algolia.indices()).containsExactly("shop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"search", "ingestion"})
    void aHeldRecordKeepsItsLiveVersion(String api) {
        use(api);
        load(10);
        catalog.change(Catalog.product("P-3", 20).put("text", "x".repeat(100_000)));
        rig.sync();

        assertThat(rig.finish(rig.reindex()).error()).isEmpty();
        assertThat(live()).hasSize(10).containsEntry("P-3", Catalog.product("P-3", 10));

        catalog.delete("P-3");
        rig.sync();
        assertEqualToTheSource();
    }

    @Test
    void aSwapThatWouldShrinkTheIndexWaitsForApprovalWhileChangesFlow() {
        load(10);
        algolia.save(
                "shop",
                IntStream.range(0, 100)
                        .mapToObj(i -> Catalog.product("F-" + i, 1).toString())
                        .toArray(String[]::new));

        rig.finish(rig.reindex());
        catalog.change("P-1", 20);
        rig.sync();
        assertThat(rig.held()).singleElement().asString().contains("has 10 records, and the live one 110");
        assertThat(live()).hasSize(110).containsEntry("P-1", Catalog.product("P-1", 20));

        rig.approve();
        stepUntil(() -> rig.store().read(Plan::of).isEmpty());
        assertEqualToTheSource();
    }

    @Test
    void cancellingLeavesNoTemporaryIndex() {
        load(100);
        long run = rig.reindex();
        stepTo(Step.CATCH_UP);

        assertThat(reindex(Options.of(Options.Action.CANCEL)).error()).isEmpty();

        assertThat(rig.finish(run).error()).contains("cancelled");
        assertThat(algolia.indices()).containsExactly("shop");
        assertThat(rig.status().orphans()).isEmpty();
        assertEqualToTheSource();
    }

    @Test
    void aRefusedMoveIsReportedAndChangesFlowAgain() {
        load(10);
        algolia.inject(Fault.refuse(403).on("shop_tmp/operation"));

        assertThat(rig.finish(rig.reindex()).error()).contains("403");
        catalog.change("P-1", 20);
        rig.sync();

        assertEqualToTheSource();
        assertThat(algolia.indices()).containsExactly("shop");
    }

    @Test
    void inPlaceWritesEverythingAgainAndRemovesTheSurplus() {
        load(20);
        algolia.save(
                "shop",
                Catalog.product("P-1", 1).toString(),
                Catalog.product("stray", 1).toString());

        reindex(new Options(Options.Action.START, List.of(), true, false));
        rig.sync();

        assertEqualToTheSource();
        assertThat(algolia.requestLines()).noneMatch(line -> line.contains("_tmp"));
    }

    @Test
    void aRollbackPutsTheOldIndexBackAndPausesUntilResumed() {
        load(20);
        Map<String, ObjectNode> before = live();
        reindex(new Options(Options.Action.START, List.of(), false, true));
        catalog.change("P-1", 20).delete("P-2");
        rig.sync();

        assertThat(reindex(Options.of(Options.Action.ROLLBACK)).error()).isEmpty();
        steps(10);
        assertThat(live()).isEqualTo(before);
        assertThat(rig.status().paused()).isTrue();

        rig.requests().resume();
        stepUntil(() -> rig.store().read(Plan::of).isEmpty());
        rig.sync();
        assertEqualToTheSource();
    }

    @Test
    void aMisspeltSelectionNamesTheChoices() {
        load(1);
        assertThat(reindex(new Options(Options.Action.START, List.of("prodcts"), false, false))
                        .error())
                .contains("records, shop");
    }
}
