package dev.camelia.routes;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_DELETE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;

import dev.camelia.model.Signal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hears from Linux when something changes in a folder on one of this machine's own disks. */
final class FolderEvents implements AutoCloseable {
    static final Duration BETWEEN_GLANCES = Duration.ofSeconds(2);

    /** Network and FUSE file systems tell nothing of what other machines write. */
    private static final Set<String> TELLING = Set.of("ext3", "ext4", "xfs", "btrfs", "f2fs", "tmpfs", "overlay");

    private static final Logger LOG = LoggerFactory.getLogger(FolderEvents.class);

    /** Weak, so that a stopped pipeline need not sign off. */
    private final Map<WatchKey, Set<Signal>> listeners = new HashMap<>();

    /** One thread glances for all who wait, since waking a thread costs more than the glance. */
    private final Map<Signal, BooleanSupplier> glances = new ConcurrentHashMap<>();

    private final Signal closing = new Signal();
    private @Nullable WatchService service;

    /** Returns whether the signal will be raised for changes to this folder or file. */
    boolean tell(Path path, Signal signal) {
        try {
            Path folder = Files.isRegularFile(path) ? path.toRealPath().getParent() : path;
            if (folder == null || !TELLING.contains(Files.getFileStore(folder).type())) {
                return false;
            }
            WatchKey key = folder.register(serviceFor(folder), ENTRY_CREATE, ENTRY_DELETE, ENTRY_MODIFY);
            synchronized (this) {
                listeners
                        .computeIfAbsent(key, first -> Collections.newSetFromMap(new WeakHashMap<>()))
                        .add(signal);
            }
            return true;
        } catch (IOException | ClosedWatchServiceException e) {
            LOG.debug("{} is only listed", path, e);
            return false;
        }
    }

    /** Waits for a signal that was given to {@link #tell}, or for a glance to find something. Returns whether either came. */
    boolean await(Signal signal, long seen, BooleanSupplier glance, Duration longest) throws InterruptedException {
        glances.put(signal, glance);
        try {
            if (closing.count() == 0) {
                signal.await(seen, longest);
            }
            return signal.count() != seen || closing.count() > 0;
        } finally {
            glances.remove(signal);
        }
    }

    private void keepGlancing() {
        try {
            while (closing.count() == 0) {
                closing.await(0, BETWEEN_GLANCES);
                glances.forEach((signal, glance) -> {
                    if (closing.count() > 0 || glance.getAsBoolean()) {
                        signal.raise();
                    }
                });
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void start(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    private synchronized WatchService serviceFor(Path folder) throws IOException {
        if (closing.count() > 0) {
            throw new ClosedWatchServiceException();
        }
        if (service == null) {
            WatchService opened = folder.getFileSystem().newWatchService();
            start("folder-events", () -> listen(opened));
            start("folder-glances", this::keepGlancing);
            service = opened;
        }
        return service;
    }

    private void listen(WatchService events) {
        try {
            while (true) {
                WatchKey key = events.take();
                key.pollEvents();
                boolean valid = key.reset();
                synchronized (this) {
                    listeners.getOrDefault(key, Set.of()).forEach(Signal::raise);
                    if (!valid) {
                        listeners.remove(key);
                    }
                }
            }
        } catch (InterruptedException | ClosedWatchServiceException e) {
            LOG.debug("Folders are no longer watched", e);
        }
    }

    @Override
    public synchronized void close() {
        closing.raise();
        try {
            if (service != null) {
                service.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
