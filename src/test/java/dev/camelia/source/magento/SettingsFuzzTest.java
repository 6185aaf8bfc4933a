package dev.camelia.source.magento;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.app.Assembly;
import dev.camelia.model.Build;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Source;
import dev.camelia.source.magento.shop.Defaults;
import dev.camelia.testing.Fuzz;
import dev.camelia.testing.Fuzzed;
import dev.camelia.testing.FuzzedShop;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Whatever stands in {@code core_config_data}. */
class SettingsFuzzTest extends FuzzedShop {
    private SmallMagento magento;

    record Setting(String path, String value) {}

    @BeforeProperty
    void openMagento() {
        magento = new SmallMagento();
        magento.sql("CREATE TABLE sound_config SELECT * FROM core_config_data");
        shop.pipelines(SmallMagento.pipeline(magento.db, "connections: 2"));
    }

    @AfterProperty
    void closeMagento() {
        magento.close();
    }

    @Provide
    Arbitrary<Setting> settings() throws IOException {
        try (InputStream in = Defaults.class.getResourceAsStream("/magento/defaults.json")) {
            JsonNode defaults = Json.parse(in.readAllBytes());
            List<String> serialized = Defaults.paths().stream()
                    .filter(path -> defaults.get(path).isContainerNode())
                    .toList();
            return Arbitraries.oneOf(Arbitraries.of(serialized), Arbitraries.of(Defaults.paths()))
                    .flatMap(path -> Fuzz.damaged(
                                    serialized.contains(path)
                                            ? defaults.get(path).toString()
                                            : defaults.get(path).asText(),
                                    "a:1:{s:4:\"name\";s:3:\"sku\";}",
                                    "{{secure_base_url}}")
                            .map(value -> new Setting(path, value.substring(0, Math.min(value.length(), 30_000)))));
        }
    }

    @Fuzzed
    void aSettingIsUsedOrNamed(@ForAll("settings") Setting setting) {
        magento.sql("DELETE FROM core_config_data; INSERT INTO core_config_data SELECT * FROM sound_config");
        magento.config(setting.path(), setting.value());
        try (Source source = Assembly.pipeline(
                        shop.installation().read(shop.configFile()), "shop", algolia.settings(), clock)
                .source()) {
            source.indices(null);
            List<String> units = new ArrayList<>();
            source.listUnits(null, units::add);
            source.build(units, null, SmallMagento.NOW, (unit, build) -> {
                if (build instanceof Build.Held held) {
                    Fuzz.assertClear(held.problem(), "store");
                }
            });
        } catch (Failure e) {
            Fuzz.assertClear(e.problem(), setting.path(), "store");
        }
    }
}
