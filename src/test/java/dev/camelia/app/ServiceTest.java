package dev.camelia.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    @Test
    void followsFilesAndUsersRoutesAndTakesOverCommands(@TempDir Path folder) {
        Shop shop = new Shop(folder, algolia).pipelines("""
                bikes:
                  source: {type: feed, snapshots: full, deltas: changes}
                nightly:
                  schedule: "0/1 * * * * ?"
                  source: {type: feed, snapshots: full}
                """);
        shop.write("full/1.json", "[{\"objectID\":\"A\",\"price\":1}]");
        shop.write("routes/own.yaml", """
                - route:
                    from:
                      uri: "timer:once?repeatCount=1&delay=0"
                      steps:
                        - setBody:
                            expression:
                              constant:
                                expression: '{"objectID":"R","price":7}'
                        - to:
                            uri: "camelia:bikes"
                """);
        try (Service service = shop.serve()) {
            assertThat(service.bean(CamelContext.class).getRoute("bikes.poll.deltas"))
                    .isNotNull();
            await().until(() -> algolia.records("bikes").containsKey("A")
                    && algolia.records("nightly").containsKey("A"));

            shop.write("changes/1.json", "[{\"objectID\":\"B\",\"price\":2}]");
            await().until(() -> algolia.records("bikes").keySet().containsAll(Set.of("B", "R")));

            shop.write("full/2.json", "[{\"objectID\":\"A\",\"price\":3}]");
            await().until(() ->
                    algolia.records("nightly").get("A").path("price").asInt() == 3);
            shop.sync();

            shop.pipelines("bikes: {index: other, source: {type: feed, snapshots: full}}");
            assertThat(shop.run("sync").exits(2).err()).contains("other settings");
        }
    }
}
