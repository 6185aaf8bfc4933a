package dev.camelia.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Json;
import dev.camelia.model.Place;
import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import dev.camelia.model.Secret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Optional;
import okhttp3.Credentials;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/** Requests to one web server. Credentials are added to each hop by itself, and only to those that stay on it. */
final class WebClient implements AutoCloseable {
    private static final int MAX_TOKEN_ANSWER = 100_000;

    /** The server's answer was not the one hoped for. */
    static final class Refused extends IOException {
        final transient Problem problem;

        Refused(Problem problem) {
            super(problem.cause());
            this.problem = problem;
        }

        Refused(Response response) {
            this(RemoteFolder.refusal(response.code(), ""));
        }
    }

    final HttpUrl url;
    private final Remote.Web settings;
    private final OkHttpClient plain;
    private final OkHttpClient client;
    private Optional<String> token = Optional.empty();

    WebClient(Remote.Web settings, Duration timeout, Duration longest) {
        this.settings = settings;
        url = Optional.ofNullable(HttpUrl.parse(settings.uri().toString()))
                .orElseThrow(() -> new BadUsage(
                        Place.of(settings).address() + " is not a valid address", "Check its host and port."));
        OkHttpClient base = new OkHttpClient.Builder()
                .connectTimeout(timeout)
                .readTimeout(timeout)
                .writeTimeout(timeout)
                .callTimeout(longest)
                .build();
        plain = base.newBuilder().followRedirects(false).callTimeout(timeout).build();
        client = base.newBuilder().addNetworkInterceptor(this::authorize).build();
    }

    /** A token is used until it is refused, since servers end them early too. */
    Response send(Request request) throws IOException {
        Response response = client.newCall(request).execute();
        if (settings.oauth().isPresent() && (response.code() == 401 || response.code() == 403)) {
            response.close();
            forgetToken();
            return client.newCall(request).execute();
        }
        return response;
    }

    private Response authorize(Interceptor.Chain chain) throws IOException {
        HttpUrl target = chain.request().url();
        Request.Builder request = chain.request().newBuilder();
        if (target.scheme().equals(url.scheme()) && target.host().equals(url.host()) && target.port() == url.port()) {
            settings.headers().forEach((name, value) -> request.header(name, value.reveal()));
            if (settings.oauth().isPresent()) {
                request.header(
                        "Authorization", "Bearer " + token(settings.oauth().get()));
            } else if (settings.user().isPresent() || !url.username().isEmpty()) {
                request.header(
                        "Authorization",
                        Credentials.basic(
                                settings.user().orElse(url.username()),
                                settings.password().map(Secret::reveal).orElse(url.password()),
                                UTF_8));
            }
        }
        return chain.proceed(request.build());
    }

    private synchronized void forgetToken() {
        token = Optional.empty();
    }

    private synchronized String token(Remote.OAuth oauth) throws IOException {
        if (token.isEmpty()) {
            FormBody.Builder form = new FormBody.Builder().add("grant_type", "client_credentials");
            oauth.scope().ifPresent(scope -> form.add("scope", scope));
            Request request = new Request.Builder()
                    .url(oauth.tokenUrl().toString())
                    .header(
                            "Authorization",
                            Credentials.basic(
                                    oauth.clientId(), oauth.clientSecret().reveal(), UTF_8))
                    .post(form.build())
                    .build();
            try (Response response = plain.newCall(request).execute()) {
                token = Optional.of(tokenIn(response)
                        .orElseThrow(() -> new Refused(new Problem(
                                oauth.tokenUrl().getHost() + " answered " + response.code() + " and gave no token",
                                "Check token-url, client-id and client-secret."))));
            }
        }
        return token.get();
    }

    // A parser's or the client's complaint about the answer would quote the token.
    private static Optional<String> tokenIn(Response response) throws IOException {
        byte[] answer = response.peekBody(MAX_TOKEN_ANSWER).bytes();
        try {
            return Optional.of(Json.parse(answer).path("access_token").asText()).filter(text -> text.matches("[!-~]+"));
        } catch (UncheckedIOException notJson) {
            return Optional.empty();
        }
    }

    static Optional<Problem> explain(Exception thrown) {
        return thrown instanceof Refused refused ? Optional.of(refused.problem) : Optional.empty();
    }

    @Override
    public void close() {
        client.connectionPool().evictAll();
    }
}
