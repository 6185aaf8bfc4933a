package dev.camelia.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import dev.camelia.testing.*;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.AzureDrop;
import dev.camelia.testing.Blobs;
import dev.camelia.testing.Drop;
import dev.camelia.testing.Rig;
import dev.camelia.testing.S3Drop;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ObjectStoreTest {
    @AutoClose
    final Algolia algolia = Algolia.start();

    @TempDir
    Path folder;

    static Stream<Drop.Store> stores() {
        return Stream.of(new AzureDrop(), new S3Drop());
    }

    Rig rig(String source) {
        return new Rig(
                new Shop(folder, algolia).pipelines("p: {source: {" + source + "}}"),
                "p",
                new TestClock(Instant.now()));
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aDownloadThatIsCutShortDeletesNothing(Drop.Store store) {
        store.put("all.csv", "objectID\nA\nB\n");
        try (Rig rig = rig("type: feed, snapshots: " + store.place())) {
            rig.sync();
            store.put("all.csv", "objectID\nA\nlate-row\nB\n");
            store.cutAt(Optional.of("late-row"));
            assertThat(rig.sync().error()).contains("all.csv cannot be downloaded");
            assertThat(algolia.records("p")).containsOnlyKeys("A", "B");
            store.cutAt(Optional.empty());
            assertThat(rig.sync().error()).isEmpty();
            assertThat(algolia.records("p")).containsOnlyKeys("A", "B", "late-row");
        }
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aListingThatIsCutShortDeletesNothingAndABlobThatFailsStopsNoOther(Drop.Store store) {
        store.put("a.json", Blobs.update("a", "x"));
        store.put("b.json", Blobs.update("b", "x"));
        try (Rig rig = rig("type: kontent, blobs: " + store.place())) {
            rig.sync();
            store.cutAt(Optional.of("b.json<"));
            assertThat(rig.sync().error()).contains("cannot be listed");
            assertThat(algolia.records("p")).containsOnlyKeys("a_1", "b_1");
            store.cutAt(Optional.empty());
            store.put("b.json", Blobs.update("b", "x", "unlucky"));
            store.put("c.json", Blobs.update("c", "x"));
            store.cutAt(Optional.of("unlucky"));
            assertThat(rig.sync().error()).contains("b.json cannot be downloaded");
            assertThat(algolia.records("p")).containsOnlyKeys("a_1", "b_1", "c_1");
            store.cutAt(Optional.empty());
            assertThat(rig.sync().error()).isEmpty();
            assertThat(algolia.records("p")).containsKey("b_2");
        }
    }

    @Test
    void aSignatureThatMayOnlyReadIsEnoughUntilItExpires() {
        try (AzureDrop store = new AzureDrop()) {
            store.put("a.json", Blobs.update("a", "x"));
            Shop shop = new Shop(folder, algolia)
                    .pipelines("p: {source: {type: kontent, blobs: %s}}"
                            .formatted(store.place()
                                    .replaceFirst(
                                            "DefaultEndpoints.*AccountKey=[^;]*", "SharedAccessSignature=\\${SAS}")));
            Function<OffsetDateTime, String> until = end -> store.container()
                    .generateSas(new BlobServiceSasSignatureValues(end, BlobContainerSasPermission.parse("rl")));
            shop.env("SAS", until.apply(OffsetDateTime.now(ZoneOffset.UTC).plusHours(1)))
                    .sync();
            shop.env("SAS", until.apply(OffsetDateTime.now(ZoneOffset.UTC).minusHours(1)));
            assertThat(shop.run("sync").exits(1).all())
                    .contains("403", "expired")
                    .doesNotContain("sig=");
            assertThat(algolia.records("p")).containsOnlyKeys("a_1");
        }
    }

    @Test
    void readsEveryPageOfAListing() {
        try (S3Drop store = new S3Drop();
                Rig rig = rig("type: kontent, blobs: " + store.place())) {
            IntStream.range(0, 1000).parallel().forEach(i -> store.put("a" + i + ".json", ""));
            store.put("z.json", Blobs.update("z", "on the second page"));
            assertThat(rig.sync().error()).isEmpty();
            assertThat(algolia.records("p")).containsOnlyKeys("z_1");
        }
    }
}
