package dev.camelia.local;

import com.sun.net.httpserver.HttpServer;
import dev.camelia.local.store.Keys;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A running stand-in for Algolia. It keeps everything in memory, and any application id is an application of its own. */
public final class LocalAlgolia implements AutoCloseable {
    public static final String APP_ID = "local";
    /** Any key that was not made through the keys API is an admin key; this is the one that the docs use. */
    public static final String ADMIN_KEY = "local-admin-key";
    /** The search-only key that every application starts with. */
    public static final String SEARCH_KEY = Keys.SEARCH_ONLY;

    private static final int BACKLOG = 256;

    static {
        // Without it the JDK's server adds about 40 ms to each call.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final HttpServer server;
    private final ExecutorService threads;
    private final String host;

    private LocalAlgolia(LocalOptions options) throws IOException {
        host = options.host();
        server = HttpServer.create(new InetSocketAddress(host, options.port()), BACKLOG);
        threads = Executors.newCachedThreadPool(work -> {
            Thread thread = new Thread(work, "local-algolia");
            thread.setDaemon(true);
            return thread;
        });
        server.setExecutor(threads);
        server.createContext("/", new Gateway(options));
        server.start();
    }

    /** @throws UncheckedIOException if the address cannot be listened on */
    public static LocalAlgolia start(LocalOptions options) {
        try {
            return new LocalAlgolia(options);
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "the local Algolia cannot listen on " + options.host() + ":" + options.port() + ": "
                            + e.getMessage(),
                    e);
        }
    }

    public URI url() {
        InetSocketAddress address = server.getAddress();
        try {
            return new URI(
                    "http",
                    null,
                    address.getAddress().isAnyLocalAddress() ? "127.0.0.1" : host,
                    address.getPort(),
                    null,
                    null,
                    null);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
