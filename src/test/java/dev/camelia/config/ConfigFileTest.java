package dev.camelia.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Json;
import dev.camelia.model.Place;
import dev.camelia.model.Schedule;
import dev.camelia.model.Secret;
import dev.camelia.model.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
    record ShopSettings(
            Place folder,
            List<String> locales,
            Optional<Secret> password,
            Optional<String> url,
            Optional<URI> api,
            @Default("*.csv") String include,
            @Default("variant-level") Model recordModel) {}

    enum Model {
        VARIANT_LEVEL,
        MASTER_LEVEL
    }

    static final class ShopType implements SourceType<ShopSettings> {
        @Override
        public String name() {
            return "shop";
        }

        @Override
        public Class<ShopSettings> settings() {
            return ShopSettings.class;
        }

        @Override
        public Source create(ShopSettings settings, SourceContext context) {
            throw new UnsupportedOperationException();
        }
    }

    private static final String SMALLEST = "pipelines:\n  a:\n    source: {type: shop, folder: ../drop}\n";

    @TempDir
    Path dir;

    private final Map<String, String> env = new HashMap<>();

    private Configuration read(String yaml) {
        try {
            return ConfigFile.read(Files.writeString(dir.resolve("c.yml"), yaml), List.of(new ShopType()), env);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String error(String yaml) {
        return catchThrowableOfType(BadUsage.class, () -> read(yaml))
                .getMessage()
                .replace(dir + "/", "");
    }

    private static String source(String lines) {
        return "pipelines:\n  a:\n    source:\n      type: shop\n      folder: drop\n" + lines.indent(6);
    }

    private ShopSettings shop(String lines) {
        return (ShopSettings) read(source(lines)).pipeline("a").source().settings();
    }

    @Test
    void fillsInDefaultsAndResolvesPathsAgainstTheFile() {
        Configuration config = read(SMALLEST);
        PipelineSettings a = config.pipeline("a");

        assertThat(config.state()).isEqualTo(dir.resolve("state").toString());
        assertThat(config.server().host()).isEqualTo("127.0.0.1");
        assertThat(a.schedule()).isEqualTo(new Schedule.Every(Duration.ofMillis(250)));
        assertThat(a.guard().records()).isEqualTo(25);
        assertThat(a.source().settings())
                .isEqualTo(new ShopSettings(
                        Place.of(dir.resolveSibling("drop")),
                        List.of(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        "*.csv",
                        Model.VARIANT_LEVEL));
    }

    @Test
    void keepsTextAsTyped() {
        assertThat(shop("locales: [no, 007, 1.10, on]").locales()).containsExactly("no", "007", "1.10", "on");
        assertThat(shop("locales: no").locales()).containsExactly("no");
        assertThat(read(SMALLEST + "    settings: {indexLanguages: [no], hitsPerPage: 5, distinct: true, x: '5'}")
                        .pipeline("a")
                        .indexing()
                        .settings())
                .isEqualTo(Json.parse("{\"indexLanguages\":[\"no\"],\"hitsPerPage\":5,\"distinct\":true,\"x\":\"5\"}"));
    }

    @Test
    void readsAFileSavedOnWindows() {
        assertThat(read("\uFEFF" + SMALLEST.replace("\n", "\r\n")).mappingOf("a"))
                .isEqualTo(read(SMALLEST).mappingOf("a"));
    }

    @Test
    void variablesAreNeverReadAsYamlOrAsVariables() {
        env.put("P", "a: b #c\n${Q} $1 \\");
        env.put("EMPTY", "");

        assertThat(shop("password: ${P}").password()).contains(new Secret(env.get("P")));
        assertThat(shop("include: ${Q:-x}-${EMPTY:-y}-$${Q}-${Q:-}$").include()).isEqualTo("x-y-${Q}-$");
    }

    @Test
    void reportsEveryProblemWithItsLine() {
        assertThat(error("""
                server: {port: 70000}
                pipelines:
                  a:
                    maxRecordBytes: 5000
                    settle: 2 seconds
                    schedule: "*/5 * * * *"
                    source:
                      type: shop
                      foldr: drop
                      record-model: flat
                      password: ${NOPE}
                    settle: 3s
                  b:
                    source: {type: shopp}
                  c: {}
                """).lines())
                .containsExactly(
                        "The configuration has 10 problems:",
                        "  c.yml:1: server: port is 70000. Give it a value from 0 to 65535.",
                        "  c.yml:4: pipelines.a has the unknown key \"maxRecordBytes\". Did you mean \"max-record-bytes\"?",
                        "  c.yml:5: pipelines.a.settle cannot be \"2 seconds\". Give it a duration such as 250ms, 2s, 5m, 1h or 7d.",
                        "  c.yml:6: pipelines.a.schedule cannot be \"*/5 * * * *\". Give it an interval such as 30s, or a Quartz cron, seconds first, such as \"0 0 3 * * ?\".",
                        "  c.yml:9: pipelines.a.source has the unknown key \"foldr\". Did you mean \"folder\"?",
                        "  c.yml:10: pipelines.a.source.record-model cannot be \"flat\". Give it one of: variant-level, master-level.",
                        "  c.yml:11: pipelines.a.source.password needs the environment variable NOPE, which is not set. Set it, or give a default with ${NOPE:-value}.",
                        "  c.yml:12: \"settle\" already stands on line 5. Keep one of the two.",
                        "  c.yml:14: pipelines.b.source.type cannot be \"shopp\". Give it one of: shop.",
                        "  c.yml:15: pipelines.c.source is missing. Add it. Where the records come from.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: *hunter2",
                "password: !hunter2",
                "password: !hunter2!x y",
                "password: \"hunter2",
                "password: @hunter2",
                "password: [hunter2]",
                "password: {hunter2}",
                "password: hunter2: x",
                "pasword: hunter2",
                "password: ${hunter2",
                "api: http://u:hunter2 @h",
                "record-model: ${SECRET}",
                "<<: {password:hunter2}",
                "<<: {password: a,hunter2}",
                "<<: {password: a, hunter2 }"
            })
    void neverShowsASecret(String line) {
        env.put("SECRET", "hunter2");
        assertThat(error(source(line))).contains("c.yml:").doesNotContain("hunter2");
    }

    @Test
    void credentialsAreNeededOnlyWhenAskedFor() {
        Configuration config = read("algolia:\n  app-id: ${APP}\n" + SMALLEST);

        assertThat(config.definitionOf("a")).hasSize(32);
        assertThatThrownBy(() -> config.algoliaOf("a"))
                .isInstanceOf(BadUsage.class)
                .hasMessageContainingAll(
                        "c.yml:2: algolia.app-id needs the environment variable APP", "api-key is missing");
        assertThatThrownBy(() -> read(SMALLEST).algoliaOf("a")).hasMessageContaining("app-id is missing");
        assertThat(error("algolia:\n  apikey: k\n" + SMALLEST))
                .isEqualTo("c.yml:2: algolia has the unknown key \"apikey\". Did you mean \"api-key\"?");
    }

    @Test
    void aPipelineOverridesAlgoliaKeyByKey() {
        AlgoliaSettings algolia = read("algolia: {app-id: A, api-key: '${UNSET}', concurrency: 3}\n" + SMALLEST
                        + "    algolia: {api-key: own}")
                .algoliaOf("a");

        assertThat(List.of(algolia.appId(), algolia.apiKey().reveal(), algolia.concurrency()))
                .isEqualTo(List.of("A", "own", 3));
    }

    @Test
    void hashesFollowMeaningAlone() {
        Configuration plain = read(source("password: a\nurl: jdbc:x://u:a@h/d?password=a"));
        Configuration same =
                read("# note\n" + source("url: jdbc:x://u:b@h/d?password=b\nrecord-model: variant-level\npassword: b"));
        Configuration slower = read(source("password: a\nurl: jdbc:x://u:a@h/d?password=a") + "    settle: 9s");
        Configuration other = read(source("password: a\nurl: jdbc:x://u:a@h/e?password=a"));

        assertThat(plain.mappingOf("a"))
                .isEqualTo(same.mappingOf("a"))
                .isEqualTo(slower.mappingOf("a"))
                .isNotEqualTo(other.mappingOf("a"));
        assertThat(plain.definitionOf("a")).isEqualTo(same.definitionOf("a")).isNotEqualTo(slower.definitionOf("a"));
        Path relative = Path.of("").toAbsolutePath().relativize(other.file());
        assertThat(ConfigFile.read(relative, List.of(new ShopType()), env).definitionOf("a"))
                .isEqualTo(other.definitionOf("a"));
    }

    @Test
    void pipelinesShareSettingsThroughAnchors() {
        Configuration config = read("""
                pipelines:
                  z: &z {index: one, settle: 7s, source: {type: shop, folder: drop}}
                  a: {index: two, <<: *z}
                """);

        assertThat(config.pipelines().keySet()).containsExactly("z", "a");
        assertThat(config.pipeline("a").index()).contains("two");
        assertThat(config.pipeline("a").settle()).hasSeconds(7);
    }

    @Test
    void refusesWhatIsNoConfiguration() {
        assertThat(error("")).contains("there are no pipelines");
        assertThat(error("id,name\n1,x")).contains("the file is a single value");
        assertThat(error("a: &a [*a]")).contains("aliases");
        assertThat(error("[".repeat(5000))).contains("Depth");
        assertThat(error("state: jdbc:mysql://h/d\n" + SMALLEST)).contains("c.yml:1: state is neither");
        assertThat(error(SMALLEST.replace(" a:", " a/b:"))).contains("cannot name a pipeline");
        assertThatThrownBy(() -> ConfigFile.read(dir.resolve("none.yml"), List.of(), env))
                .hasMessageContaining("camelia init");
    }
}
