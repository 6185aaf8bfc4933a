package dev.camelia.console.access;

import dev.camelia.model.Secret;
import dev.camelia.state.Database;
import jakarta.servlet.http.Cookie;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Duration;
import org.springframework.http.ResponseCookie;
import org.springframework.web.util.WebUtils;

/** A cookie which shows that a browser has signed in to an account before. It signs nobody in. */
final class KnownBrowsers {
    private static final String COOKIE = "camelia-browser";

    private final Secret key;

    /** The key is in the state, so that a browser stays known after a restart and on every node. */
    KnownBrowsers(Database database) {
        key = new Secret(database.constant("browser-key", Accounts.randomKey()));
    }

    void remember(HttpServletRequest request, HttpServletResponse response, String name) {
        response.addHeader(
                "Set-Cookie",
                ResponseCookie.from(COOKIE, key.sign(name))
                        .path("/login")
                        .maxAge(Duration.ofDays(365))
                        .httpOnly(true)
                        .secure(request.isSecure())
                        .sameSite("Strict")
                        .build()
                        .toString());
    }

    boolean knows(HttpServletRequest request, String name) {
        Cookie cookie = WebUtils.getCookie(request, COOKIE);
        return cookie != null && new Secret(key.sign(name)).matches(cookie.getValue());
    }
}
