package dev.camelia.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Main;
import dev.camelia.model.Json;
import dev.camelia.source.magento.BusyMagento;
import dev.camelia.state.Database;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Requests;
import dev.camelia.sync.Status;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.MariaDb;
import dev.camelia.testing.Node;
import dev.camelia.testing.Postgres;
import dev.camelia.testing.Shop;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Every kind of source, the local Algolia, and the real processes between them. */
final class Arena implements AutoCloseable {
    static final Duration QUIET_TIME = Duration.ofSeconds(6);

    private static final String CLOCK = "clock";

    final Algolia algolia = Algolia.start();
    final Shop shop;
    final Optional<Postgres> postgres;
    final MariaDb erp = MariaDb.fresh();
    final BusyMagento magento = new BusyMagento();
    final Producers.FeedFiles feed;
    final List<Producer> producers;
    final List<Node> nodes = new ArrayList<>();
    final Database state;
    private final String pipelines;

    /** One node keeps its state in a folder, and several on PostgreSQL. */
    Arena(Path folder, int count) {
        shop = new Shop(folder, algolia);
        postgres = count > 1 ? Optional.of(Postgres.fresh()) : Optional.empty();
        feed = new Producers.FeedFiles(shop);
        producers = List.of(feed, Producers.sfcc(shop), Producers.kontent(shop), Producers.sql(erp), magento);
        pipelines = producers.stream()
                .map(producer -> producer.name() + ":\n"
                        + ("algolia: {quiet-time: " + QUIET_TIME.toSeconds() + "s}\n" + producer.yaml()).indent(2))
                .collect(Collectors.joining());
        String place =
                postgres.map(Postgres::ownerUrl).orElse(shop.path("state").toString());
        shop.configure("state: \"" + place + "\"", pipelines);
        state = Database.open(place);
        algolia.latency(Duration.ofMillis(100));
        algolia.publishDelay(Duration.ofMillis(100));
        setClockAhead(Duration.ZERO);
        while (nodes.size() < count) {
            nodes.add(start(nodes.size()));
        }
    }

    Node start(int number) {
        return new Node(
                shop,
                "node" + number,
                JumpyNode.class.getName(),
                List.of("-D" + JumpyNode.FILE + "=" + shop.path(CLOCK)));
    }

    void setClockAhead(Duration ahead) {
        shop.write(CLOCK, Long.toString(ahead.toSeconds()));
    }

    Requests requests(Producer producer) {
        return new Requests(state.pipeline(producer.name()), Clock.systemUTC());
    }

    /** Every index as it is built from the inputs alone, with a state that has seen nothing. */
    Map<String, Map<String, ObjectNode>> freshBuild() throws IOException {
        Path config = shop.write("fresh.yml", "state: unused\npipelines:\n" + pipelines.indent(2));
        Path out = shop.path("fresh");
        for (Producer producer : producers) {
            StringWriter said = new StringWriter();
            int exit = Main.run(
                    Map.of(),
                    Clock.systemUTC(),
                    new StringReader(""),
                    new PrintWriter(said),
                    new PrintWriter(said),
                    "preview",
                    producer.name(),
                    "--out",
                    out.toString(),
                    "--config",
                    config.toString());
            assertThat(exit).as("a fresh build that said: %s", said).isZero();
        }
        Map<String, Map<String, ObjectNode>> indices = new TreeMap<>();
        try (var files = Files.newDirectoryStream(out, "*.ndjson")) {
            for (Path file : files) {
                indices.put(
                        file.getFileName().toString().replace(".ndjson", ""),
                        Files.readAllLines(file).stream()
                                .map(line -> (ObjectNode) Json.parse(line))
                                .collect(Collectors.toMap(
                                        record -> record.path("objectID").asText(), record -> record)));
            }
        }
        return indices;
    }

    /** Without SQLite's log, which has a fixed limit. */
    long stateBytes() {
        return postgres.map(server ->
                        server.jdbc().queryForObject("SELECT pg_database_size(current_database())", Long.class))
                .orElseGet(() -> shop.path("state/state.db").toFile().length());
    }

    /** What keeps the pipelines from being at rest. */
    List<String> unrest() {
        List<String> reasons = new ArrayList<>();
        for (Producer producer : producers) {
            PipelineStore store = state.pipeline(producer.name());
            Status status = Status.of(store, Clock.systemUTC(), 3);
            status.holds()
                    .forEach(row ->
                            reasons.add(producer.name() + ": " + row.hold().problem()));
            store.inspect(tables -> {
                if (status.backlog() > 0
                        || !tables.flights().doubted().isEmpty()
                        || !tables.runs().open(Requests.REINDEX).isEmpty()) {
                    reasons.add(producer.name() + " is still at work: " + status);
                }
            });
        }
        return reasons;
    }

    @Override
    public void close() {
        nodes.forEach(Node::close);
        state.close();
        producers.forEach(Producer::close);
        erp.close();
        postgres.ifPresent(Postgres::close);
        algolia.close();
    }
}
