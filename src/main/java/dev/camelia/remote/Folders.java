package dev.camelia.remote;

import dev.camelia.inbox.Folder;
import dev.camelia.inbox.LocalFolder;
import dev.camelia.model.Location;
import java.nio.file.Path;
import java.util.function.Function;

/** Opens the folder behind a location. */
public final class Folders implements Function<Location, Folder> {
    @Override
    public Folder apply(Location location) {
        return new LocalFolder(Path.of(location.address()));
    }
}
