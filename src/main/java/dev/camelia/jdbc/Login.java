package dev.camelia.jdbc;

import dev.camelia.model.BadUsage;
import dev.camelia.model.Secret;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a database is and who reads it. It prints without secrets.
 *
 * @param driver a jar with the driver, for a database that needs its own
 */
public record Login(String url, Optional<String> user, Optional<Secret> password, Optional<Path> driver) {
    private static final Pattern SECRETS = Pattern.compile(
            "(?i)(?:password|pwd|secret|token)\\w*=([^&;)]+)|//[^/:@?]*:([^?]+)@|:thin:[^/@]+/([^@]+)@");

    /** A user and password, told from a host and port whose options hold an @. */
    private static final Pattern BEFORE_HOST = Pattern.compile("//[^/:@?;\\[(]*:(?!\\d+[/?;,:]).*@");

    public Login {
        if (!url.startsWith("jdbc:")) {
            throw new BadUsage(
                    "url is not a JDBC URL",
                    "Write it as jdbc:mariadb://host/database, jdbc:postgresql://host/database or jdbc:sqlite:file.");
        }
    }

    public Login(String url, Optional<String> user, Optional<Secret> password) {
        this(url, user, password, Optional.empty());
    }

    public Login(String url) {
        this(url, Optional.empty(), Optional.empty());
    }

    /** A driver's message without the URL's options or any password. */
    public String scrub(String message) {
        String scrubbed = message.replace(url, toString());
        for (String secret : secrets()) {
            scrubbed = scrubbed.replace(secret, "****");
        }
        return scrubbed;
    }

    /** The URL with its other options, for a configuration file. */
    public String withoutPassword() {
        return url.replaceAll("(?i)(?<=[?&;])(password|pwd)=[^&;]*[&;]?", "").replaceFirst("[?&;]$", "");
    }

    /**
     * For a configuration file: the URL without its password, and with a variable for each other secret in it.
     *
     * @param findings told which variables to set
     */
    public String withVariables(Consumer<String> findings) {
        return Pattern.compile("(?i)(?<=[?&;])(\\w*(?:password|secret|token)\\w*)=[^&;]*")
                .matcher(withoutPassword())
                .replaceAll(option -> {
                    String variable = "DB_" + option.group(1).toUpperCase(Locale.ROOT);
                    findings.accept(option.group(1) + " is not written to the file. Set " + variable + " to it.");
                    return "$1=\\${" + variable + "}";
                });
    }

    boolean hasPasswordBeforeHost() {
        return BEFORE_HOST.matcher(url).find();
    }

    private List<String> secrets() {
        List<String> secrets = new ArrayList<>();
        password.map(Secret::reveal).ifPresent(secrets::add);
        for (Matcher found = SECRETS.matcher(url); found.find(); ) {
            for (int group = 1; group <= found.groupCount(); group++) {
                Optional.ofNullable(found.group(group)).ifPresent(secrets::add);
            }
        }
        secrets.removeIf(String::isEmpty);
        return secrets;
    }

    @Override
    public String toString() {
        // An @ ends a login only before the options begin; in those it may be part of a password.
        return BEFORE_HOST
                .matcher(url)
                .replaceFirst("//")
                .replaceFirst("(?i)([?;][\\w. ]+|[:,/(]\\w*(password|pwd|secret|token)\\w*)=.*", "")
                .replaceFirst("//.*@", "//")
                .replaceFirst(":thin:[^@]*@", ":thin:@")
                .replaceFirst("[?;].*", "");
    }
}
