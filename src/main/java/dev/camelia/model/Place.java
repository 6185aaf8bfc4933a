package dev.camelia.model;

import java.nio.file.Path;

/**
 * A folder, or one file, as the configuration names it.
 *
 * @param address an absolute path or a URL. Messages show it, so it holds no secret.
 */
public record Place(String address) {
    public static Place of(Path path) {
        return new Place(path.toAbsolutePath().normalize().toString());
    }
}
