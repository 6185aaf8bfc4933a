package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.camelia.config.AlgoliaSettings;
import dev.camelia.local.LocalAlgolia;
import dev.camelia.local.LocalOptions;
import dev.camelia.model.Json;
import dev.camelia.model.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A local Algolia for one test. This helper's own calls pass by the latency, the faults and the request counts, so
 * looking at an index never disturbs what is being tested. Writes are published at once unless a test says otherwise.
 */
public final class Algolia implements AutoCloseable {
    /** An HTTP answer. */
    public record Response(int status, JsonNode body) {}

    private final URI url;
    private final Runnable stop;
    private final String appId;

    private Algolia(URI url, Runnable stop, String appId) {
        this.url = url;
        this.stop = stop;
        this.appId = appId;
    }

    public static Algolia start() {
        return start(LocalOptions.defaults());
    }

    /** Starts on a free port, whatever the options say. */
    public static Algolia start(LocalOptions options) {
        LocalAlgolia server = LocalAlgolia.start(options.withPort(0));
        return new Algolia(server.url(), server::close, LocalAlgolia.APP_ID);
    }

    /** One that runs elsewhere, such as in a process of its own. Closing this leaves it running. */
    public static Algolia at(URI url) {
        return new Algolia(url, () -> {}, LocalAlgolia.APP_ID);
    }

    /** Another application on the same server. */
    public Algolia application(String otherAppId) {
        return new Algolia(url, () -> {}, otherAppId);
    }

    public URI url() {
        return url;
    }

    public AlgoliaSettings settings() {
        return new AlgoliaSettings(
                appId,
                new Secret(LocalAlgolia.ADMIN_KEY),
                Optional.of(url),
                8,
                2_000_000,
                10_000,
                Duration.ofSeconds(30),
                Duration.ofSeconds(30),
                AlgoliaSettings.Api.SEARCH,
                Optional.empty());
    }

    /** The published records by objectID; none if the index does not exist. */
    public Map<String, ObjectNode> records(String index) {
        Map<String, ObjectNode> records = new TreeMap<>();
        ObjectNode request =
                Json.object().set("attributesToRetrieve", Json.array().add("*"));
        JsonNode page;
        do {
            Response response = send("POST", path(index) + "/browse", request.toString());
            if (response.status() == 404) {
                return records;
            }
            page = bodyOf(response);
            page.path("hits").forEach(hit -> records.put(hit.path("objectID").asText(), (ObjectNode) hit));
            request.set("cursor", page.get("cursor"));
        } while (page.has("cursor"));
        return records;
    }

    /** The names of all indices, sorted. */
    public List<String> indices() {
        return call("GET", "/1/indexes", "").path("items").findValuesAsText("name");
    }

    public JsonNode indexSettings(String index) {
        return call("GET", path(index) + "/settings", "");
    }

    /** Writes records as somebody else would. They count as operations. */
    public void save(String index, String... records) {
        call(
                "POST",
                path(index) + "/batch",
                Arrays.stream(records)
                        .map(record -> "{\"action\":\"updateObject\",\"body\":" + record + "}")
                        .collect(Collectors.joining(",", "{\"requests\":[", "]}")));
    }

    /** The number of records, and the sum of their {@link dev.camelia.local.store.RecordDigest}s in hexadecimal. */
    public JsonNode digest(String index) {
        return call("GET", "/local/indexes/" + encode(index) + "/digest", "");
    }

    /** Makes a key with these rights, limited to these index patterns if any are given. */
    public String key(List<String> acl, String... indices) {
        return call(
                        "POST",
                        "/1/keys",
                        Json.object()
                                .putPOJO("acl", acl)
                                .putPOJO("indexes", indices)
                                .toString())
                .path("key")
                .asText();
    }

    /** The Insights events that were accepted, oldest first. */
    public List<JsonNode> events() {
        return call("GET", "/local/events", "").path("events").valueStream().toList();
    }

    /** Records added, updated or deleted since the last reset, whether or not that changed them. */
    public long operations() {
        return counters().path("operations").asLong();
    }

    /** The same for one action, such as {@code deleteObject}. */
    public long operations(String action) {
        return counters().path("operationsByAction").path(action).asLong();
    }

    /** Requests since the last reset, refused ones included. */
    public long requests() {
        return counters().path("requests").asLong();
    }

    /** The same for one endpoint, by its name in Algolia's specification: {@code batch}, {@code setSettings}. */
    public long requests(String endpoint) {
        return counters().path("requestsByEndpoint").path(endpoint).asLong();
    }

    /** The latest thousand requests, oldest first, such as {@code POST /1/indexes/a/batch}. */
    public List<String> requestLines() {
        return counters().path("latest").valueStream().map(JsonNode::asText).toList();
    }

    public JsonNode counters() {
        return call("GET", "/local/counters", "");
    }

    public void resetCounts() {
        call("DELETE", "/local/counters", "");
    }

    public void inject(Fault fault) {
        call("POST", "/local/faults", fault.json());
    }

    public void clearFaults() {
        call("DELETE", "/local/faults", "");
    }

    /** Applies the calls that {@link Fault#applyLate} kept back, and tells how many there were. */
    public int landLateWrites() {
        return call("POST", "/local/faults/land", "").path("landed").asInt();
    }

    /** Accepts writes and publishes none. */
    public void holdPublishing() {
        holdPublishing(".*");
    }

    public void holdPublishing(String indexRegex) {
        condition("holdPublishing", indexRegex);
    }

    public void resumePublishing() {
        holdPublishing("");
    }

    public void latency(Duration latency) {
        condition("latencyMillis", latency.toMillis());
    }

    public void publishDelay(Duration delay) {
        condition("publishDelayMillis", delay.toMillis());
    }

    /** Sets any of the conditions in docs/local-algolia.md, such as {@code maxRecordBytes} or {@code maxRecords}. */
    public void condition(String name, Object value) {
        call("PUT", "/local/conditions", Json.object().putPOJO(name, value).toString());
    }

    /** Calls with the admin key, and fails the test unless that succeeds. The body may be empty or null. */
    public JsonNode call(String method, String path, String json) {
        return bodyOf(send(method, path, json));
    }

    public Response send(String method, String path, String json) {
        return exchange(
                method, path, json, Map.of("x-algolia-api-key", LocalAlgolia.ADMIN_KEY, "x-local-unobserved", "true"));
    }

    /** Calls as any client would, through the latency, the faults and the counts. */
    public Response sendAs(String key, String method, String path, String json) {
        return exchange(method, path, json, Map.of("x-algolia-api-key", key));
    }

    private Response exchange(String method, String path, String json, Map<String, String> headers) {
        try {
            HttpURLConnection http =
                    (HttpURLConnection) url.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
            http.setRequestMethod(method);
            http.setRequestProperty("x-algolia-application-id", appId);
            headers.forEach(http::setRequestProperty);
            if (method.startsWith("P")) {
                byte[] body = Objects.toString(json, "").getBytes(UTF_8);
                http.setDoOutput(true);
                try (OutputStream out = http.getOutputStream()) {
                    out.write(body);
                }
            }
            int status = http.getResponseCode();
            try (InputStream in = status < 400 ? http.getInputStream() : http.getErrorStream()) {
                return new Response(status, Json.parse(in.readAllBytes()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonNode bodyOf(Response response) {
        if (response.status() >= 300) {
            throw new AssertionError("the local Algolia answered " + response.body());
        }
        return response.body();
    }

    private static String path(String index) {
        return "/1/indexes/" + encode(index);
    }

    private static String encode(String segment) {
        return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
    }

    @Override
    public void close() {
        stop.run();
    }
}
