package dev.camelia.local;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.camelia.local.api.Call;
import dev.camelia.local.api.Endpoint;
import dev.camelia.local.api.EntryApi;
import dev.camelia.local.api.IndexApi;
import dev.camelia.local.api.IngestionApi;
import dev.camelia.local.api.InsightsApi;
import dev.camelia.local.api.KeyApi;
import dev.camelia.local.api.ReadApi;
import dev.camelia.local.api.RecommendApi;
import dev.camelia.local.api.SearchApi;
import dev.camelia.local.api.SettingsApi;
import dev.camelia.local.api.WriteApi;
import dev.camelia.local.http.ApiError;
import dev.camelia.local.http.Reply;
import dev.camelia.local.http.Request;
import dev.camelia.local.store.Access;
import dev.camelia.local.store.Application;
import dev.camelia.local.store.Conditions;
import dev.camelia.local.store.Counters;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes each request through the simulated network and its faults to an endpoint. */
final class Gateway implements HttpHandler {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);

    private final LocalOptions options;
    private final Conditions conditions;
    private final Faults faults = new Faults();
    private final Counters counters = new Counters();
    private final Wire up = new Wire();
    private final Wire down = new Wire();
    private final Map<String, Application> applications = new ConcurrentHashMap<>();
    private final List<Endpoint> endpoints;

    Gateway(LocalOptions options) {
        this.options = options;
        conditions = new Conditions(options.latency(), options.publishDelay(), options.maxRecordBytes());
        endpoints = Stream.of(
                        WriteApi.endpoints(),
                        ReadApi.endpoints(),
                        IndexApi.endpoints(),
                        SettingsApi.endpoints(),
                        EntryApi.endpoints(),
                        KeyApi.endpoints(),
                        SearchApi.endpoints(),
                        RecommendApi.endpoints(),
                        IngestionApi.endpoints(),
                        InsightsApi.endpoints(),
                        new Controls(conditions, faults, counters).endpoints())
                .flatMap(List::stream)
                .sorted(Comparator.comparingLong(Endpoint::variables))
                .toList();
    }

    @Override
    public void handle(HttpExchange exchange) throws IOException {
        // Closing an exchange that has no answer drops its connection.
        try (exchange) {
            Optional<Reply> reply;
            try {
                reply = answer(
                        Request.read(exchange), exchange.getRequestHeaders().containsKey("x-local-unobserved"));
            } catch (ApiError error) {
                reply = Optional.of(error.reply());
            }
            if (reply.isPresent()) {
                send(exchange, reply.get());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Optional<Reply> answer(Request request, boolean unobserved) throws InterruptedException {
        if (request.method().equals("OPTIONS")) {
            return Optional.of(Reply.NO_CONTENT);
        }
        Endpoint endpoint = endpoints.stream()
                .filter(candidate -> candidate.match(request).isPresent())
                .findFirst()
                .orElseThrow(() -> ApiError.notFound("Path not supported by the local Algolia: " + request.line()));
        if (request.path().get(0).equals("local")) {
            return Optional.of(
                    run(endpoint, request, request.appId().isEmpty() ? LocalAlgolia.APP_ID : request.appId(), true));
        }
        if (unobserved) {
            return Optional.of(run(endpoint, request, request.appId(), false));
        }
        counters.request(endpoint.name(), request);
        Duration oneWay = conditions.latency().dividedBy(2);
        up.carry(request.wireBytes(), conditions.bitsPerSecond(), oneWay);
        Optional<Reply> reply = faults.around(request, () -> run(endpoint, request, request.appId(), false));
        down.carry(reply.map(sent -> sent.body().length).orElse(0), conditions.bitsPerSecond(), oneWay);
        return reply;
    }

    private Reply run(Endpoint endpoint, Request request, String appId, boolean control) {
        Application app = applications.computeIfAbsent(
                appId, id -> new Application(options.clock(), options.digestOnly(), conditions, counters));
        synchronized (app) {
            try {
                app.pushes().processDue();
                app.tasks().publishDue();
                Access access = control ? Access.ADMIN : app.keys().accessOf(request);
                access.require(endpoint.right());
                return endpoint.handler()
                        .apply(new Call(request, endpoint.match(request).orElseThrow(), app, access));
            } catch (ApiError error) {
                return error.reply();
            } catch (RuntimeException e) {
                LOG.error("The local Algolia failed on {}", endpoint.name(), e);
                return new ApiError(500, "The local Algolia failed: " + e).reply();
            }
        }
    }

    private static void send(HttpExchange exchange, Reply reply) throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", reply.contentType());
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Correlation-ID", Long.toHexString(System.nanoTime()));
        if (!exchange.getRequestURI().getPath().startsWith("/local/")) {
            Headers asked = exchange.getRequestHeaders();
            // A beacon is sent with credentials, for which browsers do not accept "*".
            headers.set("Access-Control-Allow-Origin", Objects.toString(asked.getFirst("Origin"), "*"));
            headers.set("Access-Control-Allow-Credentials", "true");
            headers.set("Access-Control-Allow-Methods", "GET, PUT, DELETE, POST, OPTIONS");
            headers.set(
                    "Access-Control-Allow-Headers",
                    Objects.toString(asked.getFirst("Access-Control-Request-Headers"), "*"));
            headers.set("Access-Control-Max-Age", "86400");
        }
        exchange.sendResponseHeaders(reply.status(), reply.body().length == 0 ? -1 : reply.body().length);
        // The JDK's server copies each write into a buffer of twice its size, which the connection then keeps.
        int step = 1 << 16;
        for (int from = 0; from < reply.body().length; from += step) {
            exchange.getResponseBody().write(reply.body(), from, Math.min(step, reply.body().length - from));
        }
    }
}
