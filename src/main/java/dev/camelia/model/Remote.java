package dev.camelia.model;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** How to reach a place on another machine. The scheme of its URL says which kind it is. */
public sealed interface Remote {
    String EVERY = "The shortest pause between two listings; 30s unless given.";
    String TIMEOUT = "How long the server may stay silent; 30s unless given.";
    String DOWNLOAD_TIMEOUT = "How long one download may take; 1h unless given.";

    /** A secret, since its query or user part may hold one. */
    Secret url();

    Optional<Duration> every();

    Optional<Duration> timeout();

    Optional<Duration> downloadTimeout();

    default URI uri() {
        return parse(url().reveal());
    }

    /** The host and port, or the bucket or container. */
    default String host() {
        String authority = uri().getRawAuthority();
        return authority.substring(authority.lastIndexOf('@') + 1);
    }

    static Class<? extends Remote> kindOf(String url) {
        String scheme = parse(url).getScheme();
        return switch (scheme.toLowerCase(Locale.ROOT)) {
            case "azure" -> Azure.class;
            case "s3" -> S3.class;
            case "sftp" -> Sftp.class;
            case "http", "https" -> Web.class;
            default ->
                throw new BadUsage(
                        "files cannot be read from " + scheme + "://",
                        "Give a path, or a URL that starts with azure://, s3://, sftp://, https:// or http://.");
        };
    }

    private static URI parse(String url) {
        String reason = "it names no host";
        try {
            URI uri = new URI(url.replace(" ", "%20"));
            if (uri.getScheme() != null && uri.getRawAuthority() != null) {
                return uri;
            }
        } catch (URISyntaxException e) {
            reason = e.getReason() + " at position " + e.getIndex();
        }
        throw new BadUsage("the URL cannot be read: " + reason, "Write it as scheme://host/path, percent-encoded.");
    }

    private static void require(boolean condition, String cause, String remedy) {
        if (!condition) {
            throw new BadUsage(cause, remedy);
        }
    }

    record Azure(
            @JsonPropertyDescription("azure://container, with a folder or blob after it if needed.")
            Secret url,

            @JsonPropertyDescription("The storage account's connection string, with a key or a SAS.")
            Secret connectionString,

            @JsonPropertyDescription("Opens the Event Grid webhook for this container to callers that know it.")
            Optional<Secret> webhookSecret,

            @JsonPropertyDescription(EVERY) Optional<Duration> every,
            @JsonPropertyDescription(TIMEOUT) Optional<Duration> timeout,
            @JsonPropertyDescription(DOWNLOAD_TIMEOUT) Optional<Duration> downloadTimeout)
            implements Remote {
        public Azure {
            require(
                    webhookSecret.filter(secret -> secret.reveal().isBlank()).isEmpty(),
                    "webhook-secret is empty",
                    "Give a long random text, or leave it out to keep the webhook closed.");
        }
    }

    record S3(
            @JsonPropertyDescription("s3://bucket, with a folder or object after it if needed.")
            Secret url,

            @JsonPropertyDescription("The bucket's region; needed unless there is an endpoint.")
            Optional<String> region,

            @JsonPropertyDescription("The address of a store that is not Amazon's.")
            Optional<URI> endpoint,

            @JsonPropertyDescription("The access key's id.") Optional<Secret> accessKey,

            @JsonPropertyDescription("The secret access key.")
            Optional<Secret> secretKey,

            @JsonPropertyDescription("The token of temporary credentials.")
            Optional<Secret> sessionToken,

            @JsonPropertyDescription("Whether to use the machine's own AWS role or profile in place of keys.")
            Optional<Boolean> defaultCredentials,

            @JsonPropertyDescription(EVERY) Optional<Duration> every,
            @JsonPropertyDescription(TIMEOUT) Optional<Duration> timeout,
            @JsonPropertyDescription(DOWNLOAD_TIMEOUT) Optional<Duration> downloadTimeout)
            implements Remote {
        public S3 {
            require(
                    accessKey.isPresent() == secretKey.isPresent()
                            && accessKey.isPresent() != defaultCredentials.orElse(false),
                    "an S3 location needs one kind of credentials",
                    "Give url with access-key and secret-key, or with default-credentials: true.");
            require(
                    region.isPresent() || endpoint.isPresent(),
                    "an S3 location needs a region",
                    "Give region, or the endpoint of a compatible store.");
        }
    }

    record Sftp(
            @JsonPropertyDescription("sftp://host:port/path. A path that starts with /~/ is in the user's home.")
            Secret url,

            @JsonPropertyDescription("The user, unless the URL names one.")
            Optional<String> user,

            @JsonPropertyDescription("The user's password.") Optional<Secret> password,

            @JsonPropertyDescription("The file of the user's private key.")
            Optional<Path> privateKey,

            @JsonPropertyDescription("The private key's passphrase.")
            Optional<Secret> passphrase,

            @JsonPropertyDescription("The server's keys, as SHA256: fingerprints or as lines of known_hosts.")
            List<String> hostKey,

            @JsonPropertyDescription(EVERY) Optional<Duration> every,
            @JsonPropertyDescription(TIMEOUT) Optional<Duration> timeout,
            @JsonPropertyDescription(DOWNLOAD_TIMEOUT) Optional<Duration> downloadTimeout)
            implements Remote {
        public Sftp {
            URI uri = parse(url.reveal());
            require(uri.getHost() != null, "the SFTP URL has no valid host name", "Write it as sftp://host:port/path.");
            require(
                    !hostKey.isEmpty(),
                    "an SFTP location needs the server's host-key",
                    "Give url with host-key. This prints it: ssh-keyscan " + uri.getHost() + " | ssh-keygen -lf -");
            require(
                    (user.isPresent() || uri.getUserInfo() != null) && (password.isPresent() || privateKey.isPresent()),
                    "an SFTP location needs credentials",
                    "Give user, and password or private-key.");
        }
    }

    record Web(
            @JsonPropertyDescription("The address of one file, or of a WebDAV folder.")
            Secret url,

            @JsonPropertyDescription(
                    "Whether it is a WebDAV folder. Unless given: if it ends in / or has /webdav/ in it.")
            Optional<Boolean> webdav,

            @JsonPropertyDescription("The file's name, if the URL does not end in one that shows its format.")
            Optional<String> name,

            @JsonPropertyDescription("The user, for basic authentication.")
            Optional<String> user,

            @JsonPropertyDescription("The user's password or access key.")
            Optional<Secret> password,

            @JsonPropertyDescription("OAuth client credentials.")
            Optional<OAuth> oauth,

            @JsonPropertyDescription("Further request headers, such as an API key.")
            Map<String, Secret> headers,

            @JsonPropertyDescription(EVERY) Optional<Duration> every,
            @JsonPropertyDescription(TIMEOUT) Optional<Duration> timeout,
            @JsonPropertyDescription(DOWNLOAD_TIMEOUT) Optional<Duration> downloadTimeout)
            implements Remote {
        public Web {
            require(user.isPresent() == password.isPresent(), "user and password go together", "Give both.");
            require(user.isEmpty() || oauth.isEmpty(), "user and oauth are both given", "Keep one of them.");
            headers.forEach((header, value) -> require(
                    header.matches("[!-~]+") && value.reveal().matches("[ -~]*"),
                    "the header " + Text.quote(header) + " has a character that HTTP does not allow",
                    "Use printable ASCII."));
        }

        public boolean isFolder() {
            String path = uri().getPath();
            return webdav.orElse(name.isEmpty() && (path.endsWith("/") || path.contains("/webdav/")));
        }
    }

    record OAuth(
            @JsonPropertyDescription("Where tokens are issued.")
            URI tokenUrl,

            @JsonPropertyDescription("The API client's id.") String clientId,

            @JsonPropertyDescription("The API client's secret.")
            Secret clientSecret,

            @JsonPropertyDescription("The scopes to ask for, with spaces between them.")
            Optional<String> scope) {}
}
