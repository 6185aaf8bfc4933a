package dev.camelia.shape;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.ConfigFile;
import dev.camelia.config.ShapingSettings;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Shaper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Runs shaping settings, given as YAML, on records given as JSON with single quotes and bare keys. */
final class Shapes {
    static final IndexSpec PRODUCTS = IndexSpec.of("shop", "products", "fr_FR", "shop_tmp");

    private Shapes() {}

    static Shaper shaper(String yaml, int maxBytes, ClassLoader loader) {
        return ConfiguredShaper.of(ConfigFile.block(yaml, ShapingSettings.class, Path.of("")), maxBytes, loader);
    }

    static Shaper shaper(String yaml) {
        return shaper(yaml, 100_000, Shapes.class.getClassLoader());
    }

    static ObjectNode json(String text) {
        try {
            return (ObjectNode) Json.MAPPER
                    .reader()
                    .withFeatures(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
                    .readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Gives the record the objectID 1, and checks that shaping leaves what the source built as it is. */
    static Build build(Shaper shaper, ObjectNode record) {
        ObjectNode before = record.put("objectID", "1").deepCopy();
        Build build = shaper.shape(new IndexRecord("shop", record), PRODUCTS);
        assertThat(record).isEqualTo(before);
        return build;
    }

    static List<ObjectNode> records(Build build) {
        assertThat(build).isInstanceOf(Build.Records.class);
        return ((Build.Records) build)
                .records().stream()
                        .map(record -> (ObjectNode) Json.parse(Json.bytes(record.fields())))
                        .toList();
    }

    static void assertShapes(String yaml, String record, String expected) {
        ObjectNode wanted = json(expected);
        wanted.putIfAbsent("objectID", wanted.textNode("1"));
        assertThat(records(build(shaper(yaml), json(record)))).containsExactly(wanted);
    }

    static String held(Build build) {
        assertThat(build).isInstanceOf(Build.Held.class);
        return ((Build.Held) build).problem().toString();
    }

    static String held(String yaml, String record) {
        return held(build(shaper(yaml), json(record)));
    }
}
