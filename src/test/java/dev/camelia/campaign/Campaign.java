package dev.camelia.campaign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.Failure;
import dev.camelia.model.RecordHash;
import dev.camelia.model.Text;
import dev.camelia.testing.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.springframework.dao.DataAccessException;
import org.springframework.util.FileSystemUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Rounds of faults while every source keeps changing. The seed fixes the faults; the processes' timing is their own. */
@Command(
        name = "campaign",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description =
                "Injects faults into real processes, and checks after each round that every index equals a fresh build.")
public final class Campaign implements Callable<Integer> {
    private static final Set<String> STAMPS = Set.of("algoliaLastUpdateAtCET");

    private static final Duration BETWEEN_CHANGES = Duration.ofMillis(200);

    @Option(names = "--seed")
    long seed = 1;

    @Option(names = "--faults", description = "How many in all.")
    int faults = 300;

    @Option(names = "--round", description = "How many between two checks.")
    int round = 10;

    @Option(names = "--nodes", description = "One keeps its state in SQLite, and more in PostgreSQL.")
    int nodes = 1;

    @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    List<Mishap> kinds = List.of(Mishap.values());

    @Option(names = "--soak", description = "Minutes of changes without faults at the end, in which nothing may leak.")
    int soak;

    @Option(names = "--patience", description = "Seconds that the service may take to reach rest.")
    int patience = 120;

    private final Map<String, Integer> sizes = new HashMap<>();
    private Arena arena;
    private Random changes;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Campaign())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("camelia-campaign");
        System.out.println("Seed " + seed + ". After a failure, inputs and logs stay in " + folder);
        long start = System.nanoTime();
        Random random = new Random(seed);
        changes = new Random(~seed);
        try (Arena opened = new Arena(folder, nodes)) {
            arena = opened;
            arena.nodes.forEach(Node::awaitRunning);
            settle("the first load");
            Deque<Mishap> deck = new ArrayDeque<>();
            for (int done = 0; done < faults; ) {
                List<Mishap> struck = new ArrayList<>();
                for (; struck.size() < round && done < faults; done++) {
                    struck.add(draw(deck, random));
                    keepChanging(Duration.ofMillis(200 + random.nextInt(800)));
                    struck.get(struck.size() - 1).strike(arena, random, this::keepChanging);
                }
                settle(done + " faults, lately " + struck);
            }
            if (soak > 0) {
                soak();
            }
            System.out.printf(
                    "Passed in %s, with %s written and %s in the middle of a reindex.%n",
                    since(start),
                    Text.count(arena.algolia.operations(), "record"),
                    Text.count(arena.killsInReindex, "kill"));
        }
        FileSystemUtils.deleteRecursively(folder);
        return 0;
    }

    private void soak() throws IOException {
        Soak judge = new Soak();
        for (int sample = 1; sample <= Soak.SAMPLES; sample++) {
            keepChanging(Duration.ofMinutes(soak).dividedBy(Soak.SAMPLES));
            System.out.printf(
                    "Sample %d: %s, and %s KB of history%n",
                    sample, judge.add(arena.resources()), Text.number(arena.historyBytes() / 1024));
        }
        settle("the soak");
        assertThat(judge.leaks()).as("what kept rising").isEmpty();
    }

    private static String since(long start) {
        return Text.duration(Duration.ofNanos(System.nanoTime() - start));
    }

    /** Every kind comes once before any comes again. */
    private Mishap draw(Deque<Mishap> deck, Random random) {
        if (deck.isEmpty()) {
            List<Mishap> suited = new ArrayList<>(
                    kinds.stream().filter(kind -> kind.suits(arena)).toList());
            Collections.shuffle(suited, random);
            deck.addAll(suited);
        }
        return deck.remove();
    }

    private void keepChanging(Duration time) {
        for (long end = System.nanoTime() + time.toNanos();
                System.nanoTime() < end;
                LockSupport.parkNanos(BETWEEN_CHANGES.toNanos())) {
            for (Producer producer : arena.producers) {
                try {
                    producer.change(changes);
                } catch (DataAccessException e) {
                    assertThat(arena.erp.isRunning()).as("%s", e).isFalse();
                }
            }
            shop();
        }
    }

    /** Looks as a shopper would. No producer takes away a fifth of an index. */
    private void shop() {
        sizes.forEach((index, size) -> assertThat(
                        arena.algolia.digest(index).path("records").asLong())
                .as("the records that shoppers see in %s", index)
                .isGreaterThanOrEqualTo(size * 4L / 5));
    }

    /** Nothing is asked of the service: it must get there by itself. */
    private void settle(String after) throws IOException {
        long start = System.nanoTime();
        Map<String, Map<String, ObjectNode>> expected = arena.freshBuild();
        try {
            await().pollInSameThread()
                    .atMost(Duration.ofSeconds(patience))
                    .pollInterval(Duration.ofMillis(500))
                    .ignoreException(Failure.class)
                    .until(() -> {
                        shop();
                        return arena.unrest().isEmpty() && differences(expected).isEmpty();
                    });
        } catch (ConditionTimeoutException e) {
            throw new AssertionError(
                    "Not equal after " + after + ":\n" + arena.unrest() + "\n" + differences(expected), e);
        }
        assertThat(arena.nodes).as("the nodes").allMatch(Node::isAlive);
        expected.forEach((index, records) -> sizes.putIfAbsent(index, records.size()));
        System.out.println("Equal " + since(start) + " after " + after);
    }

    private List<String> differences(Map<String, Map<String, ObjectNode>> expected) {
        List<String> differences = new ArrayList<>();
        expected.forEach((index, built) -> {
            Map<String, ObjectNode> live = arena.algolia.records(index);
            Stream.concat(live.keySet().stream(), built.keySet().stream())
                    .distinct()
                    .filter(id -> !hash(live.get(id)).equals(hash(built.get(id))))
                    .limit(3)
                    .forEach(id -> differences.add(index + "/" + id + " has " + beyond(live.get(id), built.get(id))
                            + " for " + beyond(built.get(id), live.get(id))));
        });
        return differences;
    }

    private static String beyond(ObjectNode record, ObjectNode other) {
        return record == null
                ? "nothing"
                : record.propertyStream()
                        .filter(field ->
                                other == null || !RecordHash.same(field.getValue(), other.path(field.getKey())))
                        .map(field -> Text.shorten(field.toString(), 100))
                        .toList()
                        .toString();
    }

    private static Optional<RecordHash> hash(ObjectNode record) {
        return Optional.ofNullable(record).map(fields -> RecordHash.of(fields, STAMPS));
    }
}
