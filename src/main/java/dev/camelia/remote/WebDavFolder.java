package dev.camelia.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.springframework.web.util.UriUtils;

/** A WebDAV collection, or one file in one. Only names are taken from the server's links, never hosts or paths. */
final class WebDavFolder extends RemoteFolder {
    private static final RequestBody PROPERTIES = RequestBody.create(
            "<?xml version=\"1.0\"?><propfind xmlns=\"DAV:\"><prop><resourcetype/><getcontentlength/><getlastmodified/><getetag/></prop></propfind>",
            MediaType.get("application/xml; charset=utf-8"));

    private final WebClient client;
    private volatile boolean oneFile;

    WebDavFolder(Remote.Web web) {
        super(web);
        client = new WebClient(web, timeout, downloadTimeout);
    }

    @Override
    boolean walk(Consumer<File> files) throws IOException {
        AtomicBoolean collection = new AtomicBoolean();
        boolean exists = properties(client.url, 1, files, () -> collection.set(true));
        oneFile = exists && !collection.get() && !client.url.encodedPath().endsWith("/");
        return exists;
    }

    @Override
    public Optional<File> find(String name) {
        List<File> found = new ArrayList<>();
        attempt(
                Text.shorten(name, 200) + " cannot be looked up in " + address,
                () -> properties(urlOf(name), 0, found::add, () -> {}));
        // Only a listing tells a missing file from a missing folder.
        return found.stream().findFirst().or(() -> super.find(name));
    }

    private boolean properties(HttpUrl url, int depth, Consumer<File> files, Runnable collection) throws IOException {
        try (Response response = client.send(new Request.Builder()
                .url(url)
                .method("PROPFIND", PROPERTIES)
                .header("Depth", Integer.toString(depth))
                .build())) {
            if (response.code() == 404) {
                return false;
            } else if (response.code() == 200 || response.code() == 405 || response.code() == 501) {
                throw new WebClient.Refused(new Problem(
                        "the server answered " + response.code() + ", which is not WebDAV",
                        "If the address is that of one file, add webdav: false."));
            } else if (response.code() != 207) {
                throw new WebClient.Refused(response);
            }
            MultiStatus.read(response.body().byteStream(), url, files, collection);
            return true;
        }
    }

    @Override
    void download(File file, OutputStream out) throws IOException {
        try (Response response = client.send(new Request.Builder()
                .url(urlOf(file.name()))
                .header("Accept-Encoding", "identity")
                .build())) {
            if (response.code() != 200) {
                throw new WebClient.Refused(response);
            }
            response.body().byteStream().transferTo(out);
        }
    }

    private HttpUrl urlOf(String name) {
        return oneFile
                ? client.url
                : client.url
                        .newBuilder()
                        .addEncodedPathSegment(UriUtils.encode(name, UTF_8))
                        .build();
    }

    @Override
    public int parallelReads() {
        return 4;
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
