package dev.camelia.shape;

import static dev.camelia.shape.Shapes.assertShapes;
import static dev.camelia.shape.Shapes.build;
import static dev.camelia.shape.Shapes.held;
import static dev.camelia.shape.Shapes.json;
import static dev.camelia.shape.Shapes.records;
import static dev.camelia.shape.Shapes.shaper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Build;
import dev.camelia.model.Shaper;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpressionsAndHooksTest {
    @TempDir
    Path dir;

    @Test
    void theFilterSeesTypedFieldsAndThoseThatAreDropped() {
        String yaml = "fields: {stock: {type: number}}\nfilter: .stock > 0\ndrop: stock";
        assertShapes(yaml, "{stock: '3'}", "{}");
        assertThat(build(shaper(yaml), json("{stock: '0'}"))).isEqualTo(new Build.Gone("the filter leaves it out"));
    }

    @Test
    void aHeaderInAnotherCaseFiltersAlike() {
        assertShapes("filter: .Status == \"active\"\ndrop: Status", "{STATUS: 'active'}", "{}");
        assertShapes("transform: '{a: .name, b: .Name}'", "{name: 1, Name: 2}", "{a: 1, b: 2}");
    }

    @Test
    void aBadValueNeverDecidesTheFilter() {
        String fields = "fields: {price: {from: Price, type: number}}\n";
        assertThat(held(fields + "filter: .price > 0", "{Price: 'TBD'}")).contains("in Price, \"TBD\" is not a number");
        assertThat(build(shaper(fields + "filter: .live"), json("{Price: 'TBD', live: false}")))
                .isInstanceOf(Build.Gone.class);
        assertThat(held(fields + "filter: .live", "{Price: 'TBD', live: true}")).contains("not a number");
        assertThat(held("filter: .live", "{live: 'false'}")).contains("not true or false");
    }

    @Test
    void theTransformComputesFieldsAndKeepsDigits() {
        assertShapes(
                "transform: '{p, sale: (.p < .was), n: (.n | ascii_upcase), at: $scope}'",
                "{p: 7.10, was: 9, n: 'x'}",
                "{p: 7.10, sale: true, n: 'X', at: 'fr_FR'}");
        assertShapes("transform: .a.b = 2 | del(.a.c)", "{a: {b: 1, c: 1}}", "{a: {b: 2}}");
    }

    @Test
    void theTransformGivesAnyNumberOfRecords() {
        Shaper perSize = shaper("transform: '.sizes[] as $s | {objectID: (.objectID + $s)}'");
        assertThat(records(build(perSize, json("{sizes: ['S', 'M']}"))))
                .containsExactly(json("{objectID: '1S'}"), json("{objectID: '1M'}"));
        assertThat(build(perSize, json("{sizes: []}"))).isEqualTo(new Build.Gone("the transform leaves it out"));
    }

    @Test
    void aFailingExpressionHoldsTheRecord() {
        assertThat(held("transform: .a", "{a: 1}")).contains("gives 1 and not a record");
        assertThat(held("transform: .b = .a - 1", "{a: 'x'}")).contains("transform fails", "cannot be subtracted");
        assertThat(held("transform: 'range(1e9) | {}'", "{}")).contains("more than 10,000 results");
        assertThatThrownBy(() -> shaper("\nfilter: .a >"))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining("camelia.yml:2: filter: this is not jq");
        assertThatThrownBy(() -> shaper("filter: .a = = 'b'")).isInstanceOf(BadUsage.class);
        assertThatThrownBy(() -> shaper("filter: .a == 'b'")).isInstanceOf(BadUsage.class);
    }

    @Test
    void aHookFromAJarShapesAndItsCodeIsPartOfTheMapping() throws IOException {
        try (URLClassLoader one =
                        jar("one", "record.withObject(\"/a\").put(\"b\", index.kind()); return List.of(record);");
                URLClassLoader two = jar("two", "throw new java.io.IOException(\"no rate\");")) {
            Shaper first = shaper("hooks: acme.Mine", 1000, one);
            Shaper second = shaper("hooks: acme.Mine", 1000, two);

            assertThat(records(build(first, json("{a: {}}"))))
                    .containsExactly(json("{objectID: '1', a: {b: 'products'}}"));
            assertThat(held(build(second, json("{}")))).contains("the hook acme.Mine fails", "no rate");
            assertThat(first.fingerprint())
                    .isEqualTo(shaper("hooks: acme.Mine", 1000, one).fingerprint())
                    .isNotEqualTo(second.fingerprint());
        }
    }

    @Test
    void aHookThatIsNoneIsRefusedAtStart() {
        assertThatThrownBy(() -> shaper("hooks: acme.Absent"))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining("lib/");
        assertThatThrownBy(() -> shaper("hooks: java.lang.String"))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining("does not implement");
    }

    private URLClassLoader jar(String name, String body) throws IOException {
        Path classes = Files.createDirectory(dir.resolve(name));
        Path jar = dir.resolve(name + ".jar");
        Path source = Files.writeString(dir.resolve("Mine.java"), """
                package acme;
                import com.fasterxml.jackson.databind.node.ObjectNode;
                import java.util.List;
                public class Mine implements dev.camelia.shape.Hook {
                    public List<ObjectNode> apply(ObjectNode record, dev.camelia.model.IndexSpec index) throws Exception { %s }
                }""".formatted(body));
        run(
                "javac",
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                classes.toString(),
                source.toString());
        run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, getClass().getClassLoader());
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }
}
