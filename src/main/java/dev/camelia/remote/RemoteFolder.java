package dev.camelia.remote;

import dev.camelia.inbox.Folder;
import dev.camelia.model.Failure;
import dev.camelia.model.Place;
import dev.camelia.model.Problem;
import dev.camelia.model.Remote;
import dev.camelia.model.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.http.HttpTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.commons.io.output.ProxyOutputStream;
import org.springframework.core.NestedExceptionUtils;

/** What all remote folders share: their limits, the check that a download is whole, and the wording of failures. */
abstract class RemoteFolder implements Folder {
    static final int MAX_FILES = 200_000;
    static final long UNKNOWN_SIZE = -1;

    private static final long MAX_BYTES = 50_000_000_000L;
    private static final Duration HALF_A_MINUTE = Duration.ofSeconds(30);

    final String address;
    final Duration timeout;
    final Duration downloadTimeout;
    private final Duration pause;

    RemoteFolder(Remote remote) {
        address = Place.of(remote).address();
        timeout = timeoutOf(remote);
        downloadTimeout = remote.downloadTimeout().orElse(Duration.ofHours(1));
        pause = Collections.max(List.of(remote.every().orElse(HALF_A_MINUTE), Duration.ofMillis(1)));
    }

    static Duration timeoutOf(Remote remote) {
        return remote.timeout().orElse(HALF_A_MINUTE);
    }

    /** Hands over every file, and returns whether the folder is there. */
    abstract boolean walk(Consumer<File> files) throws IOException;

    abstract void download(File file, OutputStream out) throws IOException;

    /** The failure for an exception of this folder's client, if more can be said than its message does. */
    Optional<Problem> explain(Exception thrown) {
        return Optional.empty();
    }

    @Override
    public final Optional<List<File>> list() {
        List<File> files = new ArrayList<>();
        boolean exists = attempt(
                address + " cannot be listed",
                () -> walk(file -> {
                    if (files.add(file) && files.size() > MAX_FILES) {
                        throw new Failure(
                                address + " has more than " + Text.number(MAX_FILES) + " files",
                                "Name a folder with fewer, or remove old ones.");
                    }
                }));
        return exists ? Optional.of(files) : Optional.empty();
    }

    @Override
    public Optional<File> find(String name) {
        return list().orElseThrow(() -> Folder.missing(address)).stream()
                .filter(file -> file.name().equals(name))
                .findFirst();
    }

    @Override
    public boolean unchanged(File file) {
        return find(file.name()).equals(Optional.of(file));
    }

    @Override
    public Path fetch(File file, Path scratch) throws IOException {
        // The server chooses the name, so it is never part of a path here.
        Path copy = scratch.resolve("content");
        try (OutputStream out = Files.newOutputStream(copy)) {
            copy(file, out, MAX_BYTES);
        }
        return copy;
    }

    @Override
    public final byte[] read(File file, int mostBytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream((int) Math.max(0, Math.min(file.size(), mostBytes)));
        copy(file, out, mostBytes);
        return out.toByteArray();
    }

    private void copy(File file, OutputStream out, long mostBytes) {
        attempt(Text.shorten(file.name(), 200) + " cannot be downloaded from " + address, () -> {
            Bounded bounded = new Bounded(out, mostBytes);
            download(file, bounded);
            if (file.size() != UNKNOWN_SIZE && bounded.bytes != file.size()) {
                throw new IOException(
                        "it ended after " + Text.number(bounded.bytes) + " of " + Text.count(file.size(), "byte"));
            }
            return true;
        });
    }

    @Override
    public final Duration pause() {
        return pause;
    }

    interface Call<T> {
        T run() throws IOException;
    }

    /** The client's exception is not kept as the cause, since its message may quote a signed URL. */
    final <T> T attempt(String what, Call<T> call) {
        try {
            return call.run();
        } catch (Failure e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            Problem problem =
                    Failure.within(e).map(Failure::problem).or(() -> explain(e)).orElseGet(() -> unreachable(e));
            throw new Failure(what + ": " + problem.cause(), problem.remedy());
        }
    }

    private Problem unreachable(Exception thrown) {
        if (Failure.causes(thrown)
                .anyMatch(cause -> cause instanceof InterruptedIOException
                        || cause instanceof TimeoutException
                        || cause instanceof HttpTimeoutException)) {
            return new Problem(
                    "the server did not answer in time",
                    "Check the server, or raise timeout (" + Text.duration(timeout) + ") or download-timeout ("
                            + Text.duration(downloadTimeout) + ").");
        }
        Throwable root = NestedExceptionUtils.getMostSpecificCause(thrown);
        String message = String.valueOf(root.getMessage()).replaceAll("\\?\\S+", "");
        return new Problem(
                root.getClass() == IOException.class
                        ? Text.shorten(message, 200)
                        : root.getClass().getSimpleName()
                                + (root.getMessage() == null ? "" : ": " + Text.shorten(message, 200)),
                "Check the server and the network; it is tried again by itself.");
    }

    /** @param code the service's own word for the error, or empty */
    static Problem refusal(int status, String code) {
        String remedy = switch (status) {
            case 401, 403 -> "Check that the credentials are right, have not expired, and may list and read there.";
            case 301, 400, 404 -> "Check the address and its settings.";
            default -> "It is tried again by itself.";
        };
        return new Problem(
                "the server answered " + status + (code.isEmpty() ? "" : " " + Text.shorten(code, 60)), remedy);
    }

    private final class Bounded extends ProxyOutputStream {
        private final long started = System.nanoTime();
        private final long mostBytes;
        private long bytes;

        Bounded(OutputStream out, long mostBytes) {
            super(out);
            this.mostBytes = mostBytes;
        }

        @Override
        protected void beforeWrite(int more) throws IOException {
            bytes += more;
            if (bytes > mostBytes) {
                throw new IOException("it is larger than " + Text.count(mostBytes, "byte"));
            }
            if (downloadTimeout.minusNanos(System.nanoTime() - started).isNegative()) {
                throw new IOException("it takes longer than its download-timeout of " + Text.duration(downloadTimeout));
            }
        }
    }
}
