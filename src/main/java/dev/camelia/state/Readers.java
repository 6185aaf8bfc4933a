package dev.camelia.state;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Which units have looked a key up, for entries that have no link to them, such as the rows of a side file. A row
 * that is no longer true only costs a build.
 */
public final class Readers {
    public record Reader(String kind, String key, String unit) {}

    private final Sql sql;
    private final long pipeline;

    Readers(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /** Returns the units that were not yet known to read one of their keys. */
    public Set<String> add(List<Reader> readers) {
        int[] added = sql.batch(
                "INSERT INTO reader (pipeline, kind, name, unit) VALUES (" + pipeline
                        + ", ?, ?, ?) ON CONFLICT DO NOTHING",
                readers,
                (ps, reader) -> {
                    ps.setString(1, reader.kind());
                    ps.setString(2, reader.key());
                    ps.setString(3, reader.unit());
                });
        return IntStream.range(0, added.length)
                .filter(i -> added[i] != 0)
                .mapToObj(i -> readers.get(i).unit())
                .collect(Collectors.toSet());
    }

    void forEachUnit(String kind, Collection<String> keys, Consumer<String> units) {
        sql.eachIn(
                "SELECT unit FROM reader WHERE pipeline = ? AND kind = ? AND name IN (*)",
                keys,
                rs -> units.accept(rs.getString(1)),
                pipeline,
                kind);
    }
}
