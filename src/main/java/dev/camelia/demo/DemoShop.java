package dev.camelia.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;

/** A small shop in a folder, whose price and stock archives keep arriving. */
public final class DemoShop {
    private static final int STYLES = 96;
    private static final String PRICES = "outbox/pricebookDeltaExport";
    private static final String STOCK = "outbox/inventoryDeltaExport";

    private final Path folder;
    private final Clock clock;
    private final ShopExports exports = new ShopExports(STYLES, true);

    private long broken;

    private DemoShop(Path folder, Clock clock) {
        this.folder = folder;
        this.clock = clock;
    }

    /** Writes a site archive as of now. In a folder that was used before, the archives' numbers go on. */
    public static DemoShop create(Path folder, Clock clock) {
        DemoShop shop = new DemoShop(folder, clock);
        shop.exports.writeFull(folder.resolve("full/fernwick.zip"), clock.instant());
        return shop;
    }

    /** The pipeline's block, not indented, with paths relative to the shop's folder. */
    public String pipelineYaml() {
        return """
                index-prefix: fernwick
                source:
                  type: sfcc
                  full: full
                  deltas: [%s, %s]
                  additional-attributes: [brand, short_description, color, size, masterID, lsImage, pricebooks]
                settings:
                  searchableAttributes: [name, brand, color, short_description, body]
                  attributesForFaceting: [afterDistinct(brand), color, size, in_stock, categoryPageId,
                    afterDistinct(__primary_category.0), afterDistinct(__primary_category.1)]
                  attributeForDistinct: masterID
                  distinct: true
                """.formatted(PRICES, STOCK);
    }

    /** What a pipeline adds for the search page. */
    public static String storefrontYaml(String searchKey) {
        return """
                sorts: [{attribute: price.USD}, {attribute: price.USD, direction: desc}]
                storefront:
                  search-key: %s
                  title: Fernwick
                  store: en_US
                  fields: {original-price: "pricebooks.{currency}.price"}
                  recommend: [related-products, trending-items]
                  insights: {}
                  pages:
                    camping:
                      title: Camping weekend
                      filters: {__primary_category.0: Camping}
                      banner: {text: "A roof, a bed and hot tea: all that two nights out need."}
                      pins: [FW1004-1, FW1006-1]
                    gifts:
                      title: Small gifts
                      filters: {price: {max: 50}}
                      banner: {text: Useful things that fit into a stocking.}
                """.formatted(searchKey);
    }

    /** Drops the next archive, of prices and of stock in turn, and says what it holds. */
    public synchronized String step() {
        long prices = count(PRICES);
        long stock = count(STOCK);
        Random random = new Random((prices + stock) * 7919);
        List<Integer> styles =
                random.ints(0, STYLES).distinct().limit(3).boxed().toList();
        String names = styles.stream()
                .map(number -> new Style(number).name().english())
                .collect(Collectors.joining(", "));
        if (prices <= stock) {
            int percent = 60 + 5 * random.nextInt(9);
            exports.writeSale(archive(PRICES, prices + 1), clock.instant(), styles, percent, ShopExports.currencies());
            return (percent == 100 ? "back at list price: " : (100 - percent) + "% off: ") + names;
        }
        int quantity = random.nextInt(3) * 12;
        exports.writeStock(archive(STOCK, stock + 1), clock.instant(), styles, quantity);
        return (quantity == 0 ? "sold out: " : "restocked: ") + names;
    }

    /** Drops the next archive of prices cut short, as a failed upload leaves it. */
    public synchronized String dropBrokenArchive() {
        broken = count(PRICES) + 1;
        Path whole = folder.resolve("whole.zip");
        writeClearance(whole);
        try {
            byte[] bytes = Files.readAllBytes(whole);
            Files.move(Files.write(whole, Arrays.copyOf(bytes, bytes.length / 2)), archive(PRICES, broken));
        } catch (IOException e) {
            throw Markup.cannotWrite(whole.toString(), e);
        }
        return "an upload of prices breaks off half way";
    }

    /** Replaces the broken archive with a whole one. */
    public synchronized String mend() {
        writeClearance(archive(PRICES, broken));
        return "the broken archive is uploaded again";
    }

    private void writeClearance(Path file) {
        exports.writeSale(file, clock.instant(), List.of(0, 1, 2), 50, ShopExports.currencies());
    }

    private Path archive(String outbox, long number) {
        return folder.resolve(outbox).resolve(String.format(Locale.ROOT, "%06d.zip", number));
    }

    private long count(String outbox) {
        long archives = 0;
        while (Files.exists(archive(outbox, archives + 1))) {
            archives++;
        }
        return archives;
    }
}
