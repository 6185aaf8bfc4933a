package dev.camelia.upkeep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Report;
import dev.camelia.state.Runs;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.Fault;
import dev.camelia.testing.FeedRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Upkeep that is cut off or refused, and what becomes of it afterwards. */
class InterruptedUpkeepTest extends FeedRig {

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRepairThatWasCutOffDeletesNothingAtTheNextStart(boolean begun) {
        load(5);
        algolia.save("shop", Catalog.product("stray", 1).toString());
        long run = rig.requests().verify(true);
        if (begun) {
            rig.store().write(tables -> tables.runs().update(run, Runs.State.RUNNING, Report.EMPTY));
        } else {
            algolia.inject(Fault.refuse(503).onEveryCall());
            configure("settings: {hitsPerPage: 7}");
            rig.step();
            algolia.clearFaults();
        }
        rig.restart();

        assertThat(rig.finish(run).error()).contains("cut off");
        rig.sync();
        assertThat(live()).containsKey("stray");
        assertThat(rig.finish(rig.requests().verify(true)).error()).isEmpty();
        rig.sync();
        assertEqualToTheSource();
    }

    @ParameterizedTest
    @ValueSource(strings = {"time", "sync", "replicas sync"})
    void aReplicaThatTheKeyMayNotRankIsHeldUntilItMay(String liftedBy) {
        algolia.inject(Fault.refuse(403).on("^PUT /1/indexes/shop_price_asc/settings"));
        configure("sorts: [{attribute: price}]");
        load(5);
        assertThat(live()).hasSize(5);
        clock.advance(Duration.ofSeconds(61));
        steps(5);
        assertThat(rig.held()).singleElement().asString().contains("the replicas of shop");
        assertThat(algolia.requestLines())
                .filteredOn(line -> line.startsWith("PUT"))
                .hasSize(1);

        algolia.clearFaults();
        switch (liftedBy) {
            case "time" -> {
                clock.advance(Duration.ofSeconds(61));
                steps(5);
            }
            case "sync" -> rig.sync();
            default -> shop.run("replicas", "sync").exits(0);
        }
        assertEqualToTheSource();
        assertThat(algolia.indexSettings("shop_price_asc").at("/ranking/0").asText())
                .isEqualTo("asc(price)");
    }

    @Test
    @Timeout(60)
    void checkAndPreviewEndWhenEveryRoundOfIntakeFails() throws IOException {
        catalog.export(5);
        shop.write(
                "routes/intake.yaml",
                Files.readString(Path.of("routes/intake.yaml"))
                        .replace(
                                "- setProperty:",
                                "- throwException: {exceptionType: java.lang.IllegalStateException, message: out of order}\n          - setProperty:"));
        assertThat(shop.run("check").exits(1).all()).contains("out of order");
        assertThat(shop.run("preview", "shop", "--out", shop.path("out").toString())
                        .exits(1)
                        .all())
                .contains("out of order");
    }
}
