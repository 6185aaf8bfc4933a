package dev.camelia.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Sources;
import dev.camelia.config.ConfigFile;
import dev.camelia.config.ShapingSettings;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Build;
import dev.camelia.model.IndexRecord;
import dev.camelia.model.IndexSpec;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.shape.ConfiguredShaper;
import dev.camelia.testing.Fuzz;
import dev.camelia.testing.Fuzzed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

/** The configuration is only read here, so no address in it is ever called. */
class ConfigurationFuzzTest {
    private static final IndexSpec INDEX = IndexSpec.of("shop", "products", "en_US", "shop_tmp");
    private static final String SOUND = """
            state: state
            server: {port: 8080, host: 127.0.0.1}
            algolia: &app {app-id: local, api-key: "${KEY}", url: "http://127.0.0.1:1", quiet-time: 30s, concurrency: 4}
            pipelines:
              a:
                algolia: {<<: *app, batch-bytes: 100000}
                source: {type: feed, snapshots: full, include: "*.csv", id: sku, encoding: UTF-8, separator: ";", overlap: 1h}
                join: {b: {file: "http://127.0.0.1:1/b.csv", key: name, match: brand.id}}
                fields: {p: {from: [a.b, c], type: date, date-format: dd/MM/yyyy, time-zone: Europe/Paris, default: 1.5}}
                number-format: 1.299,00
                filter: .p > 0
                drop: [internal_*]
                guard: {shrink-share: 0.2}
                reindex-schedule: 0 0 3 * * ?
                settings: {hitsPerPage: 20, ranking: [typo]}
                synonyms: [[bike, bicycle]]
                sorts: [{attribute: p, direction: desc}]
                storefront: {search-key: abc, currencies: EUR, pages: {gifts: {title: Gifts, filters: {p: {max: 50}}}}}
              b: {source: {type: sfcc, full: full, deltas: [{url: "http://127.0.0.1:1/in/", every: 5s}], locales: [en_US], record-model: master-level}}
              c: {source: {type: sql, url: "jdbc:postgresql://127.0.0.1:1/a", query: SELECT 1, id: id, compare: 5m}}
            """;
    private static final String RECORD = """
            {"objectID":"1","n":"1,299.00","d":"2027-01-31T10:00:00+01:00","u":1801353600,"e":"46418.5","b":"yes",
            "l":"a, b","h":"<p>Tea &amp; <b>pot</b></p>","c":"A > B","g":"48.85, 2.35","j":"[1.5]","k":"{~a~}","t":7.10,
            "sizes":[1,2]}""";
    private static final String FIELDS = """
            fields: {n: {type: number}, d: {type: date}, u: {type: date}, e: {type: date, date-format: excel},
              b: {type: boolean}, l: {type: list}, h: {type: html-text}, c: {type: hierarchy}, g: {type: geo},
              j: {type: json}, k: {type: kontent-text}, t: {type: text}}
            oversize: {trim: l, split: h}""";

    @Provide
    Arbitrary<String> files() {
        return Fuzz.damaged(
                SOUND,
                "*app",
                "&a",
                "!!binary",
                "!x",
                "<<",
                "? ",
                "- ",
                "---\n",
                "${",
                "${NONE}",
                "|",
                "999999999999d",
                "0s",
                "~");
    }

    @Fuzzed
    void aFileIsReadOrItsLineIsNamed(@ForAll("files") String yaml) throws IOException {
        Path file = Files.createTempFile("camelia", ".yml");
        try {
            ConfigFile.read(Files.write(file, Fuzz.bytes(yaml)), Sources.all(), Map.of("KEY", "hush-hush"));
        } catch (BadUsage e) {
            Fuzz.assertClear(new Problem(e.getMessage(), "is part of each line"), file + ":", file + " is not UTF-8");
            assertThat(e.getMessage()).doesNotContain("hush-hush");
        } finally {
            Files.delete(file);
        }
    }

    @net.jqwik.api.Example
    void theUndamagedInputsAreSound() throws IOException {
        Path file = Files.writeString(Files.createTempFile("camelia", ".yml"), SOUND);
        assertThat(ConfigFile.read(file, Sources.all(), Map.of("KEY", "k")).pipelines())
                .hasSize(3);
        Files.delete(file);
        assertThat(shape(FIELDS, RECORD)).isInstanceOf(Build.Records.class);
    }

    @Provide
    Arbitrary<String> expressions() {
        return Arbitraries.of(
                        ".sizes[] as $s | del(.sizes) + {objectID: \"\\(.objectID)-\\($s)\", half: (.t / 2 % 3)}",
                        "def f(x): x + 1; .a = ([range(0; 3)] | map(f(.)) | add) | .w = (.l | split(\", \")[0:1])",
                        "if (.c | test(\"^A.*\")) then .x = (.j | fromjson) else .y = (.d | sub(\"T\"; \" \") | @base64) end",
                        "reduce .sizes[] as $n (.; .t += $n) | .s = (.sizes | implode) | .z = (try (.n | tonumber) catch 0)")
                .flatMap(sound ->
                        Fuzz.damaged(sound, "f", "..", "|", "error", "empty", "infinite", "$x", "range(1e12)"));
    }

    @Fuzzed
    void anExpressionGivesRecordsOrIsNamed(@ForAll("expressions") String jq) {
        try {
            if (shape("transform: " + Json.object().textNode(jq).toString().replace("${", "$${"), RECORD)
                    instanceof Build.Held held) {
                Fuzz.assertClear(held.problem(), "transform");
            }
        } catch (BadUsage e) {
            Fuzz.assertClear(new Problem(e.getMessage(), "is part of each line"), "camelia.yml:");
        }
    }

    @Provide
    Arbitrary<String> records() {
        ObjectNode sound = (ObjectNode) Json.parse(RECORD);
        return Arbitraries.of(
                        sound.propertyStream().map(Map.Entry::getKey).skip(1).toList())
                .flatMap(field -> Fuzz.damaged(sound.get(field).asText(), "<a", "{~", " > ")
                        .map(value -> sound.deepCopy().put(field, value).toString()));
    }

    @Fuzzed
    void aValueIsConvertedOrItsRecordIsNamed(@ForAll("records") String record) {
        Build build = shape(FIELDS, record);
        if (build instanceof Build.Held held) {
            Fuzz.assertClear(held.problem(), "record \"1\"");
        } else {
            ((Build.Records) build)
                    .records()
                    .forEach(part ->
                            assertThat(Json.parse(Json.bytes(part.fields()))).isNotEmpty());
        }
    }

    private static Build shape(String yaml, String record) {
        return ConfiguredShaper.of(
                        ConfigFile.block(yaml, ShapingSettings.class, Path.of("")), 10_000, Fuzz.class.getClassLoader())
                .shape(new IndexRecord("shop", (ObjectNode) Json.parse(record)), INDEX);
    }
}
