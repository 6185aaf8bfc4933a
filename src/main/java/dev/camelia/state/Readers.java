package dev.camelia.state;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which units have looked a key up, for entries that have no link to them, such as the rows of a side file. Each
 * reading is stored twice, under its key and under its unit, so that a build can drop what its unit no longer reads.
 */
public final class Readers {
    public record Reader(String kind, String key, String unit) {
        private Reader reversed() {
            return new Reader(BY_UNIT, unit, kind + "\t" + key);
        }
    }

    /** How what some units have just read differs from what is stored. */
    public record Change(Set<Reader> added, Set<Reader> dropped) {
        public boolean isEmpty() {
            return added.isEmpty() && dropped.isEmpty();
        }

        /** The units that were not known to read one of their keys. */
        public Set<String> newcomers() {
            return added.stream().map(Reader::unit).collect(Collectors.toSet());
        }
    }

    private static final String BY_UNIT = "";

    private final Sql sql;
    private final long pipeline;

    Readers(Sql sql, long pipeline) {
        this.sql = sql;
        this.pipeline = pipeline;
    }

    /** @param read all that the builds of these units looked up */
    public Change compare(List<String> units, List<Reader> read) {
        Set<Reader> added = new LinkedHashSet<>(read);
        Set<Reader> dropped = new LinkedHashSet<>();
        if (sql.exists("SELECT 1 FROM reader WHERE pipeline = ? AND kind = ?", pipeline, BY_UNIT)) {
            sql.eachIn(
                    "SELECT name, unit FROM reader WHERE pipeline = ? AND kind = ? AND name IN (*)",
                    units,
                    rs -> {
                        String[] kindAndKey = rs.getString(2).split("\t", 2);
                        Reader stored = new Reader(kindAndKey[0], kindAndKey[1], rs.getString(1));
                        if (!added.remove(stored)) {
                            dropped.add(stored);
                        }
                    },
                    pipeline,
                    BY_UNIT);
        }
        return new Change(added, dropped);
    }

    public void apply(Change change) {
        sql.insert(
                "INSERT INTO reader (pipeline, kind, name, unit) VALUES (*) ON CONFLICT DO NOTHING",
                "(" + pipeline + ", ?, ?, ?)",
                rows(change.added()),
                Readers::bind);
        sql.batch(
                "DELETE FROM reader WHERE pipeline = " + pipeline + " AND kind = ? AND name = ? AND unit = ?",
                rows(change.dropped()),
                (statement, row) -> bind(statement, 0, row));
    }

    private static List<Reader> rows(Set<Reader> readers) {
        return Stream.concat(readers.stream(), readers.stream().map(Reader::reversed))
                .toList();
    }

    private static void bind(PreparedStatement statement, int before, Reader row) throws SQLException {
        statement.setString(before + 1, row.kind());
        statement.setString(before + 2, row.key());
        statement.setString(before + 3, row.unit());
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
