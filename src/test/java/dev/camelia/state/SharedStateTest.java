package dev.camelia.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Lane;
import dev.camelia.sync.Batch;
import dev.camelia.sync.Chunk;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Rig;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharedStateTest {
    private static final String FEED = "bikes: {settle: 1ms, source: {type: feed, snapshots: bikes.json}}";

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    final Postgres postgres = Postgres.fresh();

    private Shop shop;

    @BeforeEach
    void writeFeed() {
        shop = new Shop(folder, algolia).configure("state: \"" + postgres.ownerUrl() + "\"", FEED);
        price(1);
    }

    private void price(int price) {
        shop.write(
                "bikes.json", "[{\"objectID\": \"a\", \"price\": " + price + "}, {\"objectID\": \"é\", \"price\": 0}]");
    }

    private int livePrice() {
        return algolia.records("bikes").get("a").path("price").asInt();
    }

    @Test
    void anImportedStateSendsNothingAgainAndGoesOn() {
        shop.configure("state: old", FEED).sync();
        shop.configure("state: \"" + postgres.ownerUrl() + "\"", FEED).run("status");
        assertThat(shop.run("state", "import", shop.path("old").toString())
                        .exits(0)
                        .out())
                .contains("1 pipeline");
        algolia.resetCounts();
        assertThat(shop.sync().out()).contains("read 0");
        assertThat(algolia.operations()).isZero();
        price(2);
        shop.sync();
        assertThat(livePrice()).isEqualTo(2);
        assertThat(algolia.operations()).isEqualTo(1);
        assertThat(shop.run("state", "import", shop.path("old").toString())
                        .exits(1)
                        .err())
                .contains("has been used");
    }

    @Test
    void aStateThatIsInUseIsNotImported() {
        shop.configure("state: old", FEED);
        try (Rig running = new Rig(shop, "bikes", new TestClock(Instant.now().plusSeconds(600)))) {
            running.sync();
            shop.configure("state: \"" + postgres.ownerUrl() + "\"", FEED);
            assertThat(shop.run("state", "import", shop.path("old").toString())
                            .exits(1)
                            .err())
                    .contains("is running bikes");
        }
    }

    @Test
    void aDryRunWorksOnACopy() {
        shop.sync();
        price(2);
        assertThat(shop.run("sync", "--dry-run").exits(0).out())
                .contains("price")
                .doesNotContain("é");
        assertThat(livePrice()).isEqualTo(1);
        shop.sync();
        assertThat(livePrice()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void stateFromANewerReleaseIsRefused(boolean shared) {
        String state = shared ? postgres.ownerUrl() : folder.toString();
        Database.open(state).close();
        try (Backend backend = shared ? new PostgresBackend(state) : new SqliteBackend(folder, true)) {
            backend.write(
                    Backend.NO_PIPELINE,
                    sql -> sql.update("UPDATE flyway_schema_history SET version = '99' WHERE version = '1'"));
        }
        assertThatThrownBy(() -> Database.open(state))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("format 99", "newer release");
    }

    @Test
    void nodesThatStartTogetherCreateTheSchemaOnce() {
        List<CompletableFuture<List<String>>> nodes = IntStream.range(0, 3)
                .mapToObj(node -> CompletableFuture.supplyAsync(
                        () -> {
                            try (Database database = Database.open(postgres.ownerUrl())) {
                                database.pipeline("bikes");
                                return database.pipelineNames();
                            }
                        },
                        work -> new Thread(work).start()))
                .toList();
        assertThat(nodes).map(CompletableFuture::join).containsOnly(List.of("bikes"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "//127.0.0.1:%d/postgres?user=reader&password=s3cret",
                "//reader:s3cret@127.0.0.1:%d/postgres",
                "//127.0.0.1:%d?password=s3cret"
            })
    void aUrlThatDoesNotWorkShowsNoPassword(String rest) {
        Shop.Outcome outcome = shop.configure(
                        "state: \"jdbc:postgresql:" + rest.formatted(postgres.port()) + "\"", FEED)
                .run("sync");
        assertThat(outcome.exit()).isNotZero();
        assertThat(outcome.all()).contains("state").doesNotContain("s3cret");
    }

    @Test
    void aWriterThatFrozeBlocksNoOtherPipelineAndIsEnded() throws InterruptedException {
        try (Database one = Database.open(postgres.ownerUrl());
                Database other = Database.open(postgres.ownerUrl())) {
            PipelineStore frozen = one.pipeline("bikes");
            CountDownLatch inside = new CountDownLatch(1);
            CompletableFuture<Boolean> woken = new CompletableFuture<>();
            CompletableFuture<Void> write = CompletableFuture.runAsync(() -> frozen.write(tables -> {
                tables.facts().set("by", "frozen");
                tables.queue().mark(List.of("a"), Lane.CHANGES, Instant.EPOCH, 0);
                inside.countDown();
                woken.join();
            }));
            inside.await();
            other.pipeline("parts").write(tables -> tables.queue().mark(List.of("a"), Lane.CHANGES, Instant.EPOCH, 0));
            other.pipeline("bikes").write(tables -> tables.facts().set("by", "other"));
            woken.complete(true);
            assertThatThrownBy(write::join).hasCauseInstanceOf(Failure.class);
            assertThat(frozen.<Optional<String>>read(tables -> tables.facts().get("by")))
                    .contains("other");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNodeThatWakesLeavesNoStaleRecord(boolean afterAReindex) {
        TestClock clock = new TestClock(Instant.now());
        try (Rig frozen = new Rig(shop, "bikes", clock)) {
            frozen.sync();
            price(2);
            frozen.poll();
            Chunk chunk = frozen.build(Lane.CHANGES).orElseThrow();
            Batch batch = frozen.engine().sender().depart(chunk).get(0);
            price(3);
            clock.advance(Duration.ofMinutes(1));
            frozen.store().write(tables -> tables.lease().take("elsewhere", Instant.EPOCH));
            try (Rig successor = new Rig(shop, "bikes", clock)) {
                successor.sync();
                clock.advance(Duration.ofMinutes(1));
                successor.sync();
                if (afterAReindex) {
                    assertThat(successor
                                    .finish(successor.requests().reindex(Json.object()))
                                    .error())
                            .isEmpty();
                }
                assertThat(successor
                                .store()
                                .<List<Long>>read(tables -> tables.flights().doubted()))
                        .isEmpty();

                assertThatThrownBy(() -> frozen.engine().sender().dispatch(batch))
                        .hasMessageContaining("taken over");
                assertThat(livePrice()).isEqualTo(3);
                // As if it had frozen just after that check.
                algolia.save("bikes", "{\"objectID\": \"a\", \"price\": 2}");
                frozen.engine().sender().abandon(chunk, new Failure("woke up", "Stop."));
                successor.sync();
                assertThat(livePrice()).isEqualTo(3);
            }
        }
    }
}
