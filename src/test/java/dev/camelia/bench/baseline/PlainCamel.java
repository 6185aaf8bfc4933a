package dev.camelia.bench.baseline;

import com.algolia.api.SearchClient;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.processor.aggregate.GroupedBodyAggregationStrategy;
import org.apache.camel.util.concurrent.SynchronousExecutorService;

/** The route that a Camel user would write: split, parse, aggregate, send. Arguments: address, index, file. */
public final class PlainCamel {
    private PlainCamel() {}

    public static void main(String[] args) throws Exception {
        String index = args[1];
        ObjectMapper mapper = new ObjectMapper();
        AtomicLong lastTask = new AtomicLong();
        try (SearchClient client = Clients.search(URI.create(args[0]));
                CamelContext camel = new DefaultCamelContext()) {
            camel.setStreamCaching(false);
            RouteBuilder.addRoutes(
                    camel,
                    routes -> routes.from("direct:load")
                            .split(routes.body().tokenize("\n"))
                            .streaming()
                            .process(line -> line.getIn()
                                    .setBody(mapper.readValue(line.getIn().getBody(String.class), Map.class)))
                            .aggregate(routes.constant(true), new GroupedBodyAggregationStrategy())
                            .completionSize(1000)
                            .completionPredicate(routes.exchangeProperty(Exchange.SPLIT_COMPLETE))
                            .eagerCheckCompletion()
                            // With a thread of its own the aggregator gives no back-pressure, and the heap fills.
                            .executorService(new SynchronousExecutorService())
                            .process(batch -> {
                                List<?> records = batch.getIn().getBody(List.class);
                                lastTask.set(client.saveObjects(index, records)
                                        .get(0)
                                        .getTaskID());
                            }));
            camel.start();
            try (InputStream file = Files.newInputStream(Path.of(args[2]))) {
                camel.createProducerTemplate().sendBody("direct:load", file);
            }
            client.waitForTask(index, lastTask.get());
        }
    }
}
