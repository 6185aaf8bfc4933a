package dev.camelia.model;

import java.util.List;

/** One statement of an input about one mirror entry. */
public sealed interface Edit {
    Address address();

    /** What a full export replaces as a whole: a feed, a catalog, a price book. Messages show this text. */
    String container();

    /** The whole entry. It counts as changed when its body differs, so links must follow from the body. */
    record Put(Address address, String container, byte[] body, List<Link> links, int line) implements Edit {
        public Put(Address address, String container, byte[] body) {
            this(address, container, body, List.of(), 0);
        }
    }

    /** A change that only {@link FileFormat#combine} understands. */
    record Patch(Address address, String container, byte[] body, int line) implements Edit {}

    record Remove(Address address, String container) implements Edit {}
}
