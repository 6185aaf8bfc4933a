package dev.camelia.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.camelia.app.Service;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import dev.camelia.testing.Visitor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.web.util.UriComponentsBuilder;

/** Against a stand-in for a provider, which signs whatever the test says. */
class SingleSignOnTest {
    private final RSAKey key = new RSAKeyGenerator(2048).generate();
    private final HttpServer provider =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
    private volatile String token = "";

    @AutoClose
    final Algolia algolia = Algolia.start();

    SingleSignOnTest() throws JOSEException, IOException {}

    @Test
    void theClaimDecidesTheRole(@TempDir Path folder) throws JOSEException {
        answer("/.well-known/openid-configuration", () -> """
                {"issuer":"%1$s","authorization_endpoint":"%1$s/authorize","token_endpoint":"%1$s/token","jwks_uri":"%1$s/keys",
                 "subject_types_supported":["public"],"id_token_signing_alg_values_supported":["RS256"]}""".formatted(issuer));
        answer("/keys", () -> new JWKSet(key).toString());
        answer("/token", () -> "{\"access_token\":\"a\",\"token_type\":\"Bearer\",\"id_token\":\"" + token + "\"}");
        provider.start();
        Shop shop = new Shop(folder, algolia)
                .configure(
                        "server: {port: 0, oidc: {issuer: \"" + issuer
                                + "\", client-id: camelia, client-secret: secret, operators: [search], viewers: [shop]}}\n",
                        Bikes.PIPELINE);
        shop.write("full/1.json", Bikes.catalog(1, 1));
        try (Service service = shop.serve()) {
            assertThat(new Visitor(service.url()).page("/login").select("[type=password]"))
                    .isEmpty();
            Visitor operator = signIn(service, "search");
            assertThat(operator.submit("/", "/pipelines/bikes/pause", "").statusCode())
                    .isEqualTo(302);
            Visitor viewer = signIn(service, "shop");
            assertThat(viewer.page("/actions").text()).contains("Pause", "someone-in-search");
            assertThat(viewer.submit("/", "/pipelines/bikes/resume", "").statusCode())
                    .isEqualTo(403);
            assertThat(signIn(service, "payroll").get("/").statusCode()).isEqualTo(401);
        } finally {
            provider.stop(0);
        }
    }

    private Visitor signIn(Service service, String group) throws JOSEException {
        Visitor visitor = new Visitor(service.url());
        Map<String, String> asked = UriComponentsBuilder.fromUriString(visitor.get("/oauth2/authorization/sso")
                        .headers()
                        .firstValue("Location")
                        .orElseThrow())
                .build()
                .getQueryParams()
                .toSingleValueMap();
        SignedJWT jwt = new SignedJWT(
                new JWSHeader(JWSAlgorithm.RS256),
                new JWTClaimsSet.Builder()
                        .issuer(issuer)
                        .audience("camelia")
                        .subject("1")
                        .claim("iat", Instant.now().getEpochSecond())
                        .claim("exp", Instant.now().getEpochSecond() + 600)
                        .claim("nonce", asked.get("nonce"))
                        .claim("preferred_username", "someone-in-" + group)
                        .claim("groups", List.of("staff", group))
                        .build());
        jwt.sign(new RSASSASigner(key));
        token = jwt.serialize();
        visitor.get("/login/oauth2/code/sso?code=c&state=" + asked.get("state"));
        return visitor;
    }

    private void answer(String path, Supplier<String> json) {
        provider.createContext(path, call -> {
            byte[] body = json.get().getBytes(UTF_8);
            call.getResponseHeaders().set("Content-Type", "application/json");
            call.sendResponseHeaders(200, body.length);
            call.getResponseBody().write(body);
            call.close();
        });
    }
}
