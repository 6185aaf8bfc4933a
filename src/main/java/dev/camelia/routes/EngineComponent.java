package dev.camelia.routes;

import dev.camelia.model.BadUsage;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.Endpoint;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.support.DefaultComponent;
import org.apache.camel.support.DefaultEndpoint;

/** {@code engine:<pipeline>/<work>} starts an exchange whenever there is such work, and costs nothing in between. */
final class EngineComponent extends DefaultComponent {
    private final Map<String, Work<?>> works = new ConcurrentHashMap<>();

    void offer(String pipeline, String name, Work<?> work) {
        works.put(pipeline + "/" + name, work);
    }

    @Override
    protected Endpoint createEndpoint(String uri, String path, Map<String, Object> parameters) {
        return new DefaultEndpoint(uri, this) {
            @Override
            public Producer createProducer() {
                throw new BadUsage(uri + " can only start a route", "Send to camelia:<pipeline> instead.");
            }

            @Override
            public org.apache.camel.Consumer createConsumer(Processor processor) {
                Work<?> work = works.get(path);
                if (work == null) {
                    throw new BadUsage(uri + " is not known", "Compare the route with the built-in template.");
                }
                return new WorkConsumer<>(this, processor, path, work);
            }
        };
    }
}
