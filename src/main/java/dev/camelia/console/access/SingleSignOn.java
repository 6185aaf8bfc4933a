package dev.camelia.console.access;

import dev.camelia.config.ServerSettings;
import dev.camelia.config.ServerSettings.Role;
import dev.camelia.model.Failure;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.oauth2.client.OAuth2LoginConfigurer;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.util.function.SingletonSupplier;

/** Sign-in through OpenID Connect. An account at the provider is not enough: its claim must give it a role. */
record SingleSignOn(ServerSettings.Oidc settings) {
    private static final Logger LOG = LoggerFactory.getLogger(SingleSignOn.class);
    private static final String ID = "sso";

    void configure(OAuth2LoginConfigurer<HttpSecurity> login) {
        // Asked at the first sign-in, so that indexing starts while the provider is down.
        SingletonSupplier<ClientRegistration> registration = SingletonSupplier.of(this::discover);
        login.loginPage("/login")
                .failureUrl("/login?refused")
                .clientRegistrationRepository(id -> id.equals(ID) ? registration.get() : null)
                .userInfoEndpoint(endpoint -> endpoint.oidcUserService(this::admit));
    }

    private ClientRegistration discover() {
        try {
            return ClientRegistrations.fromOidcIssuerLocation(settings.issuer().toString())
                    .registrationId(ID)
                    .clientId(settings.clientId())
                    .clientSecret(settings.clientSecret().reveal())
                    .scope(settings.scopes())
                    .build();
        } catch (RuntimeException e) {
            LOG.warn("the sign-in provider at {} cannot be used: {}", settings.issuer(), Failure.problemOf(e));
            throw e;
        }
    }

    private OidcUser admit(OidcUserRequest request) {
        OidcUser user = new OidcUserService().loadUser(request);
        boolean unverified = settings.claim().equals("email") && Boolean.FALSE.equals(user.getEmailVerified());
        List<String> values = unverified
                ? List.of()
                : Objects.requireNonNullElse(user.getClaimAsStringList(settings.claim()), List.of());
        boolean operator = !Collections.disjoint(values, settings.operators());
        if (!operator && Collections.disjoint(values, settings.viewers())) {
            throw new OAuth2AuthenticationException("access_denied");
        }
        String name = Stream.of("preferred_username", "email")
                .filter(user::hasClaim)
                .findFirst()
                .orElse("sub");
        return new DefaultOidcUser(
                Accounts.rightsOf(operator ? Role.OPERATOR : Role.VIEWER), user.getIdToken(), user.getUserInfo(), name);
    }
}
