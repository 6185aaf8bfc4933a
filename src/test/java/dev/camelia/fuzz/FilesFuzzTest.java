package dev.camelia.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.testing.Blobs;
import dev.camelia.testing.Fuzz;
import dev.camelia.testing.Fuzzed;
import dev.camelia.testing.FuzzedShop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Provide;

/** Damaged files on their whole way to the index. */
class FilesFuzzTest extends FuzzedShop {
    private static final String TABLE = "sku,name\nA,Tea\nB,Pot\n";

    @Provide
    Arbitrary<RowsFuzzTest.File> feeds() {
        return RowsFuzzTest.damagedFiles();
    }

    @Fuzzed
    void aFeedIsIndexedOrHeldClearly(@ForAll("feeds") RowsFuzzTest.File file) throws IOException {
        shop.pipelines("shop: {source: {type: feed, snapshots: full, id: sku}}");
        heldAfter("full/" + file.path(), Fuzz.bytes(file.content()))
                .forEach(problem -> Fuzz.assertClear(problem, "a.", "record"));
    }

    @Provide
    Arbitrary<RowsFuzzTest.File> archives() throws IOException {
        ByteArrayOutputStream zip = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(zip)) {
            ZipEntry entry = new ZipEntry("export/a.csv");
            entry.setTime(0);
            out.putNextEntry(entry);
            out.write(TABLE.getBytes(UTF_8));
        }
        ByteArrayOutputStream gzip = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(gzip)) {
            out.write(TABLE.getBytes(UTF_8));
        }
        return Arbitraries.oneOf(
                Fuzz.damaged(Fuzz.text(zip.toByteArray())).map(bytes -> new RowsFuzzTest.File("a.zip", bytes)),
                Fuzz.damaged(Fuzz.text(gzip.toByteArray())).map(bytes -> new RowsFuzzTest.File("a.csv.gz", bytes)));
    }

    @Fuzzed
    void aDamagedArchiveChangesNoRecord(@ForAll("archives") RowsFuzzTest.File file) throws IOException {
        if (Files.notExists(shop.configFile())) {
            shop.pipelines("shop: {source: {type: feed, snapshots: full, id: sku}}");
            assertThat(heldAfter("full/first.csv", TABLE.getBytes(UTF_8))).isEmpty();
            algolia.resetCounts();
        }
        heldAfter("full/" + file.path(), Fuzz.bytes(file.content()))
                .forEach(problem -> Fuzz.assertClear(problem, "a.zip", "a.csv.gz"));
        assertThat(algolia.operations()).isZero();
    }

    @Provide
    Arbitrary<String> blobs() {
        return Fuzz.damaged(Blobs.update("a", "Open {~it~} <b>now</b>", "two"), "DELETE", "INITIALIZE", "API", "{~");
    }

    @Fuzzed
    void aBlobIsIndexedOrHeldClearly(@ForAll("blobs") String blob) throws IOException {
        shop.pipelines("shop: {source: {type: kontent, blobs: blobs}}");
        heldAfter("blobs/a.json", Fuzz.bytes(blob)).forEach(problem -> Fuzz.assertClear(problem, "a.json", "record"));
    }
}
