package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.model.Lane;
import dev.camelia.model.Report;
import dev.camelia.model.Text;
import dev.camelia.state.Runs;
import dev.camelia.state.Targets;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Fault;
import dev.camelia.testing.FeedRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SendingTest extends FeedRig {
    @Test
    void aReorderedExportCostsOnlyItsDifferencesEvenAfterARestart() {
        load(10_000);
        rig.restart();
        catalog.products().remove("P-7");
        catalog.products().put("P-8", Catalog.product("P-8", 11));
        catalog.export();

        rig.sync();

        assertThat(algolia.operations("updateObject")).isEqualTo(1);
        assertThat(algolia.operations("deleteObject")).isEqualTo(1);
        assertEqualToTheSource();
    }

    @Test
    void aChangeToAFieldThatIsDroppedSendsNothingAndIsCounted() {
        configure("drop: [stock]");
        load(3);
        catalog.change(Catalog.product("P-1", 10).put("stock", 79));

        assertThat(rig.sync().get(Report.Figure.UNCHANGED)).isEqualTo(1);
        assertThat(algolia.operations()).isZero();
    }

    @Test
    void aWriteThatWasCutOffByACrashIsUndoneWhenTheSourceHasGoneBack() {
        load(3);
        catalog.change(Catalog.product("P-1", 99), Catalog.product("ghost", 1));
        rig.poll();
        rig.dispatch(rig.build(Lane.CHANGES).orElseThrow());
        catalog.change("P-1", 10).delete("ghost");

        rig.restart();
        rig.sync();

        assertEqualToTheSource();
    }

    @Test
    void slowWorkIsNotTakenByASecondProcess() {
        load(1);
        assertThat(Lease.take(rig.store(), clock, "other")).isEmpty();
    }

    @Test
    void aHolderThatLostItsLeaseCanWriteNothing() {
        load(3);
        catalog.change("P-1", 99);
        rig.poll();
        Chunk chunk = rig.build(Lane.CHANGES).orElseThrow();
        rig.store()
                .write(tables ->
                        tables.lease().take("another node", clock.instant().plusSeconds(20)));

        assertThatThrownBy(() -> rig.send(chunk)).hasMessageContaining("taken over");
        assertThat(algolia.operations()).isZero();
    }

    @Test
    void aChangeMadeWhileItsUnitIsInFlightIsNotLost() {
        load(3);
        catalog.change("P-1", 20);
        rig.poll();
        Chunk older = rig.build(Lane.CHANGES).orElseThrow();
        catalog.change("P-1", 30);
        rig.poll();

        assertThat(rig.build(Lane.CHANGES)).isEmpty();
        rig.send(older);
        rig.sync();

        assertEqualToTheSource();
    }

    @Test
    void aWriteThatLandsAfterANewerOneIsOverwrittenAgain() {
        load(3);
        algolia.inject(Fault.applyLate().times(1));
        catalog.change("P-1", 20);
        rig.poll();
        rig.send(rig.build(Lane.CHANGES).orElseThrow());
        catalog.change("P-1", 30);
        rig.poll();
        stepUntil(() -> live().get("P-1").path("price").asInt() == 30);
        assertThat(algolia.landLateWrites()).isEqualTo(1);

        rig.sync();

        assertEqualToTheSource();
    }

    @ParameterizedTest
    @ValueSource(ints = {503, 429, 403})
    void anHourOfRefusalsIsShownAndLosesNothing(int status) {
        load(3);
        algolia.inject(Fault.refuse(status));
        catalog.change("P-1", 20);
        rig.poll();
        for (int tenSeconds = 0; tenSeconds < 360; tenSeconds++) {
            rig.step();
            clock.advance(Duration.ofSeconds(10));
        }
        assertThat(algolia.requests("batch")).isBetween(60L, 140L);
        assertThat(rig.held()).singleElement().asString().contains("answered " + status);
        assertThat(rig.status().behindSince().orElseThrow())
                .isBeforeOrEqualTo(clock.instant().minus(Duration.ofHours(1)));

        algolia.clearFaults();
        stepUntil(() -> rig.held().isEmpty());

        assertEqualToTheSource();
    }

    @ParameterizedTest
    @ValueSource(ints = {100_000, 1000})
    void aRecordThatIsTooBigForUsOrForThePlanIsHeldAlone(int limit) {
        algolia.condition("maxRecordBytes", limit);
        load(1000);
        catalog.products().replaceAll((id, product) -> Catalog.product(id, 20));
        catalog.products().get("P-50").put("text", "x".repeat(limit));
        catalog.export();

        rig.sync();

        assertThat(live().values())
                .filteredOn(product -> product.path("price").asInt() == 20)
                .hasSize(999);
        assertThat(rig.held()).singleElement().asString().contains("P-50", "bytes", Text.number(limit));
        catalog.change("P-50", 20);
        rig.sync();
        assertEqualToTheSource();
    }

    @Test
    void aSyncEndsOnlyWhenItsWritesAreSearchable() {
        load(3);
        algolia.holdPublishing();
        catalog.change("P-1", 20);
        long run = rig.requests().sync();
        steps(20);
        assertThat(rig.store()
                        .read(tables -> tables.runs().find(run))
                        .orElseThrow()
                        .state())
                .isEqualTo(Runs.State.RUNNING);

        algolia.resumePublishing();
        rig.finish(run);
        assertEqualToTheSource();
    }

    @Test
    void anotherIndexGetsEverythingAndTheOldOneIsLeftAsAnOrphan() {
        load(5);
        configure("index: second");

        rig.sync();

        assertThat(algolia.records("second")).isEqualTo(catalog.products()).isEqualTo(live());
        assertThat(rig.status().orphans()).extracting(Targets.Row::name).containsExactly("shop");
    }

    @Test
    void aFileThatIsStillGrowingIsNotApplied() throws IOException {
        shop.write("full/products.csv", "objectID,price\nA,1\nB,2\nC,3\n");
        rig.sync();
        Path file = shop.write("full/products.csv", "objectID,price\n");
        for (String row : List.of("A,4\n", "B,5\n", "C,6\n")) {
            Files.writeString(file, row, StandardOpenOption.APPEND);
            Files.setLastModifiedTime(file, FileTime.from(clock.instant().minus(Duration.ofDays(1))));
            for (int poll = 0; poll < 3; poll++) {
                rig.poll();
                rig.step();
                clock.advance(Duration.ofMillis(500));
                assertThat(live()).hasSize(3);
                assertThat(live().get("A").path("price").asText()).isEqualTo("1");
            }
        }
        rig.sync();
        assertThat(live().get("C").path("price").asText()).isEqualTo("6");
    }

    @Test
    void aFileOfTheSameNameSizeAndTimeWithOtherContentIsApplied() throws IOException {
        FileTime time = Files.getLastModifiedTime(shop.write("full/products.csv", "objectID,price\nP-70,1\n"));
        rig.sync();
        Files.setLastModifiedTime(shop.write("full/products.csv", "objectID,price\nP-70,2\n"), time);
        rig.sync();
        assertThat(live().get("P-70").path("price").asText()).isEqualTo("2");

        algolia.resetCounts();
        shop.write("full/products.csv", "objectID,price\nP-70,2\n");
        rig.restart();
        assertThat(rig.sync().get(Report.Figure.READ)).isZero();
        assertThat(algolia.operations()).isZero();
    }
}
