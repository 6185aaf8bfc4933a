package dev.camelia.state;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.springframework.dao.DataAccessException;
import org.springframework.util.FileSystemUtils;

/**
 * A throw-away SQLite file for a comparison that is too big for memory: the units of a fresh build, the records
 * that they give, and the records that an index has. Any thread may call it.
 */
public final class Worksheet implements AutoCloseable {
    /** @param unit empty for a record that was seen in an index */
    public record Line(String index, String objectId, String unit, long hash) {}

    private final Path folder;
    private final Connection connection;
    private final Sql sql;

    public Worksheet(Path parent) {
        try {
            folder = Files.createTempDirectory(Files.createDirectories(parent), "worksheet");
            connection = DriverManager.getConnection("jdbc:sqlite:"
                    + folder.resolve("worksheet.db").toUri()
                    + "?journal_mode=OFF&synchronous=OFF&cache_size=-32768&jdbc.get_generated_keys=false");
            connection.setAutoCommit(false);
        } catch (IOException | SQLException e) {
            throw Database.unusable(parent, e);
        }
        sql = new Sql(connection);
        sql.update("CREATE TABLE unit (name TEXT PRIMARY KEY) WITHOUT ROWID");
        sql.update("CREATE TABLE built (idx, id, unit, hash, PRIMARY KEY (idx, id)) WITHOUT ROWID");
        sql.update("CREATE TABLE seen (idx, id, hash, PRIMARY KEY (idx, id)) WITHOUT ROWID");
    }

    public void addUnits(Collection<String> units) {
        use(() -> sql.batch("INSERT OR IGNORE INTO unit VALUES (?)", units, (ps, unit) -> ps.setString(1, unit)));
    }

    public List<String> unitsAfter(String unit, int limit) {
        return use(() -> sql.list(
                "SELECT name FROM unit WHERE name > ? ORDER BY name LIMIT ?", rs -> rs.getString(1), unit, limit));
    }

    /** Returns, for each line, whether it is the first with its objectID. */
    public List<Boolean> addBuilt(List<Line> lines) {
        int[] added = use(() -> sql.batch("INSERT OR IGNORE INTO built VALUES (?, ?, ?, ?)", lines, (ps, line) -> {
            ps.setString(1, line.index());
            ps.setString(2, line.objectId());
            ps.setString(3, line.unit());
            ps.setLong(4, line.hash());
        }));
        return IntStream.of(added).mapToObj(count -> count > 0).toList();
    }

    public void addSeen(List<Line> lines) {
        use(() -> sql.batch("INSERT OR REPLACE INTO seen VALUES (?, ?, ?)", lines, (ps, line) -> {
            ps.setString(1, line.index());
            ps.setString(2, line.objectId());
            ps.setLong(3, line.hash());
        }));
    }

    /** The next built records that the index lacks or has otherwise. */
    public List<Line> differingAfter(String index, String objectId, int limit) {
        return lines(
                "SELECT idx, id, unit, hash FROM built b WHERE idx = ? AND id > ? AND NOT EXISTS"
                        + " (SELECT 1 FROM seen s WHERE s.idx = b.idx AND s.id = b.id AND s.hash = b.hash)",
                index,
                objectId,
                limit);
    }

    /** The next records of the index that no unit gave. */
    public List<Line> unbuiltAfter(String index, String objectId, int limit) {
        return lines(
                "SELECT idx, id, '', hash FROM seen s WHERE idx = ? AND id > ? AND NOT EXISTS"
                        + " (SELECT 1 FROM built b WHERE s.idx = b.idx AND s.id = b.id)",
                index,
                objectId,
                limit);
    }

    private List<Line> lines(String query, Object... args) {
        return use(() -> sql.list(
                query + " ORDER BY id LIMIT ?",
                rs -> new Line(rs.getString(1), rs.getString(2), rs.getString(3), rs.getLong(4)),
                args));
    }

    private synchronized <T> T use(Supplier<T> work) {
        try {
            return work.get();
        } catch (DataAccessException e) {
            throw Database.unusable(folder, e.getMostSpecificCause());
        }
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
            FileSystemUtils.deleteRecursively(folder);
        } catch (IOException | SQLException e) {
            throw Database.unusable(folder, e);
        }
    }
}
