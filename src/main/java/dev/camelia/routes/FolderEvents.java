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
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hears from Linux when something changes in a folder on one of this machine's own disks. */
final class FolderEvents implements AutoCloseable {
    /** Network and FUSE file systems tell nothing of what other machines write. */
    private static final Set<String> TELLING = Set.of("ext3", "ext4", "xfs", "btrfs", "f2fs", "tmpfs", "overlay");

    private static final Logger LOG = LoggerFactory.getLogger(FolderEvents.class);

    /** Weak, so that a stopped pipeline need not sign off. */
    private final Map<WatchKey, Set<Signal>> listeners = new HashMap<>();

    private @Nullable WatchService service;
    private boolean closed;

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

    private synchronized WatchService serviceFor(Path folder) throws IOException {
        if (closed) {
            throw new ClosedWatchServiceException();
        }
        if (service == null) {
            WatchService opened = folder.getFileSystem().newWatchService();
            Thread thread = new Thread(() -> listen(opened), "folder-events");
            thread.setDaemon(true);
            thread.start();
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
        closed = true;
        try {
            if (service != null) {
                service.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
