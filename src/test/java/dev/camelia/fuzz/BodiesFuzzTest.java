package dev.camelia.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.app.Service;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.model.Problem;
import dev.camelia.storefront.Front;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.AzureDrop;
import dev.camelia.testing.Fuzz;
import dev.camelia.testing.Fuzzed;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.springframework.util.FileSystemUtils;

/** What callers post to a running service. Its blob container is the local Algolia's address, where it finds no blob. */
@Tag("capped")
class BodiesFuzzTest {
    private static final String HOOK = "api/event-grid?code=" + AzureDrop.WEBHOOK_SECRET;
    private static final String EVENTS = "storefront/shop/events";
    private static final String BLOB = """
            {"eventType":"Microsoft.Storage.BlobCreated","eventTime":"2027-01-04T10:00:00Z",
            "subject":"/blobServices/default/containers/box/blobs/a.json","data":{"api":"PutBlob","eTag":"0x8D"}}""";
    private static final String ORDER = """
            {"type":"purchase","order":"100042","userToken":"u","currency":"EUR","store":"","time":"NOW",
            "items":[{"objectID":"1","quantity":2.5,"price":39.90,"discount":"1.50"}]}""";
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static Algolia algolia;
    private static Shop shop;
    private static Service service;

    @BeforeContainer
    static void serve() throws IOException {
        algolia = Algolia.start();
        shop = new Shop(Files.createTempDirectory("camelia-fuzz"), algolia);
        shop.write("full/a.json", "[{\"objectID\": \"1\", \"name\": \"Lamp\"}]");
        shop.pipelines("""
                shop:
                  source: {type: feed, snapshots: full}
                  storefront: {search-key: %s, insights: {token: %s}}
                docs:
                  source:
                    type: kontent
                    blobs: {url: "azure://box", webhook-secret: %s, connection-string: "AccountName=a;AccountKey=%s;BlobEndpoint=%s"}
                """.formatted(
                        LocalAlgolia.SEARCH_KEY,
                        Front.TOKEN,
                        AzureDrop.WEBHOOK_SECRET,
                        AzureDrop.KEY,
                        algolia.url().resolve("/a")));
        service = shop.serve();
        await().atMost(Duration.ofMinutes(1)).until(() -> post(EVENTS, ORDER).statusCode() == 202);
    }

    @AfterContainer
    static void stop() throws IOException {
        service.close();
        algolia.close();
        FileSystemUtils.deleteRecursively(shop.path(""));
    }

    private static HttpResponse<String> post(String path, String body) {
        return HTTP.sendAsync(
                        HttpRequest.newBuilder(service.url().resolve(path))
                                .header("Authorization", "Bearer " + Front.TOKEN)
                                .POST(HttpRequest.BodyPublishers.ofByteArray(Fuzz.bytes(
                                        body.replace("NOW", "" + Instant.now().getEpochSecond()))))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private static void assertAnswers(HttpResponse<String> answer, Integer... statuses) {
        assertThat(answer.statusCode()).as(answer.body()).isIn(List.of(statuses));
        Fuzz.assertClear(new Problem(answer.body(), "is in the body"), "message", "stored", "accepted");
    }

    @Provide
    Arbitrary<String> deliveries() {
        return Fuzz.damaged("[" + BLOB + "]", "specversion", "..");
    }

    @Fuzzed
    void aDeliveryIsStoredOrRefused(@ForAll("deliveries") String body) {
        assertAnswers(post(HOOK, body), 200, 400);
    }

    @Provide
    Arbitrary<String> orders() {
        return Fuzz.damaged(ORDER, "events");
    }

    @Fuzzed
    void anOrderIsStoredOrRefused(@ForAll("orders") String body) {
        assertAnswers(post(EVENTS, body), 202, 400, 422, 429);
    }

    @Example
    void takesEachLimitAndNoMore() {
        for (int over = 0; over <= 1; over++) {
            assertAnswers(post(HOOK, Collections.nCopies(5000 + over, BLOB).toString()), over == 0 ? 200 : 413);
            assertAnswers(post(HOOK, BLOB + " ".repeat((4 << 20) - BLOB.length() + over)), over == 0 ? 200 : 413);
            assertAnswers(post(EVENTS, Collections.nCopies(1000 + over, ORDER).toString()), over == 0 ? 202 : 413);
            assertAnswers(post(EVENTS, String.format("%-" + ((1 << 20) + over) + "s", "[]")), over == 0 ? 202 : 413);
        }
    }
}
