package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.bench.*;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Changes;
import dev.camelia.bench.Contents;
import dev.camelia.bench.Program;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.Trial;
import dev.camelia.bench.baseline.BlobLoop;
import dev.camelia.model.Text;
import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.AzureDrop;
import dev.camelia.testing.Blobs;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Kontent blobs in Azurite, one for each hundred records asked for: a first load, events, and listings that find nothing. */
public final class AzureBlobs implements Scenario {
    private static final String INDEX = "docs";
    private static final int WARM_UP = 5;
    private static final int EVENTS = 100;
    private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/");

    @Override
    public List<Result> run(Bench bench) throws Exception {
        int count = bench.records() / 100;
        try (AzureDrop azure = new AzureDrop()) {
            IntStream.range(0, count)
                    .parallel()
                    .forEach(i -> azure.put(i + ".json", blob(i, 0).toString()));
            Contents expected = Contents.NONE;
            for (int i = 0; i < count; i++) {
                for (JsonNode record : blob(i, 0).path("itemRecords")) {
                    expected = expected.with(record.toString());
                }
            }
            Contents all = expected;
            bench.configure(INDEX + ": {source: {type: kontent, blobs: " + azure.place("", "30s") + "}}");
            Function<Trial, Trial> firstLoad = load -> () -> {
                bench.reset();
                double seconds = load.run();
                bench.check(INDEX, all);
                return seconds;
            };
            List<Samples> loads = bench.interleave(
                    firstLoad.apply(() -> bench.baseline(
                                    BlobLoop.class,
                                    bench.algolia().url(),
                                    INDEX,
                                    azure.connection(),
                                    azure.container().getBlobContainerName())
                            .seconds()),
                    firstLoad.apply(() -> bench.camelia("sync").seconds()));

            int downloaded = azure.downloads();
            bench.camelia("sync").seconds();
            int idle = azure.downloads() - downloaded;
            return List.of(
                    Result.faster(
                            "Load of " + Text.count(count, "blob"),
                            loads.get(1),
                            "Download and save one by one",
                            loads.get(0),
                            3),
                    Result.atMost(
                            "Event to searchable, 95th percentile",
                            Samples.of(events(bench, azure, count).percentile(95)),
                            "The stand-in's own delay",
                            Samples.of(Changes.PUBLISH_DELAY.toMillis() / 1e3),
                            10),
                    Result.atMost("Idle listing", Samples.of(idle), "Every blob", Samples.of(count), 0)
                            .in("downloads"));
        }
    }

    private static Samples events(Bench bench, AzureDrop azure, int count) throws Exception {
        Algolia algolia = bench.algolia();
        algolia.publishDelay(Changes.PUBLISH_DELAY);
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        List<Double> seconds = new ArrayList<>();
        try (Program service = bench.camelia("run")) {
            service.until(
                    Duration.ofMillis(50),
                    () -> ADDRESS.matcher(service.output()).find());
            URI hook = URI.create(ADDRESS.matcher(service.output())
                            .results()
                            .findFirst()
                            .orElseThrow()
                            .group() + "api/event-grid?code=" + AzureDrop.WEBHOOK_SECRET);
            for (int revision = 1; revision <= WARM_UP + EVENTS; revision++) {
                int number = revision % count;
                ObjectNode blob = blob(number, revision);
                String event = "[" + azure.upload(number + ".json", blob.toString()) + "]";
                long posted = System.nanoTime();
                assertThat(http.send(
                                        HttpRequest.newBuilder(hook)
                                                .POST(HttpRequest.BodyPublishers.ofString(event))
                                                .build(),
                                        HttpResponse.BodyHandlers.discarding())
                                .statusCode())
                        .isEqualTo(200);
                service.until(
                        Duration.ofMillis(5),
                        () -> blob.at("/itemRecords/0")
                                .equals(algolia.send("GET", "/1/indexes/" + INDEX + "/item" + number + "_1", "")
                                        .body()));
                seconds.add((System.nanoTime() - posted) / 1e9);
            }
        }
        return new Samples(seconds.subList(WARM_UP, seconds.size()));
    }

    private static ObjectNode blob(int number, int revision) {
        String text = "How to set up part " + number + " of a project, step by step.";
        return Blobs.tutorial("UPDATE", "item" + number, "Revision " + revision, text.repeat(5), text.repeat(3));
    }
}
