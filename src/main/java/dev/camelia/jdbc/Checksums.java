package dev.camelia.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Finds changed ids with no help from the database's owner. MySQL or MariaDB sums up each table by ranges of ids, so
 * a few thousand numbers cross the network whatever the size of the catalog.
 *
 * <p>A row that changes and changes back between two comparisons is not seen. A unit built in that time for another
 * reason is stale, so a source also goes through every unit now and then.
 */
public final class Checksums {
    /**
     * Rows that belong to ids. All of this is SQL.
     *
     * @param from what follows {@code FROM}: a table, or joins and a {@code WHERE}
     * @param id a whole number that is not negative; rows where it is null are left out
     * @param keys whole numbers that matter and are never null, which the server sums up faster than other values
     * @param columns the other values that matter
     */
    public record Probe(String from, String id, List<String> keys, List<String> columns) {
        public static Probe of(String from, String id, String... columns) {
            return new Probe(from, id, List.of(), List.of(columns));
        }

        public static Probe keyed(String from, String id, String... keys) {
            return new Probe(from, id, List.of(keys), List.of());
        }

        public Probe with(String... values) {
            return new Probe(from, id, keys, List.of(values));
        }
    }

    /**
     * What is compared as one.
     *
     * @param ids how many there are at least, which spares a first comparison a sum for each single one
     */
    public record Subject(List<Probe> probes, Optional<String> cursor, long ids) {}

    /**
     * @param first whether there was no cursor to compare with; then nothing is listed as changed
     * @param changed ranges that hold every added, changed or removed id, and their neighbours
     */
    public record Comparison(String cursor, boolean first, List<Buckets.Range> changed) {
        /** Includes numbers that are no id, or no longer one. */
        public LongStream ids() {
            return changed.stream().flatMapToLong(Buckets.Range::numbers);
        }
    }

    private Checksums() {}

    /** One query for each probe. */
    public static Comparison compare(Queries db, List<Probe> probes, Optional<String> cursor) {
        return compare(db, List.of(new Subject(probes, cursor, 0)), 1).get(0);
    }

    /**
     * A comparison for each subject, in their order.
     *
     * @param atOnce how many queries may run side by side; more than one needs a pool
     */
    public static List<Comparison> compare(Queries db, List<Subject> subjects, int atOnce) {
        List<Runnable> queries = new ArrayList<>();
        List<Supplier<Comparison>> results = new ArrayList<>();
        for (Subject subject : subjects) {
            Optional<Buckets> earlier = subject.cursor.flatMap(Buckets::parse);
            Buckets now =
                    earlier.map(known -> new Buckets(known.shift())).orElseGet(() -> Buckets.forAtLeast(subject.ids));
            subject.probes.forEach(probe -> queries.add(() -> sum(db, probe, now)));
            results.add(() -> {
                List<Buckets.Range> changed = earlier.map(now::changedSince).orElse(List.of());
                return new Comparison(now.toCursor(), earlier.isEmpty(), changed);
            });
        }
        SideBySide.forEach(queries, atOnce, Runnable::run);
        return results.stream().map(Supplier::get).toList();
    }

    private static void sum(Queries db, Probe probe, Buckets sums) {
        int shift = sums.shift();
        // Odd and different for each probe, so that a value that moves between tables shows.
        long weight = 2L
                        * (probe.from
                                        + Stream.concat(probe.keys.stream(), probe.columns.stream())
                                                .toList())
                                .hashCode()
                + 1;
        db.each(
                "SELECT (%s) >> %d, %s FROM %s GROUP BY 1".formatted(probe.id(), shift, checksum(probe), probe.from()),
                row -> {
                    long range = row.getLong(1);
                    if (!row.wasNull()) {
                        sums.add(range << shift, row.getLong(2) * weight);
                    }
                });
    }

    /** One number for a few small tables, such as settings, whose every change concerns everything. */
    public static String whole(Queries db, List<Probe> probes) {
        return probes.stream()
                .map(probe -> Long.toString(db.number("SELECT " + checksum(probe) + " FROM " + probe.from()), 36))
                .collect(Collectors.joining("."));
    }

    // CRC32 is linear, so that two rows that swap values could keep their sum. A CRC of its digits is not.
    // Adding 0e0 sums doubles, which is faster than decimals and exact up to two million rows. Beyond that, rounding
    // touches only the last bits.
    private static String checksum(Probe probe) {
        return Stream.of(
                        Stream.of(probe.id),
                        probe.keys.stream(),
                        probe.columns.stream().map(column -> "IFNULL(CAST(" + column + " AS BINARY), 0x00)"))
                .flatMap(parts -> parts)
                .collect(Collectors.joining(", ", "CAST(SUM(CRC32(CRC32(CONCAT_WS(0x1F, ", "))) + 0e0) AS UNSIGNED)"));
    }
}
