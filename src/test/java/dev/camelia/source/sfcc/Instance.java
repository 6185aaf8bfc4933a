package dev.camelia.source.sfcc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.Report;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A platform instance that drops exports, and a pipeline that follows it on a clock that the test moves. */
final class Instance implements AutoCloseable {
    static final Instant START = Instant.parse("2027-01-10T09:00:00Z");
    static final String PRODUCTS = "shop__products__en_US";

    final TestClock clock = new TestClock(START);
    final Algolia algolia = Algolia.start();
    final Shop shop;
    private Rig rig;
    private int archives;

    Instance(Path folder) {
        shop = new Shop(folder, algolia).clock(clock);
        configure("");
    }

    /** @param settings further keys of the source, in flow style */
    Instance configure(String settings) {
        return configure(settings, "");
    }

    Instance configure(String settings, String pipelineSettings) {
        stop();
        shop.pipelines(
                "shop: {index-prefix: shop, source: {type: sfcc, full: full, deltas: outbox, overlap: 1s, %s}, %s}"
                        .formatted(settings, pipelineSettings));
        return this;
    }

    /** A site archive, which gets the usual preferences unless it has its own. */
    Instance full(String... files) {
        boolean hasOwn = Stream.of(files).anyMatch(file -> file.startsWith("<preferences"));
        drop(
                "full/site.zip",
                Xml.zip(Stream.concat(
                                Stream.of(files), Stream.of(Xml.preferences("")).filter(usual -> !hasOwn))
                        .toArray(String[]::new)));
        return this;
    }

    Instance delta(String... files) {
        return delta(++archives, Xml.zip(files));
    }

    Instance delta(int number, byte[] archive) {
        return drop("outbox/%06d.zip".formatted(number), archive);
    }

    Instance drop(String name, byte[] content) {
        clock.advance(Duration.ofMinutes(2));
        try {
            Files.setLastModifiedTime(shop.write(name, content), FileTime.from(clock.instant()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    Rig rig() {
        if (rig == null) {
            rig = new Rig(shop, "shop", clock);
        }
        return rig;
    }

    /** A sync after which nothing may be held. The counts of the stand-in are then those of this sync. */
    Report sync() {
        algolia.resetCounts();
        Report report = rig().sync();
        assertThat(report.error()).isEmpty();
        assertThat(rig().held()).isEmpty();
        return report;
    }

    /** Syncs, and gives what is held. */
    List<String> held() {
        rig().sync();
        return rig().held();
    }

    Shop.Outcome run(String... words) {
        stop();
        return shop.run(words);
    }

    Map<String, ObjectNode> products() {
        return algolia.records(PRODUCTS);
    }

    /** A value of a live product record as JSON with single quotes; the path starts with the objectID. */
    String at(String path) {
        return at(PRODUCTS, path);
    }

    String at(String index, String path) {
        return Json.MAPPER
                .valueToTree(algolia.records(index))
                .at("/" + path)
                .toString()
                .replace('"', '\'');
    }

    void stop() {
        if (rig != null) {
            rig.close();
            rig = null;
        }
    }

    @Override
    public void close() {
        stop();
        algolia.close();
    }
}
