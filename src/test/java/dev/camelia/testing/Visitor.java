package dev.camelia.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.stream.Collectors;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Someone who reaches the service over HTTP, with cookies of their own and no scripts. */
public final class Visitor {
    /** A server block with the two accounts that {@link #signIn} knows. */
    public static final String ACCOUNTS = """
            server:
              port: 0
              users:
                olga: {password: olga-password, role: operator}
                vera: {password: vera-password}
            """;

    private final URI service;
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .cookieHandler(new CookieManager())
            .build();

    public Visitor(URI service) {
        this.service = service;
    }

    public Visitor signIn(String name) {
        assertThat(submit("/login", "/login", "username=" + name + "&password=" + name + "-password")
                        .headers()
                        .firstValue("Location")
                        .orElseThrow())
                .doesNotContain("login");
        return this;
    }

    public static String basic(String name, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((name + ":" + password).getBytes(UTF_8));
    }

    /** @param headers names and values in turn */
    public HttpResponse<String> get(String path, String... headers) {
        return send(HttpRequest.newBuilder(service.resolve(path)), headers);
    }

    public HttpResponse<String> post(String path, String type, String body, String... headers) {
        return send(
                HttpRequest.newBuilder(service.resolve(path))
                        .header("Content-Type", type)
                        .POST(HttpRequest.BodyPublishers.ofString(body)),
                headers);
    }

    public Document page(String path) {
        HttpResponse<String> response = get(path);
        assertThat(response.statusCode()).as(path).isEqualTo(200);
        return Jsoup.parse(response.body());
    }

    /** Posts a form with the CSRF token of a page. */
    public HttpResponse<String> submit(String page, String action, String fields) {
        return post(
                action,
                "application/x-www-form-urlencoded",
                fields + "&_csrf="
                        + URLEncoder.encode(
                                page(page).expectFirst("[name=_csrf]").val(), UTF_8));
    }

    /** Sends a form as its page had it, however old that page is by now. */
    public HttpResponse<String> submit(Element form) {
        return post(
                form.attr("action"),
                "application/x-www-form-urlencoded",
                form.select("input").stream()
                        .map(input -> input.attr("name") + "=" + URLEncoder.encode(input.val(), UTF_8))
                        .collect(Collectors.joining("&")));
    }

    private HttpResponse<String> send(HttpRequest.Builder request, String... headers) {
        return client.sendAsync(
                        (headers.length == 0 ? request : request.headers(headers)).build(),
                        HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
