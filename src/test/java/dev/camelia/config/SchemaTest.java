package dev.camelia.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.camelia.app.Sources;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The published schema, the example configuration and the examples in the manual. */
class SchemaTest {
    private static final Path PUBLISHED = Path.of("config/camelia.schema.json");
    private static final Path EXAMPLE = Path.of("config/example.yml");
    private static final String FEED = "pipelines:\n  a:\n    source: {type: feed, snapshots: drop}\n";

    @TempDir
    Path dir;

    private static List<String> complaints(String yaml) throws IOException {
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                .getSchema(Schema.text(Sources.all()))
                .validate(yaml, InputFormat.YAML)
                .stream()
                .map(Object::toString)
                .toList();
    }

    private Configuration read(String yaml) throws IOException {
        Map<String, String> env = new HashMap<>();
        Pattern.compile("\\$\\{(\\w+)}").matcher(yaml).results().forEach(variable -> env.put(variable.group(1), "set"));
        return ConfigFile.read(Files.writeString(dir.resolve("c.yml"), yaml), Sources.all(), env);
    }

    @Test
    void thePublishedSchemaIsCurrent() throws IOException {
        String schema = Schema.text(Sources.all());
        if (Boolean.getBoolean("schema.write")) {
            Files.writeString(PUBLISHED, schema);
        }
        assertThat(Files.readString(PUBLISHED))
                .withFailMessage(
                        "%s is stale. Regenerate it with: ./mvnw test -Dtest=SchemaTest -Dschema.write", PUBLISHED)
                .isEqualToNormalizingNewlines(schema);
    }

    @Test
    void everySettingIsDescribed() throws IOException {
        assertThat(Json.parse(Schema.text(Sources.all())).findValuesAsText("description"))
                .hasSizeGreaterThan(100)
                .doesNotContain("");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "setle: 2s",
                "settle: 2 seconds",
                "max-record-bytes: big",
                "sorts: [{direction: asc}]",
                "fields: {a: {type: float}}",
                "join: {s: {file: s.csv}}",
                "join: {s: {key: k, file: {url: 's3://b', regoin: x}}}",
                "algolia: {appid: A}"
            })
    void theSchemaAndTheReaderRefuseTheSame(String line) throws IOException {
        assertThat(complaints(FEED + "    " + line)).isNotEmpty();
        assertThatThrownBy(() -> read(FEED + "    " + line)).isInstanceOf(BadUsage.class);
    }

    @Test
    void aSourceHasTheKeysOfItsOwnType() throws IOException {
        assertThat(complaints(FEED)).isEmpty();
        assertThat(complaints(FEED.replace("snapshots", "query")))
                .singleElement()
                .asString()
                .contains("query");
    }

    @ParameterizedTest
    @ValueSource(strings = {"configuration", "shaping", "joins", "storefront"})
    void theManualsExamplesAreSound(String page) throws IOException {
        List<String> examples = Pattern.compile("(?s)```yaml\n(.*?)```")
                .matcher(Files.readString(Path.of("docs", page + ".md")))
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            String whole = example.contains("pipelines:") ? example : FEED + example.indent(4);
            assertThat(read(whole).pipelines()).isNotEmpty();
            assertThat(complaints(whole)).isEmpty();
        });
    }

    @Test
    void theExampleSyncsItsSample() throws IOException {
        assertThat(complaints(Files.readString(EXAMPLE))).isEmpty();
        try (Algolia algolia = Algolia.start()) {
            Shop shop = new Shop(Files.createDirectory(dir.resolve("config")), algolia)
                    .env("ALGOLIA_APP_ID", algolia.settings().appId())
                    .env("ALGOLIA_API_KEY", algolia.settings().apiKey().reveal());
            shop.write(
                    "camelia.yml",
                    Files.readString(EXAMPLE).replace("# url: http://127.0.0.1:8181", "url: " + algolia.url()));
            shop.write("sample/teas.csv", Files.readAllBytes(Path.of("config/sample/teas.csv")));
            assertThat(read(Files.readString(shop.configFile()))
                            .algoliaOf("teas")
                            .url())
                    .contains(algolia.url());

            shop.sync();

            assertThat(algolia.records("teas")).hasSize(9).doesNotContainKey("0110");
            assertThat(algolia.records("teas").get("0101")).isEqualTo(Json.parse("""
                    {"objectID": "0101", "SKU": "0101", "name": "Morning Sencha", "description": "Grassy & bright. Steep for one minute.",
                     "price": 8.5, "categories": {"lvl0": "Tea", "lvl1": "Tea > Green"}, "tags": ["loose leaf", "Japan"],
                     "inStock": true, "added": 1772409600}"""));
        }
    }
}
