package dev.camelia.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoShopTest {
    private static final String PRODUCTS = "fernwick__products__fr_FR";

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @Test
    void syncsAndThenFollowsItsArchivesAcrossARestart() {
        DemoShop demo = DemoShop.create(folder, Clock.systemUTC());
        Shop shop = new Shop(folder, algolia)
                .pipelines("shop:\n" + demo.pipelineYaml().indent(2));
        shop.sync();
        Map<String, ObjectNode> before = algolia.records(PRODUCTS);
        assertThat(before).hasSize(768);
        assertThat(before.get("FW1000-1").path("name").asText()).isEqualTo("Veste de pluie Alder");
        assertThat(before.get("FW1000-1").path("lsImage").asText()).startsWith("data:image/svg+xml");
        assertThat(algolia.records("fernwick__categories__de_DE")).hasSize(11);
        assertThat(algolia.records("fernwick__contents__en_US")).hasSize(4);

        demo.step();
        demo.step();
        DemoShop.create(folder, Clock.systemUTC()).step();
        shop.sync();

        assertThat(folder.resolve("outbox/pricebookDeltaExport/000002.zip")).exists();
        assertThat(algolia.records(PRODUCTS)).isNotEqualTo(before).isEqualTo(shop.preview("shop", PRODUCTS));
    }
}
