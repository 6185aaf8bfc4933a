package dev.camelia.algolia;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.algolia.ApiClient;
import com.algolia.api.IngestionClient;
import com.algolia.api.InsightsClient;
import com.algolia.api.SearchClient;
import com.algolia.config.CallType;
import com.algolia.config.ClientOptions;
import com.algolia.config.Host;
import com.algolia.config.RequestOptions;
import com.algolia.exceptions.AlgoliaApiException;
import com.algolia.exceptions.AlgoliaRetryException;
import com.algolia.exceptions.AlgoliaRuntimeException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.model.Failure;
import dev.camelia.model.Json;
import dev.camelia.model.Problem;
import dev.camelia.model.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import org.jspecify.annotations.Nullable;

/** Calls to one API through the official client, as JSON trees. Every failure is a {@link Refusal}. */
final class Connection implements AutoCloseable {
    enum Method {
        GET,
        POST,
        PUT,
        DELETE
    }

    enum Service {
        SEARCH,
        INGESTION,
        INSIGHTS
    }

    private static final int LONGEST_MESSAGE = 400;
    /** Algolia holds a watched push for up to three minutes. */
    private static final Duration LONGEST_WATCH = Duration.ofSeconds(190);

    private final AlgoliaSettings settings;
    private final Attempts attempts = new Attempts();
    private final ApiClient client;
    private final Caller caller;

    private interface Caller {
        Object call(
                Method method, String path, Map<String, Object> query, @Nullable Object body, RequestOptions options);
    }

    Connection(AlgoliaSettings settings, Service service) {
        this.settings = settings;
        ClientOptions.Builder options = ClientOptions.builder()
                .setReadTimeout(settings.requestTimeout())
                .setWriteTimeout(settings.requestTimeout())
                .setMapperConfig(mapper -> mapper.enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS))
                .setRequesterConfig(requester -> requester
                        .addNetworkInterceptor(attempts)
                        .setHttpClientConfig(http -> http.socketFactory(new NoDelaySockets())
                                // A redirect would take the key to whoever it names.
                                .followRedirects(false)
                                .connectionPool(new ConnectionPool(settings.concurrency() + 4, 20, TimeUnit.SECONDS))));
        settings.url()
                .ifPresent(url -> options.setHosts(List.of(new Host(
                        url.getHost(),
                        EnumSet.allOf(CallType.class),
                        url.getScheme(),
                        url.getPort() >= 0 ? url.getPort() : url.getScheme().equals("https") ? 443 : 80))));
        if (service == Service.SEARCH) {
            SearchClient search =
                    new SearchClient(settings.appId(), settings.apiKey().reveal(), options.build());
            client = search;
            caller = (method, path, query, body, request) -> switch (method) {
                case GET -> search.customGet(path, query, request);
                case POST -> search.customPost(path, query, body, request);
                case PUT -> search.customPut(path, query, body, request);
                case DELETE -> search.customDelete(path, query, request);
            };
        } else if (service == Service.INSIGHTS) {
            InsightsClient insights = new InsightsClient(
                    settings.appId(),
                    settings.apiKey().reveal(),
                    Insights.regionOf(settings).orElse(null),
                    options.build());
            client = insights;
            caller = (method, path, query, body, request) -> insights.customPost(path, query, body, request);
        } else {
            options.setReadTimeout(LONGEST_WATCH).setWriteTimeout(LONGEST_WATCH);
            String region = settings.region().orElseThrow().name().toLowerCase(Locale.ROOT);
            IngestionClient ingestion =
                    new IngestionClient(settings.appId(), settings.apiKey().reveal(), region, options.build());
            client = ingestion;
            caller = (method, path, query, body, request) -> method == Method.GET
                    ? ingestion.customGet(path, query, request)
                    : ingestion.customPost(path, query, body, request);
        }
    }

    static void preload() {
        Host nowhere = new Host("127.0.0.1", EnumSet.allOf(CallType.class), "http", 1);
        try {
            new SearchClient(
                            "none",
                            "none",
                            ClientOptions.builder().setHosts(List.of(nowhere)).build())
                    .close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String indexPath(String index) {
        return "1/indexes/" + encode(index);
    }

    static String encode(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20").replace("*", "%2A");
    }

    /** A success without a task did not come from Algolia, and must not count as one. */
    static long task(JsonNode id) {
        if (!id.isIntegralNumber()) {
            throw new Refusal(
                    0, "", new Problem("a write was answered without a task id", "Check algolia.url and any proxy."));
        }
        return id.longValue();
    }

    JsonNode call(Method method, String path, Map<String, Object> query, @Nullable Object body) {
        return call(method, path, query, body, new Attempts.Log());
    }

    JsonNode call(Method method, String path, Map<String, Object> query, @Nullable Object body, Attempts.Log log) {
        RequestOptions options = new RequestOptions().addExtraHeader(Attempts.HEADER, log.id);
        if (body instanceof BatchBody batch && batch.isCompressed()) {
            options.addExtraHeader("Content-Encoding", "gzip");
        }
        try {
            Object answer = attempts.watch(log, () -> caller.call(method, path, query, body, options));
            return Json.MAPPER.valueToTree(answer);
        } catch (AlgoliaRuntimeException e) {
            throw refusal(e, log.lastStatus);
        }
    }

    private Refusal refusal(AlgoliaRuntimeException thrown, int lastStatus) {
        Throwable last = thrown;
        if (thrown instanceof AlgoliaRetryException retries
                && !retries.getErrors().isEmpty()) {
            last = retries.getErrors().get(retries.getErrors().size() - 1);
        }
        String where = "Algolia (" + settings.identity() + ")";
        if (lastStatus < 300) {
            String reason = Failure.causes(last).anyMatch(EOFException.class::isInstance)
                    ? "the connection was closed"
                    : clean(Failure.problemOf(last).cause().replaceFirst("^[\\w.]+Exception: ", ""));
            return new Refusal(
                    0,
                    "",
                    new Problem(where + " did not answer: " + reason, "Check the network, the app-id and the url."));
        }
        String said = last instanceof AlgoliaApiException ? clean(messageIn(String.valueOf(last.getMessage()))) : "";
        String remedy = switch (lastStatus) {
            case 401, 403 -> "Check the app-id, the key's rights (camelia check) and the plan's quota.";
            case 429 -> "It is tried again. If this lasts, lower algolia.requests-per-second.";
            default -> lastStatus < 500 ? "Correct what it names." : "It is tried again until it works.";
        };
        return new Refusal(
                lastStatus,
                said,
                new Problem(where + " answered " + lastStatus + (said.isEmpty() ? "" : ": " + said), remedy));
    }

    private static String messageIn(String text) {
        try {
            return Json.MAPPER
                    .readTree(text.substring(text.indexOf('-') + 1))
                    .path("message")
                    .asText();
        } catch (IOException notJson) {
            return "";
        }
    }

    private String clean(String text) {
        return Text.shorten(
                text.replace(settings.apiKey().reveal(), settings.apiKey().toString()), LONGEST_MESSAGE);
    }

    @Override
    public void close() {
        try {
            client.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
