package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.model.Lane;
import dev.camelia.model.Report;
import dev.camelia.state.Runs;
import dev.camelia.testing.FeedRig;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** A sync while the next delta always lands before the last has settled. */
class SteadyStreamTest extends FeedRig {
    private int files;

    private void drop(String rows) {
        shop.write("changes/%d.ndjson".formatted(++files), rows);
    }

    private Runs.Run run(long id) {
        return rig.store().read(tables -> tables.runs().find(id)).orElseThrow();
    }

    /** Returns whether the run ended within so many half seconds, in each of which a delta lands. */
    private boolean streamUntilEnded(long run, int turns, Runnable meanwhile) {
        for (int i = 0; i < turns && !run(run).state().ended(); i++) {
            drop("{\"objectID\":\"P-0\",\"name\":\"Hot\",\"price\":%d}\n".formatted(100 + files));
            meanwhile.run();
            rig.poll();
            rig.step();
            clock.advance(Duration.ofMillis(500));
        }
        return run(run).state().ended();
    }

    @Test
    void endsOnceWhatWasThereIsSearchable() {
        load(50);
        drop("{\"objectID\":\"P-1\",\"name\":\"One\",\"price\":7}\n{\"objectID\":\"P-2\",\"_deleted\":true}\n");
        algolia.holdPublishing();
        long run = rig.requests().sync();
        assertThat(streamUntilEnded(run, 15, () -> {})).isFalse();

        algolia.resumePublishing();
        assertThat(streamUntilEnded(run, 15, () -> {})).isTrue();

        assertThat(run(run).state()).isEqualTo(Runs.State.DONE);
        assertThat(live().get("P-1").path("price").asInt()).isEqualTo(7);
        assertThat(live()).doesNotContainKey("P-2");
        assertThat(rig.engine().isTakenIn()).isFalse();
    }

    @Test
    void endsThoughSomethingNewerIsAlwaysQueued() {
        load(50);
        drop("{\"objectID\":\"P-1\",\"name\":\"One\",\"price\":7}\n{\"objectID\":\"P-2\",\"_deleted\":true}\n");
        long run = rig.requests().sync();
        for (int i = 0; i < 30 && !run(run).state().ended(); i++) {
            drop("{\"objectID\":\"P-0\",\"name\":\"Hot\",\"price\":%d}\n".formatted(100 + i));
            // Each tick finds newer units in the queue.
            rig.poll();
            rig.takeIn();
            rig.prepare();
            rig.engine().tick();
            rig.build(Lane.CHANGES).ifPresent(rig::send);
            clock.advance(Duration.ofMillis(500));
        }

        assertThat(run(run).state()).isEqualTo(Runs.State.DONE);
        assertThat(run(run).report().get(Report.Figure.WAITING)).isPositive();
        assertThat(live().get("P-1").path("price").asInt()).isEqualTo(7);
        assertThat(live()).doesNotContainKey("P-2");
    }

    @Test
    void waitsForAFileThatWasThereAndIsStillBeingWritten() {
        load(1);
        StringBuilder rows = new StringBuilder();
        Runnable grow = () -> shop.write(
                "full/next.ndjson",
                rows.append("{\"objectID\":\"N-%d\",\"name\":\"New\",\"price\":1}\n".formatted(rows.length()))
                        .toString());
        rows.append("{\"objectID\":\"P-0\",\"name\":\"Old\",\"price\":1}\n");
        grow.run();
        long run = rig.requests().sync();
        assertThat(streamUntilEnded(run, 15, grow)).isFalse();

        assertThat(streamUntilEnded(run, 15, () -> {})).isTrue();
        assertThat(live()).hasSize(17);
    }

    @Test
    void tellsThatThePipelineIsPaused() {
        load(1);
        rig.requests().pause();
        drop("{\"objectID\":\"P-1\",\"name\":\"One\",\"price\":7}\n");
        long run = rig.requests().sync();

        assertThat(streamUntilEnded(run, 15, () -> {})).isTrue();
        assertThat(run(run).report().error()).contains("is paused");
    }
}
