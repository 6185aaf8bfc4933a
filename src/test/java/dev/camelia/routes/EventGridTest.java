package dev.camelia.routes;

import static dev.camelia.testing.Blobs.api;
import static dev.camelia.testing.Blobs.delete;
import static dev.camelia.testing.Blobs.initialize;
import static dev.camelia.testing.Blobs.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Service;
import dev.camelia.model.Json;
import dev.camelia.state.Database;
import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.AzureDrop;
import dev.camelia.testing.Blobs;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Shop;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The webhook and the clear endpoint of one running service, whose containers lie in Azurite. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class EventGridTest {
    static final String HOOK = "api/event-grid?code=" + AzureDrop.WEBHOOK_SECRET;
    static final String CLEAR = "api/kcd-clear-index?code=a+b/c==&";

    final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final Algolia algolia = Algolia.start();
    final AzureDrop live = new AzureDrop("latest");
    final AzureDrop test = new AzureDrop("preview");
    final AzureDrop silent = new AzureDrop();
    final AzureDrop cleared = new AzureDrop();
    final AzureDrop feeds = new AzureDrop();
    Shop shop;
    Service service;

    @BeforeAll
    void serve(@TempDir Path folder) {
        shop = new Shop(folder, algolia).pipelines("""
                live: {source: {type: kontent, blobs: %s}}
                test: {source: {type: kontent, test: true, clear-key: a+b/c==, blobs: %s}}
                silent: {source: {type: kontent, blobs: %s}}
                cleared: {source: {type: kontent, clear-key: a+b/c==, blobs: %s}}
                feed: {source: {type: feed, snapshots: %s}}
                """.formatted(
                        live.place(),
                        test.place(),
                        silent.place("", "200ms"),
                        cleared.place(),
                        feeds.place("/out/full.csv", "1h")));
        service = shop.serve();
        shop.sync();
    }

    @AfterAll
    void stop() {
        service.close();
        algolia.close();
        List.of(live, test, silent, cleared, feeds).forEach(AzureDrop::close);
    }

    HttpResponse<String> call(String method, String path, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(service.url().resolve(path))
                .method(method, HttpRequest.BodyPublishers.ofString(body.toString()));
        return http.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    void post(ObjectNode... events) {
        assertThat(call("POST", HOOK, Json.array().addAll(List.of(events))).statusCode())
                .isEqualTo(200);
    }

    /** Waits until the events so far have had their whole effect, without asking for a listing. */
    void settle(String pipeline) {
        await().pollInterval(Duration.ofMillis(10))
                .until(() -> !service.bean(Database.class)
                                .pipeline(pipeline)
                                .read(tables -> tables.errands().anyHint())
                        && service.bean(Fleet.class)
                                .engine(pipeline)
                                .orElseThrow()
                                .tick());
    }

    Map<String, String> contents(String index, String prefix) {
        return algolia.records(index).entrySet().stream()
                .filter(record -> record.getKey().startsWith(prefix))
                .collect(Collectors.toMap(
                        Map.Entry::getKey,
                        record -> record.getValue().path("content").asText()));
    }

    @Test
    void theThreeCasesGiveTheSameWithEventsAndWithEveryEventDropped() {
        BiConsumer<List<String>, Map<String, String>> step = (blob, expected) -> {
            post(live.upload(blob.get(0), blob.get(1)));
            silent.put(blob.get(0), blob.get(1));
            await().until(() -> contents("live", "three").equals(expected)
                    && contents("silent", "three").equals(expected));
            settle("silent");
        };
        step.accept(
                List.of("3.json", initialize("three", "a", "b", "c")),
                Map.of("three_1", "a", "three_2", "b", "three_3", "c"));
        algolia.resetCounts();
        step.accept(List.of("3.json", update("three", "a", "B")), Map.of("three_1", "a", "three_2", "B"));
        assertThat(algolia.operations()).isEqualTo(4);
        step.accept(List.of("not_found_three.json", delete("three")), Map.of());
        assertThat(silent.downloads()).isEqualTo(3);
        assertThat(contents("test", "three")).isEmpty();
    }

    @Test
    void eventsInReverseOrderLeaveTheLatestRevision() {
        ObjectNode second = live.upload("r.json", update("rev", "2"));
        post(live.upload("r.json", update("rev", "3")));
        settle("live");
        post(second);
        settle("live");
        assertThat(contents("live", "rev")).containsExactly(Map.entry("rev_1", "3"));
    }

    @Test
    void aSlowAndRetriedWriteOfAnOlderRevisionDoesNotWin() {
        algolia.inject(Fault.refuse(503).delayed(Duration.ofMillis(300)).times(1));
        algolia.resetCounts();
        post(live.upload("s.json", update("slow", "2")));
        await().pollInterval(Duration.ofMillis(10)).until(() -> algolia.requests() > 0);

        post(live.upload("s.json", update("slow", "3")));
        settle("live");
        assertThat(contents("live", "slow")).containsExactly(Map.entry("slow_1", "3"));
    }

    @Test
    void anUpdateAndADeleteWithinOneSecondKeepTheirOrder() {
        ObjectNode lateUpdate = live.upload("x.json", update("gone", "x"));
        post(live.upload("not_found_gone.json", delete("gone")));
        ObjectNode lateDelete = live.upload("not_found_back.json", delete("back"));
        post(live.upload("y.json", update("back", "y")));
        settle("live");
        post(lateUpdate, lateDelete);
        settle("live");
        assertThat(algolia.records("live")).containsKey("back_1").doesNotContainKey("gone_1");
    }

    @Test
    void anEmptyPlaceholderDeletesNothingAndTheFinishedBlobIsWrittenOnce() {
        post(live.upload("dir/é +%.json", update("holder", "old")));
        settle("live");
        algolia.resetCounts();
        int downloads = live.downloads();
        post(live.upload("dir/é +%.json", ""));
        settle("live");
        assertThat(contents("live", "holder")).containsValue("old");
        ObjectNode finished = live.upload("dir/é +%.json", update("holder", "new"));
        for (int i = 0; i < 2; i++) {
            post(finished);
            settle("live");
        }
        shop.sync();
        assertThat(contents("live", "holder")).containsValue("new");
        assertThat(algolia.operations()).isOne();
        assertThat(live.downloads() - downloads).isOne();
    }

    @Test
    void aDeletionIsBelievedOnlyIfTheBlobIsGone() {
        ObjectNode created = test.upload("d.json", update("cloud", "x"));
        created.put("specversion", "1.0").set("type", created.remove("eventType"));
        created.withObjectProperty("data").put("url", algolia.url() + "/never");
        assertThat(call("POST", HOOK, created, "Content-Type", "application/cloudevents+json")
                        .statusCode())
                .isEqualTo(200);
        settle("test");
        post(test.event("BlobDeleted", "d.json"));
        settle("test");
        assertThat(algolia.records("test")).containsKey("cloud_1");
        assertThat(algolia.requestLines()).noneMatch(line -> line.contains("never"));
        test.remove("d.json");
        post(test.event("BlobDeleted", "d.json"));
        settle("test");
        assertThat(algolia.records("test")).doesNotContainKey("cloud_1");
    }

    @Test
    void anEventAlsoWakesAFeed() {
        post(feeds.upload("out/full.csv", "objectID,content\nA,fresh\n"));
        await().until(() -> contents("feed", "A").containsValue("fresh"));
    }

    @Test
    void answersBothHandshakesOnlyToThoseWhoKnowTheSecret() {
        String validation =
                "[{\"eventType\":\"Microsoft.EventGrid.SubscriptionValidationEvent\",\"data\":{\"validationCode\":\"c1\"}}]";
        assertThat(call("POST", HOOK, validation).body()).isEqualTo("{\"validationResponse\":\"c1\"}");
        assertThat(call("POST", "api/event-grid", validation, "x-functions-key", AzureDrop.WEBHOOK_SECRET)
                        .statusCode())
                .isEqualTo(200);
        assertThat(call("POST", HOOK + "x", validation).statusCode()).isEqualTo(401);
        assertThat(call("POST", "api/event-grid", validation).statusCode()).isEqualTo(401);
        String[] origin = {"WebHook-Request-Origin", "eventgrid.azure.net"};
        assertThat(call("OPTIONS", HOOK, "", origin).headers().map())
                .containsEntry("WebHook-Allowed-Origin", List.of(origin[1]))
                .containsEntry("Allow", List.of("POST"));
        assertThat(call("OPTIONS", HOOK + "x", "", origin).headers().map()).doesNotContainKey("WebHook-Allowed-Origin");
    }

    @Test
    void refusesMalformedDeliveriesAndUnknownContainers() {
        ObjectNode foreign =
                live.event("BlobCreated", "a").put("subject", "/blobServices/default/containers/other/blobs/a.json");
        for (Object body : List.of(
                "",
                "{",
                "[1]",
                "[{}]",
                "[".repeat(5000),
                foreign,
                foreign.deepCopy().put("subject", "x"))) {
            assertThat(call("POST", HOOK, body).statusCode()).as("%s", body).isEqualTo(400);
        }
        assertThat(call("POST", HOOK, "[" + "{},".repeat(5000) + "{}]").statusCode())
                .isEqualTo(413);
        assertThat(call("POST", HOOK, " ".repeat((4 << 20) + 1)).statusCode()).isEqualTo(413);
        assertThat(call(
                                "POST",
                                HOOK,
                                live.event("BlobCreated", "a")
                                        .put(
                                                "subject",
                                                "/blobServices/default/containers/"
                                                        + live.container().getBlobContainerName()
                                                        + "/blobs/../other/a.json"))
                        .body())
                .isEqualTo("{\"stored\":0}");
    }

    @Test
    void aClearIsSearchableWhenItAnswersAndLastsUntilTheBlobsAreWrittenAgain() {
        String tutorial = initialize("t", Blobs.pieces(40));
        post(
                cleared.upload("t.json", tutorial),
                cleared.upload("a.json", api("INITIALIZE", "a", "x")),
                cleared.upload("b.json", api("INITIALIZE", "b", "x")),
                test.upload("t.json", api("INITIALIZE", "t", "x")));
        settle("cleared");
        settle("test");
        cleared.put("unannounced.json", initialize("u", "x"));

        assertThat(call("GET", "api/kcd-clear-index?section=API&code=wrong", "").statusCode())
                .isEqualTo(401);
        assertThat(call("GET", CLEAR, "").statusCode()).isEqualTo(400);
        assertThat(call("GET", CLEAR + "section=API&section=x", "").statusCode())
                .isEqualTo(400);
        assertThat(call("HEAD", CLEAR + "section=API", "").statusCode()).isEqualTo(405);
        assertThat(call("GET", CLEAR + "section=x%20OR%20section:API", "").statusCode())
                .isEqualTo(200);
        assertThat(algolia.records("cleared")).hasSize(43);

        algolia.publishDelay(Duration.ofMillis(300));
        assertThat(call("GET", CLEAR + "section=tutorials&isTest=disabled", "").statusCode())
                .isEqualTo(200);
        assertThat(algolia.records("cleared")).containsOnlyKeys("a##1", "b##1");
        algolia.publishDelay(Duration.ZERO);
        assertThat(call("POST", "api/kcd-clear-index?section=API&id=spec-a", "", "x-functions-key", "a+b/c==")
                        .statusCode())
                .isEqualTo(200);
        assertThat(call("GET", CLEAR + "section=API&isTest=enabled", "").statusCode())
                .isEqualTo(200);
        assertThat(algolia.records("test")).doesNotContainKey("t##1");
        post(cleared.event("BlobCreated", "t.json"));
        shop.sync();
        shop.run("reindex", "cleared").exits(0);
        assertThat(algolia.records("cleared")).containsOnlyKeys("b##1");

        post(cleared.upload("t.json", tutorial));
        settle("cleared");
        assertThat(algolia.records("cleared")).hasSize(41);

        cleared.vanish();
        assertThat(call("GET", CLEAR + "section=tutorials", "").statusCode()).isEqualTo(503);
        cleared.container().create();
        cleared.put("t.json", tutorial);
        shop.sync();
        assertThat(algolia.records("cleared")).hasSize(40);
    }
}
