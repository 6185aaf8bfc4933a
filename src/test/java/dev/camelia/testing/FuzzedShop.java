package dev.camelia.testing;

import dev.camelia.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.springframework.util.FileSystemUtils;

/** A shop for the tries of one property. */
public abstract class FuzzedShop {
    protected final TestClock clock = new TestClock(Instant.now());
    protected Algolia algolia;
    protected Shop shop;
    private Rig rig;

    @BeforeProperty
    void openShop() throws IOException {
        algolia = Algolia.start();
        shop = new Shop(Files.createTempDirectory("camelia-fuzz"), algolia);
    }

    @AfterProperty
    void closeShop() throws IOException {
        if (rig != null) {
            rig.close();
        }
        algolia.close();
        FileSystemUtils.deleteRecursively(shop.path(""));
    }

    /** Drops a file that is newer than any before, and gives what the pipeline named shop then holds. */
    protected List<Problem> heldAfter(String name, byte[] content) throws IOException {
        clock.advance(Duration.ofHours(2));
        Files.setLastModifiedTime(shop.write(name, content), FileTime.from(clock.instant()));
        if (rig == null) {
            rig = new Rig(shop, "shop", clock);
        }
        rig.sync();
        return rig.status().holds().stream().map(row -> row.hold().problem()).toList();
    }
}
