package dev.camelia.bench;

import dev.camelia.demo.ShopExports;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** The demo's shop at a benchmark's size, in three locales and three currencies. */
public final class SfccShop {
    private static final List<String> LOCALES = List.of("en_US", "fr_FR", "de_DE");

    private final Bench bench;
    private final String name;
    private final int styles;
    private final ShopExports exports;
    private final Path folder;

    public SfccShop(Bench bench, String name, int variants) throws IOException {
        this.bench = bench;
        this.name = name;
        styles = Math.max(1, variants / ShopExports.VARIANTS_A_STYLE);
        exports = new ShopExports(styles, false);
        folder = bench.folder(name);
        exports.writeFull(archive(), Instant.now());
    }

    public Path archive() {
        return folder.resolve("full/site.zip");
    }

    public List<String> indices() {
        return LOCALES.stream().map(locale -> name + "__products__" + locale).toList();
    }

    /** Empties the indices, the state and the outbox. */
    public void reset() throws IOException {
        bench.reset();
        bench.folder(name + "/outbox");
        bench.configure("""
                %s:
                  index-prefix: %1$s
                  source:
                    type: sfcc
                    full: %1$s/full
                    deltas: %1$s/outbox
                    indices: [products]
                    urls: {storefront: "https://www.fernwick.example"}
                """.formatted(name));
    }

    /** Writes the finished records of each index, and gives the files by index. */
    public Map<String, Path> preview() throws IOException, InterruptedException {
        Path out = bench.folder(name + "/records");
        bench.camelia("preview", name, "--out", out.toString()).seconds();
        return indices().stream().collect(Collectors.toMap(index -> index, index -> out.resolve(index + ".ndjson")));
    }

    /** Drops an archive of so many prices, spread over the whole catalog, and gives how many records it changes. */
    public int dropPrices(int number, int prices) {
        List<Integer> chosen = new Random(number)
                .ints(0, styles)
                .distinct()
                .limit(Math.min(styles, prices / ShopExports.VARIANTS_A_STYLE))
                .boxed()
                .toList();
        Path file = folder.resolve("outbox").resolve("%06d.zip".formatted(number));
        exports.writeSale(file, Instant.now(), chosen, 70 - 4 * number, List.of("USD"));
        return chosen.size() * ShopExports.VARIANTS_A_STYLE * LOCALES.size();
    }
}
