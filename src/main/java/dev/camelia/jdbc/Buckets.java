package dev.camelia.jdbc;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Checksums of numbered things, by ranges of their numbers. Comparing two tells which ranges changed. Sums can be
 * added, so the ranges double in width whenever there are too many, and the whole always fits a cursor.
 */
public final class Buckets {
    public static final int MOST = 4096;

    private static final String TAG = "sums:";

    /** The numbers {@code from} to {@code to}, both included. */
    public record Range(long from, long to) {
        public LongStream numbers() {
            return LongStream.rangeClosed(from, to);
        }
    }

    private Map<Long, Long> sums = new HashMap<>();
    private int shift;

    /** Starts with ranges of 2 to the power of {@code shift} numbers. */
    public Buckets(int shift) {
        this.shift = shift;
    }

    /** Empty for the cursor of another way of watching. */
    public static Optional<Buckets> parse(String cursor) {
        if (!cursor.startsWith(TAG)) {
            return Optional.empty();
        }
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(cursor.substring(TAG.length())));
        Buckets buckets = new Buckets(bytes.get());
        while (bytes.hasRemaining()) {
            buckets.sums.put(bytes.getLong(), bytes.getLong());
        }
        return Optional.of(buckets);
    }

    /** With the narrowest ranges that can have room for so many numbers. */
    static Buckets forAtLeast(long numbers) {
        return new Buckets(Long.SIZE - Long.numberOfLeadingZeros(numbers / (MOST + 1)));
    }

    public synchronized int shift() {
        return shift;
    }

    public synchronized void add(long number, long checksum) {
        sums.merge(number >> shift, checksum, Long::sum);
        while (sums.size() > MOST) {
            widenTo(shift + 1);
        }
    }

    /** The ranges in which something was added, changed or removed, in order. Both may be widened to match. */
    public List<Range> changedSince(Buckets earlier) {
        earlier.widenTo(shift);
        widenTo(earlier.shift);
        return Stream.concat(sums.keySet().stream(), earlier.sums.keySet().stream())
                .filter(bucket -> !Objects.equals(sums.get(bucket), earlier.sums.get(bucket)))
                .distinct()
                .sorted()
                .map(bucket -> new Range(bucket << shift, ((bucket + 1) << shift) - 1))
                .toList();
    }

    private void widenTo(int wider) {
        if (wider > shift) {
            int by = wider - shift;
            sums = sums.entrySet().stream()
                    .collect(Collectors.toMap(sum -> sum.getKey() >> by, Map.Entry::getValue, Long::sum));
            shift = wider;
        }
    }

    /** At most 88 KB of text. */
    public String toCursor() {
        ByteBuffer bytes = ByteBuffer.allocate(1 + 16 * sums.size()).put((byte) shift);
        new TreeMap<>(sums).forEach((bucket, sum) -> bytes.putLong(bucket).putLong(sum));
        return TAG + Base64.getEncoder().encodeToString(bytes.array());
    }
}
