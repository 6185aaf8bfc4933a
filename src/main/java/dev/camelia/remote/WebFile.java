package dev.camelia.remote;

import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import okhttp3.Request;
import okhttp3.Response;

/** One file at a URL, as a folder with nothing else in it. It is listed by a conditional request. */
final class WebFile extends RemoteFolder {
    /**
     * What the server says of one state of the file.
     *
     * @param onDisk whether it is served as it lies, and so may be caught half written
     */
    private record Version(String entityTag, String lastModified, boolean onDisk) {
        static Version of(Response response) {
            return new Version(
                    Objects.toString(response.header("ETag"), ""),
                    Objects.toString(response.header("Last-Modified"), ""),
                    "bytes".equalsIgnoreCase(response.header("Accept-Ranges")));
        }

        static Optional<Version> parse(String text) {
            String[] parts = text.split("\n", -1);
            return parts.length == 3
                    ? Optional.of(new Version(parts[0], parts[1], Boolean.parseBoolean(parts[2])))
                    : Optional.empty();
        }

        boolean tellsChanges() {
            return !entityTag.isEmpty() || !lastModified.isEmpty();
        }

        String text() {
            return entityTag + "\n" + lastModified + "\n" + onDisk;
        }
    }

    private final WebClient client;
    private final String name;
    /** Begins every version, since what one URL said of its file means nothing to another. */
    private final String origin;

    private volatile Optional<File> last = Optional.empty();

    WebFile(Remote.Web web) {
        super(web);
        client = new WebClient(web, timeout, downloadTimeout);
        origin = Integer.toHexString(client.url.toString().hashCode()) + " ";
        List<String> segments = client.url.pathSegments();
        name = web.name()
                .orElse(segments.get(segments.size() - 1))
                .replace('/', '_')
                .replaceFirst("^$", "feed");
    }

    @Override
    public void recall(String version, Instant modified) {
        last = Optional.of(new File(name, UNKNOWN_SIZE, modified, version)).filter(file -> version.startsWith(origin));
    }

    private Optional<Version> lastVersion() {
        return last.map(File::version)
                .filter(text -> text.startsWith(origin))
                .flatMap(text -> Version.parse(text.substring(origin.length())));
    }

    // A HEAD would be lighter, but signed URLs are signed for GET alone. The body is left unread.
    @Override
    boolean walk(Consumer<File> files) throws IOException {
        Request.Builder request = request();
        lastVersion().ifPresent(known -> {
            if (!known.entityTag().isEmpty()) {
                request.header("If-None-Match", known.entityTag());
            } else {
                request.header("If-Modified-Since", known.lastModified());
            }
        });
        try (Response response = client.send(request.build())) {
            if (response.code() == 404 || response.code() == 410) {
                return false;
            } else if (response.code() == 200) {
                last = Optional.of(fileOf(response));
            } else if (response.code() != 304 || last.isEmpty()) {
                throw new WebClient.Refused(response);
            }
        }
        last.ifPresent(files);
        return true;
    }

    private File fileOf(Response response) {
        Version version = Version.of(response);
        // With nothing to go by, every listing finds a new version, and the content's digest decides.
        String text = version.tellsChanges()
                ? origin + version.text()
                : UUID.randomUUID().toString();
        Instant modified = Optional.ofNullable(response.headers().getInstant("Last-Modified"))
                .orElseGet(() -> Instant.ofEpochMilli(response.receivedResponseAtMillis()));
        return last.filter(file -> file.version().equals(text))
                .orElseGet(() -> new File(name, UNKNOWN_SIZE, modified, text));
    }

    @Override
    void download(File file, OutputStream out) throws IOException {
        try (Response response = client.send(request().build())) {
            if (response.code() != 200) {
                throw new WebClient.Refused(response);
            }
            response.body().byteStream().transferTo(out);
        }
    }

    private Request.Builder request() {
        Request.Builder request = new Request.Builder().url(client.url);
        // Some servers call a packed file an encoding, and the client would then unpack it on the way.
        return name.toLowerCase(Locale.ROOT).endsWith(".gz") ? request.header("Accept-Encoding", "identity") : request;
    }

    /** An answer that a program generates is whole in itself, though the next one may always differ. */
    @Override
    public boolean writesAreAtomic() {
        return lastVersion().filter(Version::onDisk).isEmpty();
    }

    @Override
    public boolean unchanged(File file) {
        return writesAreAtomic() || super.unchanged(file);
    }

    @Override
    Optional<Problem> explain(Exception thrown) {
        return WebClient.explain(thrown);
    }

    @Override
    public void close() {
        client.close();
    }
}
