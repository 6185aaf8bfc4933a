package dev.camelia.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.model.Json;
import dev.camelia.testing.Algolia;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A running service with a loaded feed, into which delta archives are dropped one at a time. */
public final class Changes implements AutoCloseable {
    /** How long the stand-in takes to publish a write. */
    public static final Duration PUBLISH_DELAY = Duration.ofMillis(100);

    private static final int PRODUCTS_A_DELTA = 10;
    private static final int WARM_UP = 5;
    private static final int SAMPLES = 20;

    private final Bench bench;
    private final Feed feed;
    private final Algolia algolia;
    private final Program service;
    private final Random random = new Random(1);
    private final Map<Integer, Integer> revisions = new HashMap<>();
    private Contents expected;
    private int dropped;

    /** @param otherPipelines YAML for more pipelines of the service */
    public Changes(Bench bench, Feed feed, String otherPipelines) throws Exception {
        this.bench = bench;
        this.feed = feed;
        algolia = bench.algolia();
        expected = feed.contents();
        feed.firstSync().run();
        algolia.publishDelay(PUBLISH_DELAY);
        bench.configure(feed.yaml() + otherPipelines);
        service = bench.camelia("run");
        for (int i = 0; i < WARM_UP; i++) {
            drop();
        }
    }

    /** The 95th percentile of the seconds from landing to searchable, with nothing else going on. */
    public double idle() throws Exception {
        int end = dropped + SAMPLES;
        return until(() -> dropped == end);
    }

    /** The same, for as long as other work lasts. */
    public double until(Callable<Boolean> done) throws Exception {
        List<Double> seconds = new ArrayList<>();
        do {
            seconds.add(drop());
        } while (!done.call());
        return new Samples(seconds).percentile(95);
    }

    /** Waits for something that the service should bring about. */
    public void await(Callable<Boolean> condition) {
        service.until(Duration.ofMillis(5), condition);
    }

    /** Fails unless the index has the snapshot with every change made so far. */
    public void check() throws IOException {
        bench.check(feed.name(), expected);
    }

    private double drop() throws Exception {
        // Without a pause of varying length, each archive would land at the same point of the polling interval.
        Thread.sleep(random.nextInt(500));
        int revision = ++dropped;
        int[] numbers = random.ints(0, feed.size())
                .distinct()
                .limit(Math.min(PRODUCTS_A_DELTA, feed.size()))
                .toArray();
        Path staged = feed.deltas().resolveSibling("staged.zip");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(staged))) {
            zip.putNextEntry(new ZipEntry("changes.ndjson"));
            for (int number : numbers) {
                zip.write((Catalog.record(number, revision) + "\n").getBytes(UTF_8));
                expected = expected.without(Catalog.record(number, revisions.getOrDefault(number, 0)))
                        .with(Catalog.record(number, revision));
                revisions.put(number, revision);
            }
        }
        Files.move(staged, archive(revision), StandardCopyOption.ATOMIC_MOVE);
        long landed = System.nanoTime();
        for (int number : numbers) {
            JsonNode wanted = Json.parse(Catalog.record(number, revision));
            await(() -> wanted.equals(algolia.send("GET", "/1/indexes/" + feed.name() + "/" + Catalog.id(number), "")
                    .body()));
        }
        return (System.nanoTime() - landed) / 1e9;
    }

    private Path archive(int number) {
        return feed.deltas().resolve("%06d.zip".formatted(number));
    }

    @Override
    public void close() throws IOException {
        service.close();
        algolia.publishDelay(Duration.ZERO);
        for (int number = 1; number <= dropped; number++) {
            Files.deleteIfExists(archive(number));
        }
    }
}
