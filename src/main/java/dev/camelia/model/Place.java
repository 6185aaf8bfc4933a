package dev.camelia.model;

import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A folder, or one file, as the configuration names it.
 *
 * @param address an absolute path or a URL. Messages show it, so it holds no secret.
 * @param remote how to reach it, unless it is on this machine
 */
public record Place(String address, Optional<Remote> remote) {
    public Place(String address) {
        this(address, Optional.empty());
    }

    public static Place of(Path path) {
        return new Place(path.toAbsolutePath().normalize().toString());
    }

    public static Place of(Remote remote) {
        URI url = remote.uri();
        return new Place(url.getScheme() + "://" + remote.host() + url.getPath(), Optional.of(remote));
    }
}
