package dev.camelia.remote;

import dev.camelia.model.Remote;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** A prefix, or one object, in a store that has keys instead of folders and shows an object only once it is whole. */
abstract class ObjectStore extends RemoteFolder {
    static final int PARALLEL = 16;

    private final String path;
    private final boolean deep;
    /** What stands before a file's name in its key. */
    private volatile String prefix;

    private volatile Optional<File> fetched = Optional.empty();

    /** @param deep whether names with further slashes in them count */
    ObjectStore(Remote remote, boolean deep) {
        super(remote);
        this.deep = deep;
        path = remote.uri().getPath().replaceFirst("^/", "");
        prefix = folderPrefix();
    }

    /** Hands over the objects under a prefix, page by page and named by their keys. False if the store is not there. */
    abstract boolean keys(String keyPrefix, boolean belowSlashes, Consumer<File> objects);

    private String folderPrefix() {
        return path.isEmpty() || path.endsWith("/") ? path : path + "/";
    }

    @Override
    final boolean walk(Consumer<File> files) {
        String folder = folderPrefix();
        AtomicBoolean any = new AtomicBoolean();
        boolean exists = keys(folder, deep, object -> {
            any.set(true);
            if (!object.name().endsWith("/")) {
                files.accept(named(object, object.name().substring(folder.length())));
            }
        });
        if (any.get()) {
            prefix = folder;
        } else if (exists && !folder.equals(path)) {
            keys(path, false, object -> {
                if (object.name().equals(path)) {
                    prefix = path.substring(0, path.lastIndexOf('/') + 1);
                    files.accept(named(object, path.substring(prefix.length())));
                }
            });
        }
        return exists;
    }

    final String keyOf(String name) {
        return prefix + name;
    }

    static File named(File object, String name) {
        return new File(name, object.size(), object.modified(), object.version());
    }

    @Override
    public final Path fetch(File file, Path scratch) throws IOException {
        fetched = Optional.empty();
        Path copy = super.fetch(file, scratch);
        fetched = Optional.of(file);
        return copy;
    }

    /** A download asks for its version, so one that succeeded is good however soon the object is replaced. */
    @Override
    public final boolean unchanged(File file) {
        return fetched.equals(Optional.of(file)) || super.unchanged(file);
    }

    @Override
    public final boolean writesAreAtomic() {
        return true;
    }

    @Override
    public final int parallelReads() {
        return PARALLEL;
    }
}
