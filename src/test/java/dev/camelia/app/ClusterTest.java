package dev.camelia.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.state.Database;
import dev.camelia.state.Facts;
import dev.camelia.state.Runs;
import dev.camelia.sync.Lease;
import dev.camelia.sync.Requests;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Fault;
import dev.camelia.testing.Node;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Shop;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Three real processes on one PostgreSQL. */
class ClusterTest {
    private static final int PIPELINES = 12;
    private static final int ROWS = 200;

    @TempDir
    Path folder;

    @AutoClose
    final Algolia algolia = Algolia.start();

    @AutoClose
    final Postgres database = Postgres.fresh();

    @AutoClose
    final Database state = Database.open(database.ownerUrl());

    private final List<Node> nodes = new ArrayList<>();

    @AfterEach
    void stopNodes() {
        nodes.forEach(Node::close);
    }

    @Test
    void workResumesWithin30SecondsWhenOneNodeIsKilledInAReindexAndAnotherFrozen() {
        database.execute("CREATE TABLE parts AS SELECT id, 1 AS price FROM generate_series(1, " + ROWS + ") id");
        Shop shop = new Shop(folder, algolia)
                .configure(
                        "state: \"" + database.ownerUrl() + "\"",
                        names().map(name -> """
                        %s:
                          source: {type: sql, url: "%s", query: SELECT * FROM parts, updated-at: price, connections: 1}
                        """.formatted(name, database.ownerUrl()))
                                .collect(Collectors.joining()));
        Stream.of("a", "b", "c").forEach(name -> nodes.add(new Node(shop, name)));
        nodes.forEach(Node::awaitRunning);
        awaitShares(4L, 4L, 4L);
        awaitPrice(1);

        // The first is caught with temporary indices that it cannot move, the second with requests under way.
        algolia.inject(Fault.refuse(503).containing("\"move\"").on("/operation"));
        Map<String, Long> reindexes = runBy(nodes.get(0))
                .collect(Collectors.toMap(
                        name -> name,
                        name -> new Requests(state.pipeline(name), Clock.systemUTC()).reindex(Json.object())));
        eventually(() -> assertThat(reindexes.keySet())
                .allMatch(name -> !algolia.records(name + "_tmp").isEmpty()));
        algolia.latency(Duration.ofSeconds(2));
        database.execute("UPDATE parts SET price = 2");
        await().atMost(Duration.ofMinutes(1)).until(() -> isSending(nodes.get(1)));
        nodes.get(1).freeze();
        nodes.get(0).kill();
        long failed = System.nanoTime();
        assertThat(reindexes.keySet()).allMatch(this::isReindexing);
        algolia.latency(Duration.ZERO);
        algolia.clearFaults();
        database.execute("UPDATE parts SET price = 3");
        awaitShares(0L, 0L, 12L);
        Duration resumed = Duration.ofNanos(System.nanoTime() - failed);
        awaitPrice(3);
        System.out.println("All work had resumed after " + Text.duration(resumed) + ", and was searchable after "
                + Text.duration(Duration.ofNanos(System.nanoTime() - failed)));
        assertThat(resumed).isLessThan(Duration.ofSeconds(30));
        eventually(() -> reindexes.forEach((name, run) -> assertThat(state.pipeline(name)
                        .read(tables -> tables.runs().find(run).orElseThrow())
                        .state())
                .isEqualTo(Runs.State.DONE)));
        assertThat(algolia.indices()).containsExactlyInAnyOrderElementsOf(names().toList());

        nodes.get(1).wake();
        awaitShares(0L, 6L, 6L);
        awaitPrice(3);
        nodes.get(2).stop();
        database.execute("UPDATE parts SET price = 4");
        awaitShares(0L, 12L, 0L);
        awaitPrice(4);
        shop.sync();
    }

    private static Stream<String> names() {
        return IntStream.range(0, PIPELINES).mapToObj(number -> "p" + number);
    }

    private Stream<String> runBy(Node node) {
        return names().filter(name -> state.pipeline(name)
                .read(tables -> Lease.holder(tables, Clock.systemUTC()))
                .filter(node::is)
                .isPresent());
    }

    private boolean isReindexing(String name) {
        return state.pipeline(name).read(tables -> tables.facts().has(Facts.REINDEX));
    }

    private boolean isSending(Node node) {
        return runBy(node)
                .anyMatch(name -> state.pipeline(name)
                        .read(tables -> !tables.flights().unanswered().isEmpty()));
    }

    private void awaitShares(Long... shares) {
        eventually(() ->
                assertThat(nodes.stream().map(node -> runBy(node).count())).containsExactly(shares));
    }

    private void awaitPrice(int price) {
        eventually(() -> names().forEach(
                        name -> assertThat(algolia.records(name).values())
                                .as(name)
                                .map(record -> record.path("price").asInt())
                                .hasSize(ROWS)
                                .containsOnly(price)));
    }

    private void eventually(Runnable assertion) {
        try {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(500))
                    .untilAsserted(assertion::run);
        } catch (RuntimeException e) {
            throw new AssertionError(nodes.stream().map(Node::log).collect(Collectors.joining("\n-----\n")), e);
        }
    }
}
