package dev.camelia.storefront;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.camelia.app.Service;
import dev.camelia.model.Json;
import dev.camelia.model.Secret;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;

/** One pipeline's storefront over HTTP, as a browser and the shop's server call it. */
public record Front(URI url) {
    public static final String TOKEN = "a-token-for-the-tests";

    static final String SECRET = "a-secret-for-the-tests";
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    public static Front of(Service service, String pipeline) {
        return new Front(service.url().resolve("storefront/" + pipeline + "/"));
    }

    /** The parameters by which the pipeline {@code shop} vouches for a customer group. */
    static String signed(String group, Instant until) {
        long expires = until.getEpochSecond();
        return "group=" + group + "&expires=" + expires + "&signature="
                + new Secret(SECRET).sign("shop:" + group + ":" + expires);
    }

    public HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(URI.create(url + path)));
    }

    /** Waits until the index has records, by which the configuration knows their fields. */
    public JsonNode config(String query) {
        String script = await().atMost(Duration.ofSeconds(90))
                .until(() -> get("config.js?" + query).body(), body -> body.contains("\"title\":[\""));
        return Json.parse(script.replaceAll("^window\\.algoliaConfig = |;\n$", ""));
    }

    public HttpResponse<String> post(String events) {
        return post(TOKEN, events);
    }

    public HttpResponse<String> post(String token, String events) {
        return send(HttpRequest.newBuilder(url.resolve("events"))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofString(events)));
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
