package dev.camelia.testing;

import dev.camelia.model.Location;
import dev.camelia.model.Part;
import dev.camelia.model.Place;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.time.Duration;

/** A snapshot file that exists only as bytes. */
public record MemoryPart(String path, byte[] content) implements Part {
    @Override
    public Location location() {
        return Location.of("full", Location.Role.SNAPSHOTS, new Place("/"), "*", Duration.ZERO);
    }

    @Override
    public String label() {
        return path;
    }

    @Override
    public String input() {
        return path;
    }

    @Override
    public InputStream open() {
        return new ByteArrayInputStream(content);
    }
}
