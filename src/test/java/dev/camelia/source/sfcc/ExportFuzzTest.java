package dev.camelia.source.sfcc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Fuzz;
import dev.camelia.testing.Fuzzed;
import dev.camelia.testing.FuzzedShop;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

class ExportFuzzTest extends FuzzedShop {
    private static final List<String> SOUND =
            List.of(Stream.concat(Stream.of(new RandomShop(1).full()), Stream.of(Xml.preferences("")))
                    .toArray(String[]::new));

    record Damaged(int file, String xml) {}

    @Provide
    Arbitrary<Damaged> exports() {
        return Arbitraries.integers()
                .between(0, SOUND.size() - 1)
                .flatMap(file -> Fuzz.damaged(SOUND.get(file), "<a>", "&e;", "]]>", " mode='delete' ", "root")
                        .map(xml -> new Damaged(file, xml)));
    }

    @Fuzzed
    void anExportIsIndexedOrHeldClearly(@ForAll("exports") Damaged damaged) throws IOException {
        if (Files.notExists(shop.configFile())) {
            shop.pipelines("shop: {index-prefix: shop, guard: {records: 1000}, source: {type: sfcc, full: full}}");
            assertThat(heldAfter("full/site.zip", Xml.zip(SOUND.toArray(String[]::new))))
                    .isEmpty();
        }
        heldAfter("full/damaged.xml", Fuzz.bytes(damaged.xml()))
                .forEach(problem -> Fuzz.assertClear(problem, "damaged.xml", "\""));
        heldAfter("full/damaged.xml", SOUND.get(damaged.file()).getBytes(UTF_8));
    }
}
