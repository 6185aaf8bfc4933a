package dev.camelia.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.app.Main;
import dev.camelia.model.Json;
import dev.camelia.source.magento.BusyMagento;
import dev.camelia.state.Database;
import dev.camelia.state.Facts;
import dev.camelia.state.PipelineStore;
import dev.camelia.sync.Lease;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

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
    int killsInReindex;

    /** One node keeps its state in a folder, and several on PostgreSQL. */
    Arena(Path folder, int count) {
        shop = new Shop(folder, algolia);
        postgres = count > 1 ? Optional.of(Postgres.fresh()) : Optional.empty();
        feed = new Producers.FeedFiles(shop);
        producers = List.of(feed, new Producers.SfccOutbox(shop), Producers.kontent(shop), Producers.sql(erp), magento);
        String place =
                postgres.map(Postgres::ownerUrl).orElse(shop.path("state").toString());
        shop.configure("state: \"" + place + "\"", pipelines(Producer::yaml));
        state = Database.open(place);
        algolia.latency(Duration.ofMillis(100));
        algolia.publishDelay(Duration.ofMillis(100));
        setClockAhead(Duration.ZERO);
        while (nodes.size() < count) {
            nodes.add(start(nodes.size()));
        }
    }

    private String pipelines(Function<Producer, String> yaml) {
        return producers.stream()
                .map(producer -> producer.name() + ":\n"
                        + ("algolia: {quiet-time: " + QUIET_TIME.toSeconds() + "s}\n" + yaml.apply(producer)).indent(2))
                .collect(Collectors.joining());
    }

    /** Whether a reindex has begun on a node and not ended. */
    boolean isReindexing(Node node) {
        return producers.stream()
                .anyMatch(producer -> state.pipeline(producer.name())
                        .read(tables -> tables.facts().has(Facts.REINDEX)
                                && Lease.holder(tables, Clock.systemUTC())
                                        .filter(node::is)
                                        .isPresent()));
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
        Path config = shop.write(
                "fresh.yml",
                "state: unused\npipelines:\n" + pipelines(Producer::freshYaml).indent(2));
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

    /** The heap, threads and files of all nodes together, and the state without its history. */
    Map<Soak.Resource, Long> resources() {
        return Map.of(
                Soak.Resource.HEAP,
                nodes.stream().mapToLong(Node::liveHeapBytes).sum() / 1024,
                Soak.Resource.THREADS,
                nodes.stream().mapToLong(Node::threads).sum(),
                Soak.Resource.FILES,
                nodes.stream().mapToLong(Node::openFiles).sum(),
                Soak.Resource.STATE,
                stateBytes("NOT IN") / 1024);
    }

    /** Reports, charts and consumed marks are kept for a month, so they grow for longer than any soak. */
    long historyBytes() {
        return stateBytes("IN");
    }

    private long stateBytes(String among) {
        String history = " " + among + " ('run', 'sample', 'input')";
        return postgres.map(server -> server.jdbc()
                        .queryForObject(
                                "SELECT SUM(pg_total_relation_size(relid)) FROM pg_stat_user_tables WHERE relname"
                                        + history,
                                Long.class))
                .orElseGet(() -> new JdbcTemplate(
                                new DriverManagerDataSource("jdbc:sqlite:" + shop.path("state/state.db")))
                        .queryForObject(
                                "SELECT SUM(pgsize) FROM dbstat JOIN sqlite_schema USING (name) WHERE tbl_name"
                                        + history,
                                Long.class));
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
