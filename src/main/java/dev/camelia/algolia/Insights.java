package dev.camelia.algolia;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.camelia.algolia.Connection.Method;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Insights API of one application. */
public final class Insights implements AutoCloseable {
    public static final int EVENTS_A_REQUEST = 1000;
    /** Algolia takes under 2 MB. */
    public static final int BYTES_A_REQUEST = 1_800_000;

    public static final int OBJECTS_AN_EVENT = 20;
    public static final Duration OLDEST = Duration.ofDays(30);

    private final Connection connection;

    public Insights(AlgoliaSettings settings) {
        connection = new Connection(settings, Connection.Service.INSIGHTS);
    }

    /** Empty lets Algolia choose. Insights calls Europe {@code de}. */
    public static Optional<String> regionOf(AlgoliaSettings settings) {
        return settings.region().map(region -> region == AlgoliaSettings.Region.EU ? "de" : "us");
    }

    /**
     * @param events each as JSON
     * @return what Algolia has against one of them, in which case it took none
     * @throws Refusal if the call failed for any other reason
     */
    public Optional<String> push(List<String> events) {
        ObjectNode body = Json.object();
        ArrayNode list = body.putArray("events");
        events.forEach(event -> list.addRawValue(new RawValue(event)));
        try {
            connection.call(Method.POST, "1/events", Map.of(), body);
            return Optional.empty();
        } catch (Refusal refusal) {
            if (refusal.status() == 422 || refusal.status() == 413) {
                return Optional.of(refusal.problem().cause());
            }
            throw refusal;
        }
    }

    @Override
    public void close() {
        connection.close();
    }
}
