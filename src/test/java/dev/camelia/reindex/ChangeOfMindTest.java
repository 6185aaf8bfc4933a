package dev.camelia.reindex;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import dev.camelia.reindex.Options.Action;
import dev.camelia.reindex.Plan.Step;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Fault;
import dev.camelia.testing.FeedRig;
import dev.camelia.testing.Rig;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Further commands and edits of the configuration while a reindex is under way. */
class ChangeOfMindTest extends FeedRig {
    private static final Options KEEPING = new Options(Action.START, List.of(), false, true);
    private static final String OTHER = "other: {index: %s, source: {type: feed, snapshots: other.json}}";

    @BeforeEach
    void load() {
        load(30);
        shop.write("other.json", "[{\"objectID\":\"theirs\"}]");
    }

    private long ask(Options options) {
        return rig.requests().reindex(options.toJson());
    }

    private Report run(Options options) {
        return rig.finish(ask(options));
    }

    private long reindexUntil(Step step) {
        long run = rig.reindex();
        stepUntil(() ->
                rig.store().read(Plan::of).filter(plan -> plan.step() == step).isPresent());
        return run;
    }

    private void addPipelineThatFills(String index) {
        shop.pipelines(Catalog.PIPELINE + OTHER.formatted(index));
        rig.restart();
        shop.run("sync", "other").exits(0);
    }

    @Test
    void optionsThatTheRunningOneLacksAreRefused() {
        long first = reindexUntil(Step.LOAD);
        long keeping = ask(KEEPING);
        long inPlace = ask(new Options(Action.START, List.of(), true, false));
        long same = rig.reindex();

        assertThat(rig.finish(keeping).error()).contains("other options");
        assertThat(rig.finish(inPlace).error()).contains("other options");
        assertThat(rig.finish(same).error()).isEmpty();
        assertThat(rig.finish(first).error()).isEmpty();
        assertThat(algolia.operations("updateObject")).isEqualTo(30);
    }

    @Test
    void oneThatHasNotBegunCanBeCancelled() {
        algolia.inject(Fault.refuse(503).onEveryCall());
        configure("settings: {hitsPerPage: 7}");
        long waiting = rig.reindex();

        assertThat(run(Options.of(Action.CANCEL)).error()).isEmpty();

        algolia.clearFaults();
        assertThat(rig.finish(waiting).error()).contains("cancelled");
    }

    @Test
    void oneThatFollowsACancellationStartsAfresh() {
        reindexUntil(Step.LOAD);
        ask(Options.of(Action.CANCEL));

        assertThat(rig.finish(rig.reindex()).error()).isEmpty();
        assertEqualToTheSource();
    }

    @Test
    void aPipelineThatJoinsTheIndexMeanwhileKeepsItsRecords() {
        long run = reindexUntil(Step.CATCH_UP);
        addPipelineThatFills("shop");

        assertThat(rig.finish(run).error()).contains("another writer");

        assertThat(live()).hasSize(31);
        assertThat(algolia.indices()).containsExactly("shop");
    }

    @Test
    void aRollbackSparesAPipelineThatHasJoinedSince() {
        run(KEEPING);
        addPipelineThatFills("shop");

        assertThat(run(Options.of(Action.ROLLBACK)).error()).contains("another writer");
        assertThat(live()).hasSize(31);
    }

    @Test
    void aLiveIndexIsNeverTakenForThePreviousOne() {
        addPipelineThatFills("shop_previous");

        assertThat(run(KEEPING).error()).contains("shop_previous is an index that a pipeline fills");
        assertThat(run(Options.of(Action.ROLLBACK)).error()).contains("shop_previous");
        assertThat(algolia.records("shop_previous")).containsOnlyKeys("theirs");
    }

    @Test
    void aRollbackIsEndedByResumingAndNotByCancelling() {
        catalog.change("P-old", 1);
        rig.sync();
        run(KEEPING);
        catalog.delete("P-old");
        rig.sync();
        run(Options.of(Action.ROLLBACK));

        assertThat(run(Options.of(Action.CANCEL)).error()).contains("camelia resume");

        rig.requests().resume();
        assertThat(run(Options.of(Action.RESUME)).notes()).isEmpty();
        rig.sync();
        assertEqualToTheSource();
    }

    @Test
    void aCancellationDeletesTheTemporaryIndexOfOneThatHasLeft() {
        reindexUntil(Step.CATCH_UP);
        configure("index: renamed");
        assertThat(run(Options.of(Action.CANCEL)).error()).isEmpty();
        assertThat(algolia.indices()).contains("shop").isSubsetOf("shop", "renamed");
    }

    @Test
    void removingThePipelineDeletesItsTemporaryIndex() {
        reindexUntil(Step.CATCH_UP);
        assertThat(algolia.indices()).hasSize(2);
        rig.close();
        shop.pipelines(OTHER.formatted("other"));
        assertThat(shop.run("pipeline", "remove", "shop", "--yes").exits(0).out())
                .contains("as the temporary index");
        assertThat(algolia.indices()).containsExactly("shop");
        assertThat(live()).hasSize(30);
        shop.pipelines(Catalog.PIPELINE);
        rig = new Rig(shop, "shop", clock);
    }

    @Test
    void anIndexThatLeavesMeanwhileCanComeBack() {
        long run = reindexUntil(Step.CATCH_UP);
        configure("index: renamed");
        assertThat(rig.finish(run).notes()).singleElement().asString().contains("shop left the pipeline");
        assertThat(algolia.indices()).containsExactlyInAnyOrder("shop", "renamed");

        configure("");
        assertThat(rig.finish(rig.reindex()).error()).isEmpty();
        assertEqualToTheSource();
    }
}
