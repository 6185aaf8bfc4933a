package dev.camelia.routes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import dev.camelia.sync.Engine;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;

/**
 * {@code camelia:<pipeline>} takes records, or ids that have changed, from a user's route. They are stored when the
 * exchange goes on, so the route can then acknowledge its message.
 */
final class PipelineComponent extends DefaultComponent {
    private static final String REMEDY =
            "Send a JSON object or a Map for a record, a JSON string for a changed id, or a list of them.";

    private final Function<String, Optional<Engine>> engines;

    PipelineComponent(Function<String, Optional<Engine>> engines) {
        this.engines = engines;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String pipeline, Map<String, Object> parameters) {
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                return new DefaultProducer(this) {
                    @Override
                    public void process(Exchange exchange) throws Exception {
                        take(pipeline, exchange.getMessage());
                    }
                };
            }

            @Override
            public org.apache.camel.Consumer createConsumer(Processor processor) {
                throw new BadUsage(uri + " cannot start a route", "Use it after to:.");
            }
        };
    }

    private void take(String pipeline, Message message) throws Exception {
        Engine engine = engines.apply(pipeline)
                .orElseThrow(() -> new Failure(
                        "pipeline " + Text.quote(pipeline) + " does not run in this process",
                        "Check its name, or send again when it has started."));
        List<ObjectNode> records = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        for (JsonNode item : itemsIn(message)) {
            if (item instanceof ObjectNode record) {
                records.add(record);
            } else if (item.isTextual() || item.isIntegralNumber()) {
                ids.add(item.asText());
            } else {
                throw new Failure(Text.quote(item.toString()) + " is neither a record nor an id", REMEDY);
            }
        }
        if (!records.isEmpty()) {
            engine.inbox()
                    .orElseThrow(() -> new Failure(pipeline + " takes no records", "Send it changed ids instead."))
                    .receive(records);
        }
        if (!ids.isEmpty()) {
            engine.changed(ids);
        }
    }

    private static List<JsonNode> itemsIn(Message message) throws Exception {
        Object body = message.getMandatoryBody();
        List<JsonNode> values;
        if (body instanceof Map || body instanceof Collection || body instanceof JsonNode || body instanceof Number) {
            values = List.of(Json.MAPPER.<JsonNode>valueToTree(body));
        } else {
            try (InputStream in = message.getMandatoryBody(InputStream.class);
                    var parser = Json.MAPPER.createParser(in)) {
                values = Json.MAPPER.readValues(parser, JsonNode.class).readAll();
            } catch (IOException e) {
                throw new Failure(new Problem("the message is not JSON: " + e.getMessage(), REMEDY), e);
            }
        }
        return values.stream()
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .toList();
    }
}
