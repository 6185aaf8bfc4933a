package dev.camelia.console.access;

import dev.camelia.config.Configuration;
import dev.camelia.config.ServerSettings.Role;
import dev.camelia.state.Database;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Clock;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpMethod;
import org.springframework.security.authentication.AuthenticationManager;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.authentication.SavedRequestAwareAuthenticationSuccessHandler;
import org.springframework.security.web.header.writers.ContentSecurityPolicyHeaderWriter;
import org.springframework.security.web.header.writers.DelegatingRequestMatcherHeaderWriter;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;
import org.springframework.security.web.savedrequest.HttpSessionRequestCache;

/** Everything needs a sign-in unless it is listed here, and everything that is not a reading needs an operator. */
public class Access {
    /** The webhooks check secrets of their own. */
    private static final String[] OPEN = {
        "/actuator/health/**", "/storefront/**", "/api/event-grid/**", "/api/kcd-clear-index"
    };

    private static final String JOLOKIA = "/hawtio/jolokia/**";
    private static final String POLICY =
            "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

    @Bean
    Accounts accounts(Configuration config) {
        return new Accounts(config);
    }

    @Bean
    KnownBrowsers knownBrowsers(Database database) {
        return new KnownBrowsers(database);
    }

    @Bean
    AuthenticationManager passwords(Accounts accounts, KnownBrowsers browsers, Clock clock) {
        return new Attempts(accounts, browsers, clock);
    }

    @Bean
    PublicPort publicPort(Configuration config) {
        return new PublicPort(config.server());
    }

    @Bean
    @Order(1)
    SecurityFilterChain openPaths(HttpSecurity http) {
        return sessionless(http.securityMatcher(OPEN))
                .headers(headers -> headers.defaultsDisabled().contentTypeOptions(options -> {}))
                .build();
    }

    @Bean
    @Order(2)
    SecurityFilterChain restOfPublicPort(HttpSecurity http) {
        return sessionless(http.securityMatcher(PublicPort::received))
                .authorizeHttpRequests(rules -> rules.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .anyRequest()
                        .denyAll())
                .exceptionHandling(refusals ->
                        refusals.authenticationEntryPoint((request, response, why) -> response.setStatus(404)))
                .build();
    }

    @Bean
    @Order(3)
    SecurityFilterChain signedIn(
            HttpSecurity http, Configuration config, Optional<SignInLink> link, KnownBrowsers browsers) {
        link.ifPresent(demo -> http.addFilterBefore(demo.filter(), AnonymousAuthenticationFilter.class));
        config.server().oidc().ifPresent(oidc -> http.oauth2Login(new SingleSignOn(oidc)::configure));
        HttpSessionRequestCache wanted = new HttpSessionRequestCache();
        wanted.setRequestMatcher(request -> request.getMethod().equals("GET") && isBrowsing(request));
        SavedRequestAwareAuthenticationSuccessHandler onward = new SavedRequestAwareAuthenticationSuccessHandler();
        onward.setRequestCache(wanted);
        return http.authorizeHttpRequests(rules -> rules.dispatcherTypeMatchers(DispatcherType.ERROR)
                        .permitAll()
                        .requestMatchers("/login", "/assets/**")
                        .permitAll()
                        .requestMatchers(HttpMethod.GET)
                        .hasAuthority(Role.VIEWER.name())
                        .requestMatchers(HttpMethod.HEAD)
                        .hasAuthority(Role.VIEWER.name())
                        .requestMatchers(JOLOKIA)
                        .hasAuthority(Role.VIEWER.name())
                        .anyRequest()
                        .hasAuthority(Role.OPERATOR.name()))
                // Jolokia reads by POST and other Hawtios have no token, so CamelOnly guards its operations.
                .csrf(csrf -> csrf.ignoringRequestMatchers(JOLOKIA))
                .formLogin(form -> form.loginPage("/login")
                        .successHandler((request, response, caller) -> {
                            browsers.remember(request, response, caller.getName());
                            onward.onAuthenticationSuccess(request, response, caller);
                        })
                        .failureHandler((request, response, why) ->
                                response.sendRedirect(why instanceof LockedException ? "/login?wait" : "/login?error")))
                .httpBasic(basic -> basic.authenticationEntryPoint(Access::refuse))
                .exceptionHandling(refusals -> refusals.authenticationEntryPoint(Access::refuse))
                .requestCache(cache -> cache.requestCache(wanted))
                .headers(headers -> headers.referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN))
                        .addHeaderWriter(new DelegatingRequestMatcherHeaderWriter(
                                request -> !request.getRequestURI().startsWith("/hawtio/"),
                                new ContentSecurityPolicyHeaderWriter(POLICY))))
                .build();
    }

    private static HttpSecurity sessionless(HttpSecurity http) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS));
    }

    private static boolean isBrowsing(HttpServletRequest request) {
        return String.valueOf(request.getHeader("Accept")).contains("text/html");
    }

    private static void refuse(HttpServletRequest request, HttpServletResponse response, AuthenticationException why)
            throws IOException {
        if (why instanceof LockedException) {
            response.setHeader("Retry-After", String.valueOf(Attempts.ONE_MORE_AFTER.toSeconds()));
            response.setStatus(429);
            return;
        }
        if (isBrowsing(request)) {
            response.sendRedirect("/login");
            return;
        }
        // A challenge would open the browser's own password box over a page that is only updating itself.
        if (request.getHeader("X-Requested-With") == null) {
            response.setHeader("WWW-Authenticate", "Basic realm=\"Camelia\"");
        }
        response.setStatus(401);
    }
}
