package dev.camelia.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.FeedRig;
import org.junit.jupiter.api.Test;

class RoundsTest extends FeedRig {
    @Test
    void aFileThatAPollTakesIsNoLongerOwedToTheRoundThatFoundIt() {
        shop.write("full/export.csv", "objectID,price\na,1\n");
        rig.takeIn();
        assertThat(rig.engine().isBuilt()).isFalse();

        shop.write("full/export.csv.done", "");
        rig.poll();
        stepUntil(rig.engine()::isBuilt);
        assertThat(live()).containsOnlyKeys("a");
    }
}
