package dev.camelia.console.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.camelia.app.Service;
import dev.camelia.testing.Algolia;
import dev.camelia.testing.Shop;
import dev.camelia.testing.TestClock;
import dev.camelia.testing.Visitor;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Guessing is slow, and locks no operator out. */
class AttemptsTest {
    private static final String PAGE = "/actuator/prometheus";

    @Test
    void wrongPasswordsAreLimitedForThoseWhoSendThem(@TempDir Path folder) {
        TestClock clock = new TestClock(Instant.now());
        try (Algolia algolia = Algolia.start()) {
            Shop shop = new Shop(folder, algolia)
                    .clock(clock)
                    .configure(Visitor.ACCOUNTS, "bikes: {source: {type: feed, snapshots: full}}");
            shop.write("full/1.json", "[{\"objectID\":\"A\"}]");
            shop.write("application.yml", "server.forward-headers-strategy: native");
            String cookie;
            try (Service earlier = shop.serve()) {
                cookie = form(new Visitor(earlier.url()), "olga-password").headers().allValues("Set-Cookie").stream()
                        .filter(header -> header.startsWith("camelia-browser="))
                        .findFirst()
                        .orElseThrow()
                        .split(";", -1)[0];
            }
            try (Service service = shop.serve()) {
                Visitor stranger = new Visitor(service.url());
                assertThat(form(stranger, "guess")
                                .headers()
                                .firstValue("Location")
                                .orElseThrow())
                        .endsWith("?error");
                assertThat(IntStream.range(0, 30)
                                .parallel()
                                .map(n -> basic(stranger, "olga", "guess" + n))
                                .filter(status -> status == 401))
                        .hasSize(Attempts.ALLOWED - 1);
                assertThat(basic(stranger, "olga", "olga-password"))
                        .as("even the right one")
                        .isEqualTo(429);
                assertThat(stranger.page(form(stranger, "olga-password")
                                        .headers()
                                        .firstValue("Location")
                                        .orElseThrow())
                                .text())
                        .contains("Too many wrong passwords");
                assertThat(IntStream.rangeClosed(0, Attempts.ALLOWED).map(n -> basic(stranger, "nobody", "guess")))
                        .as("a name that does not exist looks the same")
                        .endsWith(401, 429);

                assertThat(basic(stranger, "vera", "vera-password"))
                        .as("another account")
                        .isEqualTo(200);
                assertThat(basic(stranger, "olga", "olga-password", "X-Forwarded-For", "192.0.2.7"))
                        .as("another address")
                        .isEqualTo(200);
                assertThat(basic(stranger, "olga", "olga-password", "Cookie", cookie))
                        .as("her browser, after a restart")
                        .isEqualTo(200);
                assertThat(basic(stranger, "olga", "olga-password", "Cookie", "camelia-browser=made-up"))
                        .isEqualTo(429);

                clock.advance(Attempts.ONE_MORE_AFTER);
                assertThat(basic(stranger, "olga", "olga-password")).isEqualTo(200);
                assertThat(basic(stranger, "olga", "guess")).isEqualTo(401);
                assertThat(basic(stranger, "olga", "guess")).isEqualTo(429);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "192.0.2.7,192.0.2.7",
        "2001:db8::1,2001:db8:0:0::/64",
        "2001:db8:0:0:a:b:c:d,2001:db8:0:0::/64",
        "::ffff:192.0.2.7,192.0.2.7",
        "no:address,an unreadable address"
    })
    void anIpv6NetworkIsOneCaller(String address, String network) {
        assertThat(Attempts.networkOf(address)).isEqualTo(network);
    }

    private static java.net.http.HttpResponse<String> form(Visitor visitor, String password) {
        return visitor.submit("/login", "/login", "username=olga&password=" + password);
    }

    private static int basic(Visitor visitor, String name, String password, String... headers) {
        return visitor.get(
                        PAGE,
                        Stream.concat(Stream.of("Authorization", Visitor.basic(name, password)), Stream.of(headers))
                                .toArray(String[]::new))
                .statusCode();
    }
}
