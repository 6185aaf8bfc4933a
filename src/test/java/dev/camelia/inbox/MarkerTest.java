package dev.camelia.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.FeedRig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The rig's clock is an hour ahead, so every marker here is old when it is first seen. */
@DisabledOnOs(OS.WINDOWS)
class MarkerTest extends FeedRig {
    @Test
    void aFileThatNothingHasTouchedSinceItsMarkerIsTakenAtOnce() {
        clock.advance(Duration.ofHours(1));
        shop.write("full/a.csv", "objectID,price\n1,10\n");
        shop.write("full/a.csv.done", "");

        rig.takeIn();

        assertThat(rig.engine().isTakenIn()).isTrue();
    }

    @Test
    void aCopyThatKeepsAnOldFileTimeDoesNotPassOnAnEarlierMarker() throws IOException {
        Instant now = Instant.now();
        clock.advance(Duration.ofHours(1));
        Files.setLastModifiedTime(shop.write("full/a.csv.done", ""), FileTime.from(now.minusSeconds(60)));
        Files.setLastModifiedTime(
                shop.write("full/a.csv", "objectID,price\n1,10\n"), FileTime.from(now.minusSeconds(120)));

        rig.takeIn();

        assertThat(rig.engine().isTakenIn()).isFalse();
    }
}
