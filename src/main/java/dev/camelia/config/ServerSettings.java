package dev.camelia.config;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Secret;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the service listens, and who may sign in. */
public record ServerSettings(
        @JsonPropertyDescription("The address to listen on; 0.0.0.0 for every network.") @Default("127.0.0.1")
        String host,

        @JsonPropertyDescription("The port to listen on; 0 for any free one.") @Default("8080")
        int port,

        @JsonPropertyDescription("A second port, with only health, the storefront and the webhooks on it.")
        Optional<Integer> publicPort,

        @JsonPropertyDescription("The address of the second port; the same as host unless given.")
        Optional<String> publicHost,

        @JsonPropertyDescription(
                "Who may sign in, by name. With neither users nor oidc, a password for admin is generated.")
        Map<String, User> users,

        @JsonPropertyDescription("Sign-in through an OpenID Connect provider.")
        Optional<Oidc> oidc,

        @JsonPropertyDescription("How the service writes its log.") @Default("text")
        LogFormat logs) {

    public ServerSettings {
        Limits.within("port", port, 0, 65_535);
        publicPort.ifPresent(second -> Limits.within("public-port", second, 0, 65_535));
        if (port != 0 && publicPort.equals(Optional.of(port))) {
            throw new BadUsage("port and public-port are both " + port, "Give the open paths another port.");
        }
        if (publicHost.isPresent() && publicPort.isEmpty()) {
            throw new BadUsage("public-host is given without public-port", "Give the port too.");
        }
    }

    public enum LogFormat {
        TEXT,
        JSON
    }

    public enum Role {
        /** Sees everything and changes nothing. */
        VIEWER,
        OPERATOR
    }

    public record User(
            @JsonPropertyDescription("At least 8 characters, or a hash that starts with {bcrypt}.")
            Secret password,

            @JsonPropertyDescription("A viewer sees everything; an operator may also act.") @Default("viewer")
            Role role) {
        public User {
            if (password.reveal().length() < 8) {
                throw new BadUsage("the password is too short", "Use at least 8 characters.");
            }
        }
    }

    public record Oidc(
            @JsonPropertyDescription("The provider's issuer URL.")
            URI issuer,

            @JsonPropertyDescription("This service's client id there.")
            String clientId,

            @JsonPropertyDescription("That client's secret.")
            Secret clientSecret,

            @JsonPropertyDescription("The scopes to ask for.") @Default("[openid, profile, email]")
            List<String> scopes,

            @JsonPropertyDescription("The claim that decides a person's role.") @Default("groups")
            String claim,

            @JsonPropertyDescription("Values of the claim that make an operator.")
            List<String> operators,

            @JsonPropertyDescription("Values of the claim that make a viewer.")
            List<String> viewers) {
        public Oidc {
            if (operators.isEmpty() && viewers.isEmpty()) {
                throw new BadUsage("oidc lets nobody in", "List values of the claim under operators or viewers.");
            }
            if (!scopes.contains("openid")) {
                throw new BadUsage("the scopes lack openid", "Add it to the list.");
            }
        }
    }
}
