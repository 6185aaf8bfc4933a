package dev.camelia.source.kontent;

import static dev.camelia.testing.Blobs.api;
import static dev.camelia.testing.Blobs.delete;
import static dev.camelia.testing.Blobs.initialize;
import static dev.camelia.testing.Blobs.pieces;
import static dev.camelia.testing.Blobs.tutorial;
import static dev.camelia.testing.Blobs.update;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Document;
import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.DiskDrop;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KontentSourceTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    Rig rig;

    final TestClock clock = new TestClock(Instant.now());
    Shop shop;
    DiskDrop blobs;

    @BeforeEach
    void open(@TempDir Path folder) {
        blobs = new DiskDrop(folder.resolve("blobs"));
        shop = new Shop(folder, algolia)
                .pipelines("docs: {max-record-bytes: 10000, source: {type: kontent, blobs: blobs}}");
        rig = new Rig(shop, "docs", clock);
    }

    Map<String, ObjectNode> synced() {
        algolia.resetCounts();
        assertThat(rig.sync().error()).isEmpty();
        return algolia.records("docs");
    }

    long order(String section, String id) {
        return rig.store()
                .writeAndGet(tables -> tables.errands()
                        .order(new Clear(section, id).toJson(), clock.instant().plusSeconds(60)));
    }

    @Test
    void anArticleThatShrinksAndGoesLeavesItsNamesakeAlone() {
        blobs.put("1.json", initialize("a_1", pieces(12)));
        blobs.put("10.json", initialize("a_10", pieces(2)));
        blobs.put("a.json", initialize("a", "whose record is a_1"));
        assertThat(synced()).hasSize(15);
        blobs.put("1.json", update("a_1", pieces(3)));
        assertThat(synced()).containsOnlyKeys("a_1", "a_1_1", "a_1_2", "a_1_3", "a_10_1", "a_10_2");
        assertThat(algolia.operations()).isEqualTo(9).isEqualTo(algolia.operations("deleteObject"));
        blobs.put("not_found_a_1.json", delete("a_1"));
        assertThat(synced()).containsOnlyKeys("a_1", "a_10_1", "a_10_2");
        assertThat(algolia.requests("deleteBy")).isZero();
    }

    @Test
    void aContainerThatListsAsEmptyDeletesNothingUntilApproved() throws IOException {
        blobs.put("a.json", initialize("a", pieces(2)));
        synced();
        Files.delete(shop.path("blobs/a.json"));

        assertThat(synced()).hasSize(2);
        assertThat(rig.held()).singleElement().asString().contains("2 records would be deleted");

        rig.approve();
        assertThat(synced()).isEmpty();
    }

    @Test
    void aClearOutlastsAListingThatFindsNothing() throws IOException {
        blobs.put("a.json", initialize("a", "x"));
        blobs.put("spec.json", api("INITIALIZE", "s", "x"));
        synced();
        order("tutorials", "");
        assertThat(synced()).containsOnlyKeys("s##1");

        Path away = Files.move(shop.path("blobs"), shop.path("away"));
        Files.createDirectory(shop.path("blobs"));
        assertThat(synced()).containsOnlyKeys("s##1");
        assertThat(rig.held()).singleElement().asString().contains("1 record would be deleted");
        Files.move(away, shop.path("blobs"), StandardCopyOption.REPLACE_EXISTING);
        assertThat(synced()).containsOnlyKeys("s##1");
        assertThat(rig.held()).isEmpty();

        clock.advance(Duration.ofDays(40));
        assertThat(synced()).containsOnlyKeys("s##1");
        blobs.put("a.json", initialize("a", "x"));
        assertThat(synced()).containsOnlyKeys("s##1", "a_1");
    }

    @Test
    void sendsOnlyTheRecordsThatDifferInAnyFieldBeyondAThousand() {
        blobs.put("a.json", initialize("a", pieces(1500)));
        synced();
        ObjectNode changed = tutorial("UPDATE", "a", pieces(1499));
        ((ObjectNode) changed.at("/itemRecords/1200")).put("isCodeSample", true);
        ((ObjectNode) changed.at("/itemRecords/7")).put("content", " piece  {~8~}");
        blobs.put("a.json", changed.toString());
        assertThat(synced())
                .hasSize(1499)
                .extractingByKey("a_1201")
                .matches(record -> record.path("isCodeSample").asBoolean());
        assertThat(algolia.operations()).isEqualTo(2);
    }

    @Test
    void sanitizesContentAndHeadingOnce() {
        ObjectNode blob = tutorial("UPDATE", "a", "&amp;amp; {@icon-x@}", "é😀".repeat(1500));
        ((ObjectNode) blob.at("/itemRecords/0")).put("heading", "{~H~}").put("order", "1");
        ((ObjectNode) blob.at("/itemRecords/1")).remove("heading");
        blobs.put("a.json", "\ufeff" + blob);
        assertThat(synced().get("a_1"))
                .isEqualTo(((ObjectNode) blob.at("/itemRecords/0"))
                        .put("content", "&amp;")
                        .put("heading", "H"));
        assertThat(algolia.records("docs").get("a_2")).isEqualTo(blob.at("/itemRecords/1"));
    }

    @Test
    void anySourceCanUseTheSanitizer() {
        shop.pipelines("docs: {source: {type: feed, snapshots: blobs}, fields: {body: {type: kontent-text}}}");
        rig.restart();
        blobs.put("a.json", "[{\"objectID\":\"a\",\"body\":\"Open {~Settings~} {@icon-cog@}\"}]");
        assertThat(synced().get("a").path("body").asText()).isEqualTo("Open Settings");
    }

    @Test
    void initRecognisesAFolderOfBlobs() throws IOException {
        blobs.put("a.json", update("a", "x"));
        shop.run("init", shop.path("blobs").toString(), "--force").exits(0);
        assertThat(Files.readString(shop.configFile())).contains("type: kontent");
        assertThat(shop.preview("docs", "docs")).containsOnlyKeys("a_1");
    }

    @Test
    void readsTheOlderGeneration() {
        blobs.put("a.json", initialize("a", pieces(2)).replace("\"operation\":\"INITIALIZE\"", "\"initialize\":true"));
        assertThat(synced()).containsOnlyKeys("a_1", "a_2");
        blobs.put("a.json", update("a", "x").replace("\"operation\":\"UPDATE\"", "\"initialize\":false"));
        assertThat(synced()).containsOnlyKeys("a_1");
        blobs.put("gone.json", "{\"id\":\"not_found_a\",\"codename\":\"a\",\"initialize\":false,\"itemRecords\":[]}");
        assertThat(synced()).isEmpty();
    }

    @Test
    void theLatestBlobOfAnItemCountsWhateverItsNameOrArrival() throws IOException {
        blobs.put("../late.json", update("a", "old"));
        blobs.put("not_found_a.json", delete("a"));
        blobs.put("spec.json", api("INITIALIZE", "b", "same codename"));
        blobs.put("not_found_b.json", delete("b"));
        assertThat(synced()).containsOnlyKeys("b##1");
        Files.move(shop.path("late.json"), shop.path("blobs/a.json"));
        assertThat(synced()).containsOnlyKeys("b##1");
        blobs.put("a.json", update("a", "published again"));
        blobs.put("other-name.json", api("DELETE", "b"));
        assertThat(synced()).containsOnlyKeys("a_1");
    }

    @Test
    void aDeletedTermGoesThoughItsRecordsShareACodename() {
        for (String term : List.of("asset", "asset_type")) {
            blobs.put(
                    term + ".json",
                    update(term, "x").replace("\"codename\":\"" + term + "\"", "\"codename\":\"terminology\""));
        }
        assertThat(synced()).hasSize(2);
        blobs.put("not_found_asset.json", delete("asset"));
        assertThat(synced()).containsOnlyKeys("asset_type_1");
    }

    @Test
    void anUpdateWithoutRecordsRemovesItsItemAndAnApiDeleteWithoutIdNothing() {
        blobs.put("a.json", update("a", "x"));
        blobs.put("b.json", api("UPDATE", "b", "x"));
        synced();
        blobs.put("a.json", tutorial("UPDATE", "a").without("itemRecords").toString());
        blobs.put("none.json", api("DELETE", "b").replace("spec-b", ""));
        assertThat(synced()).containsOnlyKeys("b##1");
    }

    @Test
    void anOversizedRecordIsHeldAlone() {
        blobs.put("a.json", update("a", "small", "word ".repeat(5000)));
        assertThat(synced()).containsOnlyKeys("a_1");
        assertThat(rig.held()).singleElement().asString().contains("a_2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id":"id-a","itemRecords":[{"obj                      | is cut short
            {"id":"id-a","itemRecords":[]} {}                      | is not JSON
            []                                                     | is not a JSON object
            {"id":"id-a","codename":"a"}                           | has none of
            {"id":"id-a","operation":"PREVIEW"}                    | has the operation "PREVIEW"
            {"id":"id-a","operation":"DELETE","section":"blog"}    | deletes in the section "blog"
            {"id":"id-a","operation":"UPDATE","itemRecords":{}}    | not a list
            {"id":"id-a","operation":"UPDATE","itemRecords":[{}]}  | no objectID in record 1
            {"operation":"UPDATE","itemRecords":[{"objectID":"x"}]}| has no id
            """)
    void aMalformedBlobIsHeldByNameAndItsRecordsStay(String blob, String cause) {
        blobs.put("a.json", update("a", "x"));
        synced();
        blobs.put("a.json", blob);
        blobs.put("b.json", update("b", "x"));
        assertThat(synced()).containsOnlyKeys("a_1", "b_1");
        assertThat(rig.held()).singleElement().asString().startsWith("a.json").contains(cause);
        blobs.put("a.json", update("a", "x", "y"));
        assertThat(synced()).containsKey("a_2");
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void aHeldBlobCanBeSkippedOrRemoved() {
        blobs.put("big.json", new byte[Document.MAX_BYTES + 1]);
        blobs.put("notes.txt", "hello");
        synced();
        assertThat(rig.held()).hasSize(2).first().asString().contains("larger than 10,000,000");
        blobs.remove("big.json");
        synced();
        assertThat(rig.requests().skip()).hasSize(1);
        synced();
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void blobsThatVanishTogetherWaitForApprovalButAClearDoesNot() {
        IntStream.range(0, 60).forEach(i -> blobs.put(i + ".json", initialize("t" + i, "x")));
        blobs.put("spec.json", api("INITIALIZE", "s", "x"));
        synced();
        IntStream.range(0, 30).forEach(i -> blobs.remove(i + ".json"));
        assertThat(synced()).hasSize(61);
        rig.approve();
        assertThat(synced()).hasSize(31);

        order("tutorials", "");
        assertThat(synced()).containsOnlyKeys("s##1");
        rig.restart();
        rig.requests().retry();
        assertThat(synced()).containsOnlyKeys("s##1");
        assertThat(shop.preview("docs", "docs")).containsOnlyKeys("s##1");
        blobs.put("40.json", initialize("t40", "x"));
        assertThat(synced()).containsOnlyKeys("s##1", "t40_1");
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void aClearFindsItsSectionInAnyLetterCase() {
        blobs.put("a.json", initialize("a", "x"));
        blobs.put("spec.json", api("INITIALIZE", "s", "x"));
        synced();
        order("Api", "");
        assertThat(synced()).containsOnlyKeys("a_1");
    }

    @Test
    void aClearThatACrashLeftBehindIsNotCarriedOutLater() {
        order("tutorials", "");
        clock.advance(Duration.ofMinutes(5));
        blobs.put("a.json", initialize("a", "x"));
        assertThat(synced()).containsOnlyKeys("a_1");
    }

    @Test
    void aDelayedClearKeepsSearchFullAndThenRemovesWhatWasNotWrittenAgain() {
        shop.pipelines("docs: {source: {type: kontent, blobs: blobs, clear-delay: 10m}}");
        rig.restart();
        blobs.put("a.json", initialize("a", pieces(40)));
        blobs.put("b.json", initialize("b", "x"));
        synced();
        order("tutorials", "");
        assertThat(synced()).hasSize(41);
        blobs.put("a.json", initialize("a", pieces(40)));
        assertThat(synced()).hasSize(41);
        assertThat(algolia.operations()).isZero();
        clock.advance(Duration.ofMinutes(11));
        rig.restart();
        assertThat(synced()).hasSize(40).doesNotContainKey("b_1");

        order("tutorials", "");
        synced();
        clock.advance(Duration.ofMinutes(11));
        assertThat(synced()).as("after the producer died").hasSize(40);
        assertThat(rig.held()).singleElement().asString().contains("40 records would be deleted");
    }
}
