package dev.camelia.state;

import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The content of a mirror entry, or where it lies. */
public sealed interface Body {
    /** A shorter body is neither compressed nor left in a file, since that would save nothing. */
    int SMALL = 100;

    /** Stored entries depend on this exact function. */
    static long hash(byte[] content) {
        return Hashing.komihash5_0().hashBytesToLong(content);
    }

    record Bytes(byte[] content) implements Body {}

    /** A stretch of a file in the {@link BodyFolder}. */
    record Filed(long file, long offset, int length, long hash) implements Body {
        static final int STORED_BYTES = 32;
        private static final int MARK = -1;

        byte[] stored() {
            return ByteBuffer.allocate(STORED_BYTES)
                    .putInt(MARK)
                    .putLong(file)
                    .putLong(offset)
                    .putInt(length)
                    .putLong(hash)
                    .array();
        }

        static Optional<Filed> in(byte[] stored) {
            ByteBuffer in = ByteBuffer.wrap(stored);
            return in.getInt() == MARK
                    ? Optional.of(new Filed(in.getLong(), in.getLong(), in.getInt(), in.getLong()))
                    : Optional.empty();
        }
    }
}
