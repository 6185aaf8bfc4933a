package dev.camelia.console.access;

import dev.camelia.config.Configuration;
import dev.camelia.config.ServerSettings;
import dev.camelia.config.ServerSettings.Role;
import dev.camelia.model.BadUsage;
import dev.camelia.model.Failure;
import dev.camelia.model.Secret;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.security.authentication.AuthenticationProvider;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.GrantedAuthority;
import org.springframework.security.core.authority.AuthorityUtils;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.keygen.KeyGenerators;

/** Those who sign in with a password. */
public final class Accounts {
    public static final String ADMIN = "admin";

    private final Map<String, ServerSettings.User> users;
    private final Optional<Path> passwordFile;

    public Accounts(Configuration config) {
        ServerSettings server = config.server();
        Path folder = config.state().startsWith("jdbc:") ? config.file().resolveSibling("") : Path.of(config.state());
        passwordFile = server.users().isEmpty() && server.oidc().isEmpty()
                ? Optional.of(folder.resolve("console-password"))
                : Optional.empty();
        users = passwordFile.map(file -> Map.of(ADMIN, admin(file))).orElse(server.users());
    }

    /** Where the generated password is, if nobody is configured. */
    public Optional<Path> passwordFile() {
        return passwordFile;
    }

    boolean has(String name) {
        return users.containsKey(name);
    }

    public boolean isEmpty() {
        return users.isEmpty();
    }

    /** The name of the person whom this thread serves, if they may act. */
    public static Optional<String> actingCaller() {
        return Optional.ofNullable(SecurityContextHolder.getContext().getAuthentication())
                .filter(caller -> caller.getAuthorities().containsAll(rightsOf(Role.OPERATOR)))
                .map(java.security.Principal::getName);
    }

    static List<GrantedAuthority> rightsOf(Role role) {
        return role == Role.OPERATOR
                ? AuthorityUtils.createAuthorityList(Role.VIEWER.name(), role.name())
                : AuthorityUtils.createAuthorityList(role.name());
    }

    static String randomKey() {
        return Base64.getUrlEncoder()
                .encodeToString(KeyGenerators.secureRandom(18).generateKey());
    }

    AuthenticationProvider provider() {
        return new DaoAuthenticationProvider(name -> {
            ServerSettings.User user = users.get(name);
            if (user == null) {
                throw new UsernameNotFoundException("no such user");
            }
            String password = user.password().reveal();
            return new User(
                    name, password.startsWith("{bcrypt}") ? password : "{noop}" + password, rightsOf(user.role()));
        });
    }

    private static ServerSettings.User admin(Path file) {
        try {
            Files.createDirectories(file.getParent());
            if (Files.notExists(file)) {
                // A temporary file is its owner's alone from the start.
                Files.move(
                        Files.writeString(Files.createTempFile(file.getParent(), "password", ""), randomKey() + "\n"),
                        file);
            }
            return new ServerSettings.User(new Secret(Files.readString(file).strip()), Role.OPERATOR);
        } catch (IOException | BadUsage e) {
            throw new Failure(
                    "the console's password cannot be kept in " + file + ": " + e.getMessage(),
                    "Delete the file to have a new one made, or name users under server.users.");
        }
    }
}
