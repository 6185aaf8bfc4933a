package dev.camelia.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.algolia.api.IngestionClient;
import com.algolia.api.InsightsClient;
import com.algolia.api.SearchClient;
import com.algolia.config.CompressionType;
import com.algolia.exceptions.AlgoliaApiException;
import com.algolia.model.ingestion.Action;
import com.algolia.model.ingestion.EventStatus;
import com.algolia.model.ingestion.PushTaskPayload;
import com.algolia.model.ingestion.PushTaskRecords;
import com.algolia.model.ingestion.RunOutcome;
import com.algolia.model.ingestion.WatchResponse;
import com.algolia.model.insights.InsightsEvents;
import com.algolia.model.insights.ViewEvent;
import com.algolia.model.insights.ViewedObjectIDs;
import com.algolia.model.search.BrowseParamsObject;
import com.algolia.model.search.Consequence;
import com.algolia.model.search.Hit;
import com.algolia.model.search.IndexSettings;
import com.algolia.model.search.Rule;
import com.algolia.model.search.SearchParamsObject;
import com.algolia.model.search.SearchRulesParams;
import com.algolia.model.search.SearchSynonymsParams;
import com.algolia.model.search.SynonymHit;
import com.algolia.model.search.SynonymType;
import dev.camelia.bench.baseline.Clients;
import dev.camelia.testing.Algolia;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Algolia's Java client, with its typed models and its helpers, works against the stand-in unchanged. */
class OfficialClientTest {
    @AutoClose
    private final Algolia algolia = Algolia.start(LocalOptions.defaults().withPublishDelay(Duration.ofMillis(10)));

    @AutoClose
    private final SearchClient client = new SearchClient(
            "local",
            "key",
            Clients.options(algolia.url())
                    .setCompressionType(CompressionType.GZIP)
                    .build());

    private static List<Map<String, Object>> products(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(n -> Map.<String, Object>of("objectID", "a/b +é" + n, "name", "Product " + n))
                .toList();
    }

    @Test
    void savesBrowsesSearchesAndDeletesWithGzip() {
        client.saveObjects("shop", products(0, 2500), true, null);

        assertThat(client.browseObjects("shop", new BrowseParamsObject(), Hit.class))
                .hasSize(2500);
        assertThat(client.getObject("shop", "a/b +é7")).isEqualTo(products(7, 8).get(0));
        assertThat(client.searchSingleIndex("shop", new SearchParamsObject().setQuery("prodct 77 "), Hit.class)
                        .getHits())
                .extracting(Hit::getObjectID)
                .containsExactly("a/b +é77");
        client.waitForTask("shop", client.deleteObject("shop", "a/b +é7").getTaskID());
        assertThat(client.listIndices().getItems().get(0).getEntries()).isEqualTo(2499);
        assertThat(client.indexExists("other")).isFalse();
    }

    @Test
    void replacesAllObjectsAndKeepsTheConfiguration() {
        client.setSettings("shop", new IndexSettings().setHitsPerPage(7).setReplicas(List.of("sorted")));
        client.saveSynonyms(
                "shop",
                List.of(new SynonymHit()
                        .setObjectID("s")
                        .setType(SynonymType.SYNONYM)
                        .setSynonyms(List.of("a", "b"))));
        client.saveRules("shop", List.of(new Rule().setObjectID("r").setConsequence(new Consequence())));
        client.saveObjects("shop", products(0, 5), true, null);

        client.replaceAllObjects("shop", products(3, 6), 2);

        assertThat(algolia.indices()).containsExactly("shop", "sorted");
        assertThat(algolia.records("sorted")).containsOnlyKeys("a/b +é3", "a/b +é4", "a/b +é5");
        assertThat(client.getSettings("shop").getHitsPerPage()).isEqualTo(7);
        assertThat(client.browseSynonyms("shop", new SearchSynonymsParams()))
                .extracting(SynonymHit::getObjectID)
                .containsExactly("s");
        assertThat(client.browseRules("shop", new SearchRulesParams()))
                .extracting(Rule::getObjectID)
                .containsExactly("r");
    }

    @Test
    void pushesAndLearnsTheOutcomeFromTheEvent() throws IOException {
        algolia.condition("maxRecordBytes", 50);
        try (IngestionClient ingestion = new IngestionClient(
                "local", "key", "eu", Clients.options(algolia.url()).build())) {
            Function<String, PushTaskPayload> push = id -> new PushTaskPayload()
                    .setAction(Action.ADD_OBJECT)
                    .addRecords(new PushTaskRecords().setObjectID(id));

            assertThat(ingestion
                            .push("shop", push.apply("a"), true, null)
                            .getEvents()
                            .get(0)
                            .getStatus())
                    .isEqualTo(EventStatus.SUCCEEDED);
            WatchResponse tooBig = ingestion.push("shop", push.apply("b".repeat(50)));

            await().until(() -> ingestion.getRun(tooBig.getRunID()).getOutcome() == RunOutcome.FAILURE);
            assertThat(ingestion
                            .getEvent(tooBig.getRunID(), tooBig.getEventID())
                            .getData()
                            .toString())
                    .contains("too big");
            await().untilAsserted(() -> assertThat(algolia.records("shop")).containsOnlyKeys("a"));
        }
    }

    @Test
    void oneBadEventRefusesItsWholeRequest() throws IOException {
        try (InsightsClient insights = new InsightsClient(
                "local",
                LocalAlgolia.SEARCH_KEY,
                null,
                Clients.options(algolia.url()).build())) {
            Function<String, ViewedObjectIDs> view = user -> new ViewedObjectIDs()
                    .setEventType(ViewEvent.VIEW)
                    .setEventName("Seen")
                    .setIndex("shop")
                    .setUserToken(user)
                    .addObjectIDs("a");

            insights.pushEvents(new InsightsEvents().addEvents(view.apply("ann")));
            assertThatThrownBy(() -> insights.pushEvents(
                            new InsightsEvents().addEvents(view.apply("bo")).addEvents(view.apply("c@d"))))
                    .isInstanceOf(AlgoliaApiException.class)
                    .hasMessageContaining("422");
            assertThat(algolia.events())
                    .extracting(event -> event.path("userToken").asText())
                    .containsExactly("ann");
        }
    }
}
