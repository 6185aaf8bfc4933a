package dev.camelia.source.sfcc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Build;
import dev.camelia.model.Json;
import dev.camelia.model.Source;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A full export followed by random deltas, while windows open and close, gives what one export of the end state gives. */
class RandomDeltasTest {
    private static final int SEEDS = Integer.parseInt(Objects.toString(System.getenv("CAMELIA_TEST_SEEDS"), "2"));
    private static final int DELTAS = 50;
    private static final String GUARD = "guard: {records: 1000}";
    private static final List<String> INDICES =
            List.of(Instance.PRODUCTS, "shop__categories__en_US", "shop__contents__en_US");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"variant-level", "master-level", "attribute-sliced"})
    void deltasAddUpToAFullExport(String model) {
        for (int seed = 0; seed < SEEDS; seed++) {
            String settings =
                    ("locales: en_US, record-model: %s, stock-policy: %s, index-out-of-stock: %s, include-assigned-variants: %s,"
                                    + " additional-attributes: [categories, colorVariations, defaultVariantID, productSetProduct, pricebooks,"
                                    + " storeAvailability, color, newArrival]")
                            .formatted(model, seed % 2 == 0 ? "storefront" : "reference", seed % 4 != 1, seed % 3 == 0);
            RandomShop shop = new RandomShop(seed * 31L + model.length());
            try (Instance followed = new Instance(folder.resolve(model + seed));
                    Instance fresh = new Instance(folder.resolve("fresh-" + model + seed))) {
                followed.configure(settings, GUARD).full(shop.full()).sync();
                Set<Map<String, Map<String, ObjectNode>>> states = new HashSet<>();
                for (int i = 1; i <= DELTAS; i++) {
                    String[] delta = shop.delta();
                    followed.delta(delta).sync();
                    // A missed mark could be mended by chance before the end, so each step is looked at.
                    assertThat(live(followed))
                            .as("seed %d, after delta %d: %s", seed, i, List.of(delta))
                            .isEqualTo(built(followed));
                    states.add(live(followed));
                }
                fresh.clock.set(followed.clock.instant().minus(Duration.ofMinutes(2)));
                fresh.configure(settings, GUARD).full(shop.full()).sync();
                assertThat(live(followed)).as("seed %d", seed).isEqualTo(live(fresh));
                assertThat(states)
                        .as("the deltas of seed %d change the indices", seed)
                        .hasSizeGreaterThan(5);
            }
        }
    }

    private static Map<String, Map<String, ObjectNode>> live(Instance instance) {
        return INDICES.stream().collect(Collectors.toMap(index -> index, instance.algolia::records));
    }

    private static Map<String, Map<String, ObjectNode>> built(Instance instance) {
        Map<String, Map<String, ObjectNode>> indices = new HashMap<>();
        INDICES.forEach(index -> indices.put(index, new TreeMap<>()));
        Source source = instance.rig().engine().pipeline().source();
        instance.rig().store().inspect(tables -> {
            List<String> units = new ArrayList<>();
            source.listUnits(tables.mirror(), units::add);
            source.build(units, tables.mirror(), instance.clock.instant(), (unit, build) -> {
                if (build instanceof Build.Records built) {
                    built.records()
                            .forEach(record -> indices.get(record.index())
                                    .put(record.objectId(), (ObjectNode) Json.parse(Json.bytes(record.fields()))));
                }
            });
        });
        return indices;
    }
}
