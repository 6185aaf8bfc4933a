package dev.camelia.source;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every source must do. A source's test extends this, and says how to change the system behind it. */
public abstract class SourceContract {
    @AutoClose
    protected final Algolia algolia = Algolia.start();

    protected Shop shop;

    /** The block of a pipeline that fills the index {@code shop}, unindented and without its name. */
    protected abstract String pipeline();

    /** Adds or changes a product, whose record must then have this objectID and name. */
    protected abstract void put(String id, String name);

    protected abstract void remove(String id);

    /** Takes the folder or table away. */
    protected abstract void makeUnreadable() throws IOException;

    @BeforeEach
    void load(@TempDir Path folder) {
        shop = new Shop(folder, algolia);
        shop.pipelines("shop:\n" + pipeline().indent(2));
        put("00420", "Crème & thé");
        put("7.10", "Tent");
        put("a/b c", "日本語");
        shop.sync();
        algolia.resetCounts();
    }

    @Test
    void keepsIdsAndTextAsTheyAre() {
        assertThat(algolia.records("shop"))
                .containsOnlyKeys("00420", "7.10", "a/b c")
                .isEqualTo(shop.preview("shop", "shop"));
        assertThat(algolia.records("shop").get("00420").path("name").asText()).isEqualTo("Crème & thé");
    }

    @Test
    void sendsOnlyWhatChanged() {
        put("00420", "Crème & thé");
        put("7.10", "Big tent");
        remove("a/b c");

        shop.sync();

        assertThat(algolia.operations()).isEqualTo(2);
        assertThat(algolia.records("shop")).containsOnlyKeys("00420", "7.10");
        assertThat(algolia.records("shop").get("7.10").path("name").asText()).isEqualTo("Big tent");
    }

    @Test
    void aReindexGivesWhatTheChangesGave() {
        put("new", "Peg");
        remove("7.10");
        shop.sync();
        Map<String, ObjectNode> byChanges = algolia.records("shop");

        shop.run("reindex").exits(0);

        assertThat(algolia.records("shop")).hasSize(3).isEqualTo(byChanges);
        shop.run("verify").exits(0);
    }

    @Test
    void anUnreadableSourceIsAnErrorAndNeverAnEmptyCatalog() throws IOException {
        makeUnreadable();

        shop.run("sync", "--timeout", "5s").exits(1);

        assertThat(algolia.operations()).isZero();
    }
}
