package dev.camelia.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.AzureDrop;
import dev.camelia.testing.Blobs;
import dev.camelia.testing.DiskDrop;
import dev.camelia.testing.Drop;
import dev.camelia.testing.RealData;
import dev.camelia.testing.Rig;
import dev.camelia.testing.S3Drop;
import dev.camelia.testing.SftpDrop;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import dev.camelia.testing.WebDavDrop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for every kind of folder. */
@ParameterizedClass
@EnumSource(LocationContractTest.Kind.class)
class LocationContractTest {
    enum Kind {
        LOCAL,
        AZURE,
        S3,
        SFTP,
        WEBDAV
    }

    @Parameter
    Kind kind;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    Drop drop;

    Shop shop;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        Path served = folder.resolve("served/in");
        drop = switch (kind) {
            case LOCAL -> new DiskDrop(served);
            case AZURE -> new AzureDrop();
            case S3 -> new S3Drop();
            case SFTP -> new SftpDrop(served);
            case WEBDAV -> new WebDavDrop(served);
        };
        shop = new Shop(folder, algolia);
    }

    Rig rig(String source) {
        return new Rig(shop.pipelines("p: {source: {" + source + "}}"), "p", new TestClock(Instant.now()));
    }

    @Test
    void takesDeltasInOrderAndDownloadsEachOnce() {
        drop.put("d 2+%[a].csv", "objectID,price\nA,2\n");
        drop.put("d 1+%[a].csv", "objectID,price\nA,1\nB,ünï\n");
        drop.put("d 3.csv.part", "objectID,price\nA,half");
        try (Rig rig = rig("type: feed, deltas: " + drop.place())) {
            assertThat(rig.sync().error()).isEmpty();
            assertThat(algolia.records("p").values())
                    .map(record -> record.path("price").asText())
                    .containsExactly("2", "ünï");
            int downloads = drop.downloads();
            assertThat(downloads).isEqualTo(kind == Kind.LOCAL ? 0 : 2);
            rig.restart();
            assertThat(rig.sync().inputs()).isEmpty();
            assertThat(drop.downloads()).isEqualTo(downloads);
        }
    }

    @Test
    void followsDocumentsAndDeletesNothingWhenTheFolderVanishes() {
        drop.put("a.json", Blobs.initialize("a", "one", "two"));
        drop.put("b.json", Blobs.initialize("b", "one"));
        drop.put("c.json", Blobs.initialize("c", "one"));
        try (Rig rig = rig("type: kontent, blobs: " + drop.place())) {
            rig.sync();
            drop.put("a.json", Blobs.update("a", "one"));
            drop.remove("b.json");
            assertThat(rig.sync().error()).isEmpty();
            assertThat(algolia.records("p")).containsOnlyKeys("a_1", "c_1");
            assertThat(drop.downloads()).isEqualTo(kind == Kind.LOCAL ? 0 : 4);

            drop.vanish();
            assertThat(rig.sync().error()).contains("does not exist");
            assertThat(algolia.records("p")).containsOnlyKeys("a_1", "c_1");
        }
    }

    @Test
    void reportsBadCredentialsWithoutShowingThemAndMends() {
        drop.put("a.json", Blobs.initialize("a", "one"));
        String right = "p: {settle: 0s, source: {type: kontent, blobs: " + drop.place() + "}}";
        String wrongKey = Base64.getEncoder().encodeToString(Drop.WRONG_PASSWORD.getBytes(UTF_8));
        shop.pipelines(right).sync();

        shop.pipelines(right.replace(Drop.PASSWORD, Drop.WRONG_PASSWORD)
                .replace(AzureDrop.KEY, wrongKey)
                .replace("served/in", "served/out"));
        String told = shop.run("sync").exits(1).all() + shop.run("status").all();
        assertThat(told)
                .contains(kind == Kind.LOCAL ? "does not exist" : "credentials")
                .doesNotContain("s3cr3t", wrongKey);
        assertThat(algolia.records("p")).containsOnlyKeys("a_1");

        shop.pipelines(right).sync();
        shop.run("status").exits(0);
    }

    @Test
    void givesTheRealFeedsTheRecordsThatAFolderGives() throws IOException {
        Map<String, String> feeds = Map.of(
                "shopify-bicycles.csv.gz", "id: Handle, group: variants",
                "google-merchant-cosmetics.xml.gz", "id: 'g:id', record: item",
                "ted-talks.json.gz", "id: objectID");
        StringBuilder pipelines = new StringBuilder();
        for (Map.Entry<String, String> feed : feeds.entrySet()) {
            Path file = RealData.path("feeds/" + feed.getKey());
            drop.put(feed.getKey(), Files.readAllBytes(file));
            pipelines.append(
                    """
                    far-%1$s: {settle: 0s, source: {type: feed, include: '%2$s', %3$s, snapshots: %4$s}}
                    near-%1$s: {source: {type: feed, %3$s, snapshots: '%5$s'}}
                    """.formatted(feed.getKey().substring(0, 3), feed.getKey(), feed.getValue(), drop.place(), file));
        }
        shop.pipelines(pipelines.toString()).sync();
        for (String feed : List.of("sho", "goo", "ted")) {
            assertThat(algolia.digest("far-" + feed)).isEqualTo(algolia.digest("near-" + feed));
            assertThat(algolia.records("far-" + feed)).isNotEmpty();
        }
    }
}
