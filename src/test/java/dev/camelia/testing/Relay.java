package dev.camelia.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Passes connections on to a loopback HTTP server, and counts the downloads in them. */
final class Relay implements AutoCloseable {
    private static final Pattern DOWNLOAD = Pattern.compile("(?m)^GET /[^ ?]+\\.[a-z]+[ ?]");

    final AtomicInteger downloads = new AtomicInteger();
    /** A connection is dropped just before this text would pass. */
    volatile Optional<String> cutAt = Optional.empty();

    private final ServerSocket door;

    Relay(int target) {
        try {
            door = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        background(() -> {
            while (!door.isClosed()) {
                Socket client = door.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
                background(() -> pass(client, server));
                background(() -> pass(server, client));
            }
        });
    }

    int port() {
        return door.getLocalPort();
    }

    private void pass(Socket from, Socket to) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[1 << 16];
            for (int length = from.getInputStream().read(buffer);
                    length >= 0;
                    length = from.getInputStream().read(buffer)) {
                if (DOWNLOAD.matcher(new String(buffer, 0, Math.min(length, 1000), StandardCharsets.ISO_8859_1))
                        .lookingAt()) {
                    downloads.incrementAndGet();
                }
                int cut = cutAt.isPresent()
                        ? new String(buffer, 0, length, StandardCharsets.ISO_8859_1).indexOf(cutAt.orElseThrow())
                        : -1;
                to.getOutputStream().write(buffer, 0, cut < 0 ? length : cut);
                if (cut >= 0) {
                    return;
                }
            }
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void background(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // One side has hung up, which is how a connection ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(door);
    }
}
