package dev.camelia.console.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.config.ServerSettings.Role;
import jakarta.servlet.Filter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.net.URI;
import java.security.MessageDigest;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;
import org.springframework.security.web.context.HttpSessionSecurityContextRepository;

/** An address that signs its visitor in, for as long as this process runs. Only the demo has one. */
public final class SignInLink {
    private final String key = Accounts.randomKey();

    public URI at(URI console) {
        return console.resolve("/?key=" + key);
    }

    Filter filter() {
        return (request, response, chain) -> {
            String given = request.getParameter("key");
            if (given != null && MessageDigest.isEqual(given.getBytes(UTF_8), key.getBytes(UTF_8))) {
                SecurityContext context = new SecurityContextImpl(UsernamePasswordAuthenticationToken.authenticated(
                        "demo", null, Accounts.rightsOf(Role.OPERATOR)));
                SecurityContextHolder.setContext(context);
                HttpServletRequest http = (HttpServletRequest) request;
                if (http.getSession(false) != null) {
                    http.changeSessionId();
                }
                new HttpSessionSecurityContextRepository().saveContext(context, http, (HttpServletResponse) response);
            }
            chain.doFilter(request, response);
        };
    }
}
