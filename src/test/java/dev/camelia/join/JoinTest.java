package dev.camelia.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Service;
import dev.camelia.cli.Installation;
import dev.camelia.model.Build;
import dev.camelia.model.FileFormat;
import dev.camelia.model.ForwardingSource;
import dev.camelia.model.Mirror;
import dev.camelia.model.Report;
import dev.camelia.model.Source;
import dev.camelia.state.Database;
import dev.camelia.state.Facts;
import dev.camelia.sync.Pipeline;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.Sqlite;
import dev.camelia.testing.TestClock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinTest {
    private static final String FEED = "shop:\n  source: {type: feed, snapshots: full, deltas: changes, id: sku}\n";
    private static final String SALES = "  join: {sales: {file: sales, key: sku}}\n";

    @AutoClose
    final Algolia algolia = Algolia.start();

    private final TestClock clock = new TestClock(Instant.now());
    private Shop shop;

    private Rig rig;

    @AfterEach
    void close() {
        if (rig != null) {
            rig.close();
        }
    }

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        shop = new Shop(folder, algolia);
        Files.createDirectory(folder.resolve("changes"));
        Files.createDirectory(folder.resolve("sales"));
        shop.write("full/feed.csv", "sku,brand,price\nA,acme,10\nB,acme,20\nC,zed,30\n");
    }

    private void start(String yaml) {
        shop.pipelines(yaml);
        if (rig == null) {
            rig = new Rig(shop, "shop", clock);
        } else {
            rig.restart();
        }
    }

    private String live(String id, String pointer) {
        JsonNode value = algolia.records("shop").get(id).at(pointer);
        return value.isMissingNode() ? "none" : value.toString().replace('"', '\'');
    }

    private List<Long> builtAndSent() {
        Report report = rig.sync();
        assertThat(report.error()).isEmpty();
        return List.of(report.get(Report.Figure.BUILT), report.get(Report.Figure.SENT));
    }

    @Test
    void aChangedRowRebuildsOnlyItsRecord() {
        shop.write("sales/s.csv", "SKU;sold;price\nA;5;\nB;7;18\nZ;1;\n");
        start(FEED + SALES + "  fields: {sold: {type: number, default: 0}}");
        assertThat(builtAndSent()).containsExactly(3L, 3L);
        assertThat(List.of(live("A", "/sold"), live("C", "/sold"), live("A", "/price"), live("B", "/price")))
                .containsExactly("5", "0", "'10'", "'18'");

        rig.restart();
        shop.write("sales/s.csv", "sku,sold,price\nC,2,\nA,5,\nZ,9,\n");
        assertThat(builtAndSent()).containsExactly(2L, 2L);
        assertThat(List.of(live("B", "/sold"), live("B", "/price"), live("C", "/sold")))
                .containsExactly("0", "'20'", "2");
    }

    @Test
    void recordsThatShareAKeyFollowItEvenWhenFilteredOut() {
        shop.write(
                "sales/b.json", "[{\"name\":\"acme\",\"listed\":false,\"note\":1},{\"name\":\"zed\",\"listed\":true}]");
        start(FEED + "  join: {brands: {file: sales, key: name, match: brand, take: listed}}\n  filter: .listed");
        rig.sync();
        assertThat(algolia.records("shop")).containsOnlyKeys("C");

        shop.write(
                "sales/b.json",
                "[{\"name\":\"acme\",\"listed\":true,\"note\":1},{\"name\":\"zed\",\"listed\":true,\"note\":2}]");
        assertThat(builtAndSent()).containsExactly(2L, 2L);
        assertThat(live("A", "/note")).isEqualTo("none");
    }

    @Test
    void aKeyThatARecordNoLongerReadsIsForgotten() {
        String brands = "  join: {brands: {file: sales, key: name, match: brand}}";
        shop.write("sales/b.csv", "name,rank\nacme,1\nzed,1\n");
        start(FEED + brands);
        rig.sync();
        shop.write("changes/1.json", "[{\"sku\":\"A\",\"brand\":\"zed\"},{\"sku\":\"B\",\"_deleted\":true}]");
        rig.sync();

        shop.write("sales/b.csv", "name,rank\nacme,2\nzed,1\n");
        assertThat(builtAndSent()).containsExactly(0L, 0L);
        shop.write("sales/b.csv", "name,rank\nacme,2\nzed,3\n");
        assertThat(builtAndSent()).containsExactly(2L, 2L);

        start(FEED);
        rig.sync();
        assertThat(rig.store()
                        .read(tables -> tables.readers().compare(List.of("A", "B", "C"), List.of()))
                        .dropped())
                .isEmpty();
    }

    @Test
    void joinsListsOfRowsIntoTheItemsOfAList() {
        shop.write("full/feed.csv", "sku,ean\nA,1\nA,2\n");
        shop.write("sales/p.csv", "ean,promo\n1,x\n1,y\n");
        start(FEED.replace("id: sku", "id: sku, group: variants")
                + "  join: {p: {file: sales, key: ean, match: variants.ean, list: promos}}");
        rig.sync();

        assertThat(live("A", "/variants/0/promos")).isEqualTo("[{'promo':'x'},{'promo':'y'}]");
        assertThat(live("A", "/variants/1/promos")).isEqualTo("[]");
    }

    @Test
    void nothingIsSentBeforeTheFirstSoundSideFile() {
        start(FEED + SALES);
        assertThat(rig.sync().error()).contains("nothing is sent until there is a sound side file");
        shop.write("sales/s.json", "[{\"sku\":\"A\"");
        assertThat(rig.sync().error()).contains("s.json");
        assertThat(algolia.operations()).isZero();

        shop.write("sales/s.json", "[{\"sku\":\"A\",\"sold\":1}]");
        assertThat(builtAndSent()).containsExactly(3L, 3L);
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void aBadSideFileKeepsWhatIsLiveAndOtherChangesGoOn() {
        shop.write("sales/s.csv", "sku,sold\nA,5\nB,7\n");
        start(FEED + SALES);
        rig.sync();

        shop.write("sales/s.csv", "sku,sold\nA,1\nA,2\nB,8\n");
        rig.sync();
        assertThat(rig.held()).singleElement().asString().contains("2 rows for \"A\" that differ, on lines 2, 3");
        assertThat(List.of(live("A", "/sold"), live("B", "/sold"))).containsExactly("'5'", "'8'");

        shop.write("sales/s.csv", "sku,sold\n");
        shop.write("changes/1.csv", "sku,brand,price\nB,acme,19\n");
        rig.sync();
        assertThat(List.of(live("B", "/sold"), live("B", "/price"))).containsExactly("'8'", "'19'");

        rig.approve();
        rig.sync();
        assertThat(List.of(live("A", "/sold"), live("B", "/sold"))).containsExactly("none", "none");
        assertThat(rig.held()).isEmpty();
    }

    @Test
    void addingChangingOrRemovingAJoinReadsNoExportAgain() {
        shop.write("changes/1.csv", "sku,brand,price\nB,acme,19\n");
        shop.write("sales/s.csv", "sku,sold,rank\nA,5,1\n");
        start(FEED);
        rig.sync();

        start(FEED + SALES.replace("key: sku", "key: sku, take: sold"));
        assertThat(rig.sync().inputs()).containsExactly("s.csv");
        start(FEED + SALES);
        assertThat(rig.sync().inputs()).containsExactly("s.csv");
        assertThat(live("A", "/rank")).isEqualTo("'1'");
        start(FEED);
        assertThat(builtAndSent()).containsExactly(3L, 1L);
        assertThat(live("A", "/rank")).isEqualTo("none");
    }

    @Test
    void aRowThatArrivesDuringARecordsFirstBuildIsNotMissed() {
        shop.write("sales/s.json", "[{\"sku\":\"A\",\"sold\":1}]");
        shop.pipelines(FEED + SALES + "  settle: 10ms");
        Installation usual = shop.installation();
        AtomicBoolean first = new AtomicBoolean(true);
        Installation slow = new Installation(
                usual.sourceTypes(),
                (config, name, settings, time) -> {
                    Pipeline pipeline = usual.assembler().pipeline(config, name, settings, time);
                    return new Pipeline(
                            name,
                            new ForwardingSource(pipeline.source()) {
                                @Override
                                public void build(
                                        List<String> units,
                                        Mirror mirror,
                                        Instant now,
                                        BiConsumer<String, Build> built) {
                                    if (first.getAndSet(false)) {
                                        shop.write("sales/s.json", "[{\"sku\":\"A\",\"sold\":22}]");
                                        awaitInputAfter(mirror.generation());
                                    }
                                    inner.build(units, mirror, now, built);
                                }
                            },
                            pipeline.shaper(),
                            settings,
                            pipeline.guard(),
                            pipeline.maxRecordBytes(),
                            pipeline.schedule(),
                            pipeline.settle(),
                            pipeline.indexing(),
                            pipeline.sharing(),
                            pipeline.storefront(),
                            pipeline.mapping(),
                            pipeline.definition());
                },
                usual.folders(),
                usual.environment(),
                usual.clock());

        try (Service service = Service.start(slow, slow.read(shop.configFile()))) {
            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .until(() -> live("A", "/sold").equals("22"));
        }
    }

    private void awaitInputAfter(long generation) {
        try (Database state = Database.open(shop.path("state"))) {
            await().until(() -> state.pipeline("shop")
                    .read(tables -> tables.mirror().generation() > generation
                            && !tables.facts().has(Facts.MARKS_OWED)));
        }
    }

    @Test
    void joinsOntoADatabaseAndStillGuardsAnEmptyQuery() {
        try (Sqlite erp = Sqlite.fresh()) {
            erp.execute("CREATE TABLE parts (id INTEGER PRIMARY KEY)", "INSERT INTO parts VALUES (1), (2)");
            shop.write("sales/s.csv", "sku,sold\n1,5\nx,1\n");
            start("shop:\n  source: {type: sql, url: '%s', query: SELECT * FROM parts}\n".formatted(erp.url()) + SALES);
            assertThat(builtAndSent()).containsExactly(2L, 2L);
            shop.write("sales/s.csv", "sku,sold\n1,6\nx,2\n");
            assertThat(builtAndSent()).endsWith(1L);
            assertThat(live("1", "/sold")).isEqualTo("'6'");

            erp.execute("DELETE FROM parts");
            rig.sync();
            assertThat(algolia.records("shop")).hasSize(2);
            assertThat(rig.held()).isNotEmpty();
        }
    }

    @Test
    void aMisspeltKindSendsNoRecordsWithoutTheirFields() {
        shop.write("sales/s.csv", "sku,sold\nA,5\n");
        shop.pipelines(FEED + "  settle: 10ms\n  join: {sales: {file: sales, key: sku, kinds: product}}");

        assertThat(shop.run("sync").all()).contains("is for the kind \"product\", but the source fills only");
        assertThat(algolia.operations()).isZero();
    }

    @Test
    void checkAndExplainSayWhatMatches() {
        shop.write("sales/s.csv", "sku,sold\nA,5\n");
        shop.pipelines(
                FEED + "  settle: 10ms\n  join: {sales: {file: sales, key: sku}, odd: {file: sales, key: sold}}");
        shop.sync();

        assertThat(shop.run("explain", "shop", "A").out())
                .contains("sales has a row for \"A\", last changed by s.csv", "odd has no row for \"A\"");
        assertThat(shop.run("check").out())
                .contains("odd has a row for none of the first 3 records")
                .doesNotContain("sales has a row for none");
    }

    @Test
    void randomChangesOnBothSidesEndEqualToAPlainJoin() {
        Random random = new Random(5);
        Map<String, Integer> brands = new TreeMap<>();
        Map<Integer, Integer> ranks = new TreeMap<>(Map.of(99, 0));
        for (int round = 0; round < 25; round++) {
            for (int edit = 0; edit < 3; edit++) {
                brands.put("P" + random.nextInt(12), random.nextInt(5));
                ranks.compute(random.nextInt(5), (brand, old) -> random.nextInt(3) == 0 ? null : random.nextInt(9));
            }
            shop.write("full/feed.csv", csv("sku,brand", brands));
            shop.write("sales/s.csv", csv("brand,rank", ranks));
            if (round % 5 == 0) {
                start(FEED + "  join: {b: {file: sales, key: brand, match: brand}}");
            }
            rig.sync();

            Map<String, ObjectNode> records = algolia.records("shop");
            assertThat(records.keySet()).isEqualTo(brands.keySet());
            brands.forEach((sku, brand) ->
                    assertThat(records.get(sku).path("rank").asInt(-1)).isEqualTo(ranks.getOrDefault(brand, -1)));
        }
    }

    private static String csv(String header, Map<?, ?> rows) {
        return rows.entrySet().stream()
                .map(row -> row.getKey() + "," + row.getValue() + "\n")
                .collect(Collectors.joining("", header + "\n", ""));
    }

    @Test
    void wrappersPassOnEveryMethodOfWhatTheyWrap() {
        Map.of(Source.class, ForwardingSource.class, FileFormat.class, JoinedFormat.class)
                .forEach((contract, wrapper) -> assertThat(contract.getMethods())
                        .allSatisfy(method -> assertThat(wrapper.getMethod(method.getName(), method.getParameterTypes())
                                        .getDeclaringClass())
                                .as(method.getName())
                                .isEqualTo(wrapper)));
    }
}
