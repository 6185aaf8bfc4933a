package dev.camelia.storefront;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.camelia.config.InsightsSettings;
import dev.camelia.model.BadInput;
import dev.camelia.model.ClockMeter;
import dev.camelia.model.Json;
import dev.camelia.model.Text;
import dev.camelia.state.Database;
import io.github.bucket4j.Bucket;
import jakarta.servlet.http.HttpServletRequest;
import java.io.CharConversionException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Takes events from the shop's server. They are stored before the answer, and Algolia is not waited for. */
@RestController
public final class EventsEndpoint {
    static final int MAX_BYTES = 1 << 20;
    static final int MAX_EVENTS = 1000;
    static final int REQUESTS_A_SECOND = 500;

    private final Storefronts storefronts;
    private final Database database;
    private final Clock clock;
    private final Map<String, Bucket> rates = new ConcurrentHashMap<>();

    public EventsEndpoint(Storefronts storefronts, Database database, Clock clock) {
        this.storefronts = storefronts;
        this.database = database;
        this.clock = clock;
    }

    @PostMapping("/storefront/{pipeline}/events")
    public ResponseEntity<byte[]> take(@PathVariable String pipeline, HttpServletRequest request) throws IOException {
        Storefront storefront = storefronts.named(pipeline);
        InsightsSettings settings = admit(storefront, request);
        Instant now = clock.instant();
        Conversions reader = Conversions.ofRequests(storefront, settings, now);
        List<JsonNode> events = eventsIn(request);
        List<Conversion> sound = new ArrayList<>();
        ArrayNode rejected = Json.array();
        for (int i = 0; i < events.size(); i++) {
            JsonNode event = events.get(i);
            try {
                sound.add(reader.read(reader.typeOf(event), event, reader.linesOf(event)));
            } catch (BadInput e) {
                rejected.addObject().put("index", i).put("message", e.problem().toString());
            }
        }
        int accepted = sound.isEmpty()
                ? 0
                : database.pipeline(pipeline)
                        .writeAndGet(tables -> Conversion.store(sound, tables.insightEvents(), now));
        return answer(sound.isEmpty() && !rejected.isEmpty() ? 422 : 202)
                .body(Json.bytes(Json.object()
                        .put("accepted", accepted)
                        .put("repeated", sound.size() - accepted)
                        .set("rejected", rejected)));
    }

    /** Only callers with the token count against the rate, so that strangers cannot use it up. */
    private InsightsSettings admit(Storefront storefront, HttpServletRequest request) {
        InsightsSettings settings = storefront
                .settings()
                .insights()
                .filter(insights -> insights.token().isPresent())
                .orElseThrow(
                        () -> new Rejection(404, "This storefront takes no events. Set storefront.insights.token."));
        String given = Objects.toString(request.getHeader("Authorization"), "").replaceFirst("(?i)^Bearer +", "");
        if (!settings.token().orElseThrow().matches(given)) {
            throw new Rejection(401, "Send the header Authorization: Bearer, followed by storefront.insights.token.");
        } else if (!rates.computeIfAbsent(storefront.pipeline().name(), name -> bucket())
                .tryConsume(1)) {
            throw new Rejection(
                    429, "There may be " + REQUESTS_A_SECOND + " requests a second. Put several events into each.");
        }
        return settings;
    }

    private Bucket bucket() {
        return Bucket.builder()
                .addLimit(limit ->
                        limit.capacity(REQUESTS_A_SECOND).refillGreedy(REQUESTS_A_SECOND, Duration.ofSeconds(1)))
                .withCustomTimePrecision(new ClockMeter(clock))
                .build();
    }

    private static List<JsonNode> eventsIn(HttpServletRequest request) throws IOException {
        byte[] body = request.getInputStream().readNBytes(MAX_BYTES + 1);
        if (body.length > MAX_BYTES) {
            throw new Rejection(413, "A request may have 1 MB. Send fewer events in each.");
        }
        JsonNode json;
        try {
            json = Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    // A number that is out of range is the fault of its event, and not of the others.
                    .with(JsonNodeFactory.instance)
                    .readTree(body);
        } catch (JacksonException | CharConversionException e) {
            throw new Rejection(400, "The body is not JSON. Send one event, or {\"events\": [...]}.");
        }
        JsonNode list = json.has("events") ? json.get("events") : json;
        if (list.size() > MAX_EVENTS && list.isArray()) {
            throw new Rejection(413, "A request may have " + Text.count(MAX_EVENTS, "event") + ". Send fewer in each.");
        }
        return list.isArray() ? list.valueStream().toList() : List.of(list);
    }

    @ExceptionHandler
    ResponseEntity<byte[]> reject(Rejection rejection) {
        ResponseEntity.BodyBuilder answer = answer(rejection.status);
        if (rejection.status == 429 || rejection.status == 503) {
            answer.header("Retry-After", "1");
        }
        return answer.body(Json.bytes(Json.object().put("message", rejection.getMessage())));
    }

    private static ResponseEntity.BodyBuilder answer(int status) {
        return ResponseEntity.status(status).contentType(MediaType.APPLICATION_JSON);
    }
}
