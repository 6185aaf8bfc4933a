package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Lane;
import dev.camelia.state.Tables;
import dev.camelia.state.UnitQueue;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.FeedRig;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A pass keeps its units on pages of a thousand, so these catalogs have several. */
class PassTest extends FeedRig {
    private static final int PRODUCTS = 5200;

    @Test
    void aCrashInTheMiddleSendsNothingTwice() {
        Chunk first = firstChunkOfALoad();
        rig.send(first);
        assertThat(rig.status().backlog()).isBetween(1L, PRODUCTS - 1000L);

        rig.restart();
        rig.sync();

        assertThat(algolia.operations()).isEqualTo(PRODUCTS);
        assertEqualToTheSource();
    }

    @Test
    void aPageStaysUntilItsLastUnitIsConfirmed() {
        Chunk unsent = firstChunkOfALoad();
        rig.send(rig.build(Lane.BULK).orElseThrow());
        assertThat(unsent.steps).isNotEmpty();
        assertThat(rig.status().backlog()).isGreaterThanOrEqualTo(unsent.steps.size());

        rig.restart();
        rig.sync();

        assertEqualToTheSource();
    }

    @Test
    void aUnitThatAChangeIsUsingIsBuiltAfterIt() {
        load(3);
        catalog.change("P-1", 20);
        rig.poll();
        Chunk change = rig.build(Lane.CHANGES).orElseThrow();
        long reindex = rig.reindex();
        steps(20);

        rig.send(change);

        assertThat(rig.finish(reindex).error()).isEmpty();
        assertEqualToTheSource();
    }

    @Test
    void aNewUnitInFlightThatTheSourceLosesIsDeletedByTheNextPass() {
        Chunk inFlight = firstChunkOfALoad();
        catalog.products().remove("P-0");
        catalog.products().replaceAll((id, product) -> Catalog.product(id, 11));
        // So many changes are marked by a second pass, not one by one.
        IntStream.range(0, 6000).forEach(i -> catalog.products().put("Q-" + i, Catalog.product("Q-" + i, 5)));
        catalog.export();
        rig.poll();
        rig.build(Lane.BULK).ifPresent(rig::send);

        rig.send(inFlight);
        rig.sync();

        assertEqualToTheSource();
    }

    @Test
    void waitingUnitsAreShownAndCanBeCleared() {
        firstChunkOfALoad();
        rig.restart();

        rig.store().inspect(tables -> {
            assertThat(tables.queue().upcoming(Lane.BULK, 1002)).hasSize(1002);
            assertThat(tables.queue().find("P-999")).isPresent();
            assertThat(tables.queue().find("P-99x")).isEmpty();
        });
        assertThat(rig.requests().clearQueue()).isEqualTo(PRODUCTS);
        rig.sync();
        assertEqualToTheSource();
    }

    @Test
    void aReindexDoesNotWaitForAPauseInAStreamOfDeltas() {
        load(3);
        long reindex = rig.reindex();
        for (int second = 1;
                !rig.store()
                        .read(tables -> tables.runs().find(reindex))
                        .orElseThrow()
                        .state()
                        .ended();
                second++) {
            assertThat(second).as("seconds").isLessThan(60);
            // Each takes two seconds to settle, so one is always waiting.
            shop.write("changes/" + second + ".ndjson", Catalog.product("P-1", 100 + second) + "\n");
            rig.poll();
            rig.step();
            clock.advance(Duration.ofSeconds(1));
        }

        assertThat(rig.finish(reindex).error()).isEmpty();
        assertThat(live()).hasSize(3);
        assertThat(live().get("P-1").path("price").asInt()).isGreaterThan(100);
    }

    @Test
    void aSecondPassDoesNotInheritTheWaiverForUnitsThatTheFirstHasBuilt() {
        load(PRODUCTS);
        owePass(UnitQueue.MAY_DROP_FIELDS);
        rig.send(rig.build(Lane.BULK).orElseThrow());
        catalog.products().replaceAll((id, product) -> Catalog.product(id, 0));
        catalog.export();
        rig.poll();
        // As after a larger export, no unit is marked by itself.
        rig.store().write(tables -> tables.queue().finish(changes(tables), clock.instant()));
        owePass(UnitQueue.NO_WAIVER);

        rig.sync();

        assertThat(live().get("P-0")).isEqualTo(Catalog.product("P-0", 10));
        assertThat(rig.held()).singleElement().asString().contains("zero", "price");
        assertThat(live().get("P-999")).as("a unit that still had the waiver").isEqualTo(Catalog.product("P-999", 0));
    }

    @Test
    void aSecondPassLeavesWaitingChangesTheirLaneAndWaiver() {
        firstChunkOfALoad();
        Instant first = clock.instant();
        clock.advance(Duration.ofSeconds(5));
        rig.store().write(tables -> {
            tables.queue().mark(List.of("P-999"), Lane.CHANGES, clock.instant(), UnitQueue.MAY_DELETE);
            tables.queue().mark(List.of("P-998"), Lane.CHANGES, first.plusSeconds(3600), UnitQueue.MAY_DROP_FIELDS);
        });
        clock.advance(Duration.ofSeconds(5));
        owePass(UnitQueue.NO_WAIVER);

        rig.build(Lane.BULK);

        rig.store().inspect(tables -> {
            assertThat(tables.queue().find("P-999").orElseThrow())
                    .extracting(UnitQueue.Marked::lane, UnitQueue.Marked::waiver)
                    .containsExactly(Lane.CHANGES, UnitQueue.MAY_DELETE);
            assertThat(tables.queue().find("P-998").orElseThrow())
                    .as("a timer, which joins the event of the pass")
                    .extracting(UnitQueue.Marked::lane, UnitQueue.Marked::waiver, UnitQueue.Marked::due)
                    .containsExactly(Lane.BULK, UnitQueue.NO_WAIVER, first.toEpochMilli());
        });
    }

    private void owePass(int waiver) {
        rig.store().write(tables -> tables.facts().owePass(waiver));
    }

    private List<UnitQueue.Done> changes(Tables tables) {
        return tables.queue().upcoming(Lane.CHANGES, PRODUCTS).stream()
                .map(unit -> new UnitQueue.Done(unit, Optional.empty()))
                .toList();
    }

    private Chunk firstChunkOfALoad() {
        catalog.export(PRODUCTS);
        rig.takeIn();
        rig.prepare();
        return rig.build(Lane.BULK).orElseThrow();
    }
}
