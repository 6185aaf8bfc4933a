package dev.camelia.model;

import java.time.Instant;
import java.util.Optional;

/**
 * A small file that stands by itself, as one version of it was read.
 *
 * @param modified the store's time for this version, which may be in whole seconds
 * @param announced the exact time of the event that told of this version, if one did
 * @param era is greater than that of every version which a complete listing showed without this one
 */
public record Document(String name, byte[] content, Instant modified, Optional<Instant> announced, long era) {
    /** The kind of the mirror entries that documents become. */
    public static final String KIND = "document";

    public static final int MAX_BYTES = 10_000_000;

    public static Address addressOf(String name) {
        return new Address(KIND, name, "");
    }
}
