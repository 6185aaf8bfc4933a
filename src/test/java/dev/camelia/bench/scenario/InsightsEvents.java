package dev.camelia.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import com.algolia.api.InsightsClient;
import com.algolia.model.insights.ConversionEvent;
import com.algolia.model.insights.PurchaseEvent;
import com.algolia.model.insights.PurchasedObjectIDs;
import dev.camelia.bench.Bench;
import dev.camelia.bench.Program;
import dev.camelia.bench.Result;
import dev.camelia.bench.Samples;
import dev.camelia.bench.Scenario;
import dev.camelia.bench.baseline.Clients;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.storefront.Front;
import dev.camelia.testing.Algolia;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Orders posted one at a time until the last is in Algolia, against sending each there with the official client. */
public final class InsightsEvents implements Scenario {
    private static final int ORDERS = 300;
    private static final int WARM_UP = 3;

    private int posted;

    @Override
    public List<Result> run(Bench bench) throws Exception {
        Algolia algolia = bench.algolia();
        Path feed = bench.folder("full");
        Files.writeString(feed.resolve("a.json"), "[{\"objectID\": \"1\", \"name\": \"Lamp\"}]");
        bench.configure("""
                shop:
                  source: {type: feed, snapshots: full}
                  storefront: {search-key: %s, insights: {token: %s}}
                """.formatted(LocalAlgolia.SEARCH_KEY, Front.TOKEN));
        Program service = bench.camelia("run");
        Pattern address = Pattern.compile("running at (\\S+/)\\R");
        service.until(
                Duration.ofMillis(100), () -> address.matcher(service.output()).find());
        Front front =
                new Front(URI.create(address.matcher(service.output())
                                .results()
                                .findFirst()
                                .orElseThrow()
                                .group(1) + "storefront/shop/"));
        try (InsightsClient client = new InsightsClient(
                LocalAlgolia.APP_ID,
                LocalAlgolia.SEARCH_KEY,
                "us",
                Clients.options(algolia.url()).build())) {
            Runnable ours = () -> assertThat(front.post("{\"type\": \"purchase\", \"order\": " + ++posted
                                    + ", \"userToken\": \"u\", \"objectID\": \"1\"}")
                            .statusCode())
                    .isEqualTo(202);
            Runnable theirs = () -> client.pushEvents(new com.algolia.model.insights.InsightsEvents()
                    .addEvents(new PurchasedObjectIDs()
                            .setEventName("Placed order")
                            .setEventType(ConversionEvent.CONVERSION)
                            .setEventSubtype(PurchaseEvent.PURCHASE)
                            .setIndex("shop")
                            .setUserToken("u")
                            .addObjectIDs("1")));
            // A service that takes orders has been running for a while.
            for (int round = 0; round < WARM_UP; round++) {
                seconds(ours, service, algolia);
            }
            theirs.run();
            List<Samples> times =
                    bench.interleave(() -> seconds(ours, service, algolia), () -> seconds(theirs, service, algolia));
            return List.of(Result.faster(
                    ORDERS + " orders, posted one by one", times.get(0), "pushEvents for each", times.get(1), 3));
        }
    }

    private static double seconds(Runnable order, Program service, Algolia algolia) {
        int expected = algolia.events().size() + ORDERS;
        long start = System.nanoTime();
        IntStream.range(0, ORDERS).forEach(i -> order.run());
        service.until(Duration.ofMillis(50), () -> algolia.events().size() == expected);
        return (System.nanoTime() - start) / 1e9;
    }
}
