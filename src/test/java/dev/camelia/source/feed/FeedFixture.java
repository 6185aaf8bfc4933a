package dev.camelia.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Report;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A feed pipeline with a folder of snapshots and one of deltas, and the local Algolia behind it. */
abstract class FeedFixture {
    @TempDir
    Path folder;

    final Algolia algolia = Algolia.start();

    final TestClock clock = new TestClock(Instant.parse("2026-03-01T10:00:00Z"));
    Shop shop;

    Rig rig;

    @AfterEach
    void stop() {
        if (rig != null) {
            rig.close();
        }
        algolia.close();
    }

    void feed(String sourceKeys) throws IOException {
        feed(sourceKeys, "");
    }

    /** Starts the pipeline, or starts it again with other settings. */
    void feed(String sourceKeys, String pipelineKeys) throws IOException {
        Files.createDirectories(folder.resolve("full"));
        Files.createDirectories(folder.resolve("changes"));
        start("""
                parts:
                  source: {type: feed, snapshots: full, deltas: changes, id: sku, %s}
                  %s
                """.formatted(sourceKeys, pipelineKeys));
    }

    void start(String pipelines) {
        shop = new Shop(folder, algolia).pipelines(pipelines);
        if (rig == null) {
            rig = new Rig(shop, "parts", clock);
        } else {
            rig.restart();
        }
    }

    /** Drops a file, newer than any before, and syncs. */
    Report drop(String name, byte[] content) throws IOException {
        put(name, content);
        algolia.resetCounts();
        return rig.sync();
    }

    Report drop(String name, String content) throws IOException {
        return drop(name, content.getBytes(UTF_8));
    }

    void put(String name, byte[] content) throws IOException {
        clock.advance(Duration.ofMinutes(5));
        Files.setLastModifiedTime(shop.write(name, content), FileTime.from(clock.instant()));
    }

    Map<String, ObjectNode> live() {
        return algolia.records("parts");
    }

    /** JSON, written with single quotes. */
    static String quoted(String json) {
        return json.replace('\'', '"');
    }

    void assertLive(String... records) {
        assertThat(live().values())
                .usingElementComparator((a, b) -> RecordHash.same(a, b) ? 0 : 1)
                .containsExactlyInAnyOrderElementsOf(Stream.of(records)
                        .map(json -> (ObjectNode) Json.parse(quoted(json)))
                        .toList());
    }

    /** A table of the parts P-1 to P-count. */
    static String table(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> "P-" + n + ",Part " + n + ",10\n")
                .collect(Collectors.joining("", "sku,name,price\n", ""));
    }

    static byte[] gzip(String content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    static byte[] zip(String... namesAndContents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (int i = 0; i < namesAndContents.length; i += 2) {
                out.putNextEntry(new ZipEntry(namesAndContents[i]));
                out.write(namesAndContents[i + 1].getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
