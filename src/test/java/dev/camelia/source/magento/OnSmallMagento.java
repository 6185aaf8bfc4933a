package dev.camelia.source.magento;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Assembly;
import dev.camelia.model.Build;
import dev.camelia.model.Json;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Report;
import dev.camelia.model.Source;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A made-up shop, the local Algolia, and an engine between them that is stepped by hand. */
abstract class OnSmallMagento {
    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    final TestClock clock = new TestClock(SmallMagento.NOW);
    SmallMagento magento;
    Shop shop;
    private Rig rig;

    boolean isCommerce() {
        return false;
    }

    @BeforeEach
    void open() {
        magento = new SmallMagento(isCommerce());
        shop = new Shop(folder, algolia).clock(clock);
        configure("");
    }

    @AfterEach
    void close() {
        stop();
        magento.close();
    }

    /** Without the daily pass, which would cover for a change that was missed. */
    void configure(String source) {
        stop();
        shop.pipelines(SmallMagento.pipeline(magento.db, "full-pass: 0s\n" + source));
    }

    void stop() {
        if (rig != null) {
            rig.close();
            rig = null;
        }
    }

    Rig rig() {
        if (rig == null) {
            rig = new Rig(shop, "shop", clock);
        }
        return rig;
    }

    Report sync() {
        Report report = rig().sync();
        assertThat(report.error()).isEmpty();
        return report;
    }

    /** What the service does between two comparisons: read the changelogs and send what is due. */
    void poll() {
        rig().engine().watches().look("changelogs");
        work();
    }

    void work() {
        for (int idle = 0; idle < 3; clock.advance(Duration.ofMillis(10))) {
            idle = rig().step() ? 0 : idle + 1;
        }
    }

    Map<String, ObjectNode> products() {
        return algolia.records(SmallMagento.PRODUCTS);
    }

    ObjectNode product(int id) {
        return products().get(Integer.toString(id));
    }

    ObjectNode french(int id) {
        return algolia.records(SmallMagento.FRENCH_PRODUCTS).get(Integer.toString(id));
    }

    JsonNode dollars(int id) {
        return product(id).at("/price/USD");
    }

    /** Checks the fields that the JSON names, in which single quotes stand for double ones. */
    static void has(JsonNode actual, String json) {
        Json.parse(json.replace('\'', '"')).forEachEntry((field, value) -> {
            assertThat(actual.has(field)).as("%s in %s", field, actual).isTrue();
            assertThat(RecordHash.same(actual.get(field), value))
                    .as("%s is %s, and should be %s", field, actual.get(field), value)
                    .isTrue();
        });
    }

    void assertEqualsFreshBuild() {
        Source source = Assembly.pipeline(
                        shop.installation().read(shop.configFile()), "shop", algolia.settings(), clock)
                .source();
        try (source) {
            Map<String, Map<String, ObjectNode>> fresh = new TreeMap<>();
            rig().store().inspect(tables -> {
                source.indices(tables.mirror()).forEach(index -> fresh.put(index.name(), new TreeMap<>()));
                List<String> units = new ArrayList<>();
                source.listUnits(tables.mirror(), units::add);
                source.build(units, tables.mirror(), clock.instant(), (unit, build) -> {
                    assertThat(build).isNotInstanceOf(Build.Held.class);
                    if (build instanceof Build.Records built) {
                        assertThat(built.held()).isEmpty();
                        built.records()
                                .forEach(record -> fresh.get(record.index())
                                        .put(record.objectId(), (ObjectNode) Json.parse(Json.bytes(record.fields()))));
                    }
                });
            });
            fresh.forEach((index, records) -> {
                Map<String, ObjectNode> live = algolia.records(index);
                Stream.concat(live.values().stream(), records.values().stream())
                        .forEach(record -> record.remove("algoliaLastUpdateAtCET"));
                assertThat(live).as(index).isEqualTo(records);
            });
        }
    }
}
