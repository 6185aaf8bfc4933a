package dev.camelia.console;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A feed of bikes. */
final class Bikes {
    static final String PIPELINE = """
            bikes:
              source: {type: feed, snapshots: full}
              settings: {searchableAttributes: [name]}
              sorts: [{attribute: price, direction: asc}]
            """;

    private Bikes() {}

    static String catalog(int count, int price, String... more) {
        return Stream.concat(
                        IntStream.rangeClosed(1, count)
                                .mapToObj(n -> "{\"objectID\":\"B%d\",\"name\":\"Bike %d\",\"price\":%d}"
                                        .formatted(n, n, price)),
                        Stream.of(more))
                .collect(Collectors.joining(",", "[", "]"));
    }

    static org.awaitility.core.ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(60));
    }
}
