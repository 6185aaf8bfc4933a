package dev.camelia.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Json;
import dev.camelia.model.Mirror;
import dev.camelia.testing.Catalog;
import dev.camelia.testing.FeedRig;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Rig;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A large input's bodies stay in a file beside the database. */
class BodyFilesTest extends FeedRig {
    private static final int PRODUCTS = 2000;

    @BeforeEach
    void loadALargeExport() {
        useState("state");
        IntStream.range(0, PRODUCTS).forEach(number -> catalog.products().put("P-" + number, large(number, 10)));
        catalog.export();
    }

    private void useState(String state) {
        shop.configure("state: \"" + state + "\"", Catalog.PIPELINE);
        rig.restart();
    }

    private static ObjectNode large(int number, int price) {
        return Catalog.product("P-" + number, price).put("text", ("wört" + number + " ").repeat(1000));
    }

    private void reprice(int from, int to, int price) {
        IntStream.range(from, to).forEach(number -> catalog.products().put("P-" + number, large(number, price)));
        catalog.export();
        assertThat(rig.sync().error()).isEmpty();
    }

    private List<File> files() {
        return Stream.ofNullable(shop.path("state/bodies").toFile().listFiles())
                .flatMap(Stream::of)
                .toList();
    }

    /** A reindex reads every body, whatever the ledger says. */
    private void assertTheMirrorIsWhole() {
        algolia.call("POST", "/1/indexes/shop/clear", "");
        assertThat(rig.finish(rig.requests().reindex(Json.object())).error()).isEmpty();
        assertEqualToTheSource();
    }

    @Test
    void anExportThatChangesLittleLeavesNoFileOfItsOwn() {
        rig.sync();
        List<File> first = files();
        assertThat(first).hasSize(1);
        assertThat(shop.path("state/state.db").toFile().length())
                .isLessThan(first.get(0).length() / 4);
        rig.restart();
        reprice(0, 20, 11);
        assertThat(files()).isEqualTo(first);
        assertThat(shop.preview("shop", "shop")).isEqualTo(catalog.products());
        assertEqualToTheSource();
    }

    @Test
    void anExportThatChangesEverythingReplacesTheFile() {
        rig.sync();
        List<File> first = files();
        reprice(0, PRODUCTS, 11);
        assertThat(files()).hasSize(1).doesNotContainAnyElementsOf(first);
        assertEqualToTheSource();
    }

    @Test
    void aFileThatIsMostlyWasteIsEmptiedBitByBit() {
        rig.sync();
        reprice(0, 950, 11);
        reprice(950, 1050, 11);
        assertThat(files()).hasSize(1);
        rig.restart();
        for (int price = 12; price < 15; price++) {
            catalog.change("P-1", price);
            rig.sync();
        }
        assertThat(files()).isEmpty();
        assertTheMirrorIsWhole();
    }

    @Test
    void aReaderOnAnOlderSnapshotKeepsItsFile() {
        rig.sync();
        ObjectNode before = catalog.products().get("P-999");
        try (Database other = Database.open(shop.path("state"))) {
            other.pipeline("shop").inspect(tables -> {
                Mirror mirror = tables.mirror();
                reprice(0, PRODUCTS, 11);
                assertThat(files()).hasSize(2);
                assertThat(Json.parse(mirror.get("record", "P-999").get(0).body()))
                        .isEqualTo(before);
            });
        }
        rig.sync();
        assertThat(files()).hasSize(1);
    }

    @Test
    void aFileThatAPowerCutEmptiedIsTakenBackUnread() throws IOException {
        rig.sync();
        // As if the last commit had not happened.
        rig.store().write(tables -> {
            tables.facts().set(Facts.STAGED_AFTER, 0);
            tables.facts().set(Facts.GENERATION, 0);
        });
        try (Backend backend = new SqliteBackend(shop.path("state"), true)) {
            backend.write(Backend.NO_PIPELINE, sql -> sql.update("DELETE FROM input"));
        }
        rig.restart();
        File emptied = files().get(0);
        Files.write(emptied.toPath(), new byte[0]);
        assertThat(rig.sync().error()).isEmpty();
        assertThat(files()).hasSize(1).doesNotContain(emptied);
        assertTheMirrorIsWhole();
    }

    @Test
    void aLostOrDamagedFileIsNamedAndNothingIsSentFromIt() throws IOException {
        rig.sync();
        rig.restart();
        Path file = files().get(0).toPath();
        Path kept = Files.move(file, shop.path("kept"));
        String[] preview = {"preview", "shop", "--out", shop.path("out").toString()};
        assertThat(shop.run(preview).exits(1).err()).contains(file.toString());
        assertThat(shop.run("explain", "shop", "P-999").all()).contains(file + " is missing", "backup");

        Files.writeString(file, Files.readString(kept, ISO_8859_1).replace("\"price\":10", "\"price\":19"), ISO_8859_1);
        long run = rig.reindex();
        steps(20);
        assertThat(rig.held().toString()).contains(file + " is damaged");
        assertThat(live()).isEqualTo(catalog.products());

        Files.move(kept, file, StandardCopyOption.REPLACE_EXISTING);
        rig.finish(run);
        assertTheMirrorIsWhole();
    }

    @Test
    void aDamagedFileFailsABackupAndIsMendedByWhatReplacesItsEntries() throws IOException {
        rig.sync();
        rig.restart();
        Path file = files().get(0).toPath();
        Files.writeString(
                file, Files.readString(file, ISO_8859_1).replace("Product P-999", "Produkt P-999"), ISO_8859_1);
        String[] backup = {"state", "backup", shop.path("backup").toString()};
        assertThat(shop.run(backup).exits(1).err()).contains(file + " is damaged");
        assertThat(Database.existsIn(shop.path("backup").toString())).isFalse();

        catalog.change("P-999", 12);
        assertThat(rig.sync().error()).isEmpty();
        assertEqualToTheSource();
        shop.run(backup).exits(0);
    }

    @Test
    void aBackupStandsAlone() {
        rig.sync();
        shop.run("state", "backup", shop.path("backup").toString()).exits(0);
        useState("backup");
        assertThat(files()).allMatch(File::delete).hasSize(1);
        assertTheMirrorIsWhole();
    }

    @Test
    void anImportTakesTheBodiesAlong() throws Exception {
        rig.sync();
        assertThat(files()).hasSize(1);
        try (Postgres postgres = Postgres.fresh()) {
            try (Database shared = Database.open(postgres.ownerUrl());
                    Database old = Database.open(shop.path("state"))) {
                shared.importFrom(old);
            }
            useState(postgres.ownerUrl());
            assertTheMirrorIsWhole();
            useState("state");
        }
    }

    @Test
    void aRemovedPipelineTakesItsFilesWithIt() {
        rig.sync();
        assertThat(files()).hasSize(1);
        shop.configure("state: state", Catalog.PIPELINE.replace("shop:", "other:"));
        rig.close();
        shop.run("pipeline", "remove", "shop", "--yes").exits(0);
        assertThat(files()).isEmpty();
        rig = new Rig(shop, "other", clock);
    }
}
