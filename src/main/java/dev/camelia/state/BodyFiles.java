package dev.camelia.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How much of each file in the {@link BodyFolder} is in use, and the emptying of those that are mostly waste. */
public final class BodyFiles {
    private static final int ROWS_A_STEP = 2000;
    private static final int BYTES_A_STEP = 2 << 20;

    private record File(long id, long afterEntry) {}

    private record Row(long id, long born, Optional<Body.Filed> filed) {}

    private final Sql sql;
    private final long pipeline;
    private final Bodies bodies;

    BodyFiles(Sql sql, long pipeline, Bodies bodies) {
        this.sql = sql;
        this.pipeline = pipeline;
        this.bodies = bodies;
    }

    /** Returns the id of a file to which the next entries will point. */
    public long add(long bytes) {
        long id = sql.reserve("body_file", 1);
        sql.update(
                "INSERT INTO body_file (id, pipeline, bytes, used, after_entry) VALUES (?, ?, ?, 0, ?)",
                id,
                pipeline,
                bytes,
                sql.lastReserved("entry"));
        return id;
    }

    void use(List<Body.Filed> added) {
        count(added, 1);
    }

    /** For entries that are about to be deleted. */
    void release(List<Long> entries) {
        if (sql.exists("SELECT 1 FROM body_file WHERE pipeline = ?", pipeline)) {
            List<Body.Filed> released = new ArrayList<>();
            sql.eachIn(
                    "SELECT body FROM entry WHERE length(body) = " + Body.Filed.STORED_BYTES + " AND id IN (*)",
                    entries,
                    rs -> Body.Filed.in(rs.getBytes(1)).ifPresent(released::add));
            count(released, -1);
        }
    }

    private void count(List<Body.Filed> filed, int sign) {
        filed.stream()
                .collect(Collectors.groupingBy(Body.Filed::file, Collectors.summingLong(Body.Filed::length)))
                .forEach((file, bytes) ->
                        sql.update("UPDATE body_file SET used = used + ? WHERE id = ?", sign * bytes, file));
    }

    /** Whether less than half of some file is in use. */
    public boolean anyWasteful() {
        return next("2 * used < bytes").isPresent();
    }

    /**
     * Moves some bodies from such a file into the database, and forgets the file once it is unused. No input may be on
     * its way in.
     */
    public void shrink() {
        next("2 * used < bytes").ifPresent(this::moveSome);
    }

    /** Reads every filed body, so that one that is lost is found. */
    void check() {
        sql.each(
                "SELECT body FROM entry WHERE +pipeline = ? AND born <= ? AND length(body) = ?",
                rs -> Body.Filed.in(rs.getBytes(1)).ifPresent(bodies::read),
                pipeline,
                new Facts(sql, pipeline).number(Facts.GENERATION),
                Body.Filed.STORED_BYTES);
    }

    static List<Long> pipelines(Sql sql) {
        return sql.list("SELECT DISTINCT pipeline FROM body_file", row -> row.getLong(1));
    }

    /** Moves every body into the database. */
    void empty() {
        for (Optional<File> file = next("TRUE"); file.isPresent(); file = next("TRUE")) {
            moveSome(file.get());
        }
    }

    private Optional<File> next(String condition) {
        return sql.first(
                "SELECT id, after_entry FROM body_file WHERE pipeline = ? AND " + condition + " ORDER BY used LIMIT 1",
                rs -> new File(rs.getLong(1), rs.getLong(2)),
                pipeline);
    }

    private void moveSome(File file) {
        List<Row> rows = sql.exists("SELECT 1 FROM body_file WHERE id = ? AND used > 0", file.id())
                ? rowsAfter(file.afterEntry())
                : List.of();
        List<Row> moved = new ArrayList<>();
        long last = file.afterEntry();
        long bytes = 0;
        for (int i = 0; i < rows.size() && bytes < BYTES_A_STEP; i++) {
            Row row = rows.get(i);
            last = row.id();
            if (row.filed().isPresent() && row.filed().get().file() == file.id()) {
                moved.add(row);
                bytes += row.filed().get().length();
            }
        }
        move(moved);
        sql.update("UPDATE body_file SET after_entry = ? WHERE id = ?", last, file.id());
        sql.update("DELETE FROM body_file WHERE id = ? AND (used = 0 OR ?)", file.id(), rows.isEmpty());
    }

    /** The plus keeps the planner on the ids' own order. */
    private List<Row> rowsAfter(long id) {
        return sql.list(
                "SELECT id, born, body FROM entry WHERE id > ? AND +pipeline = ? AND length(body) = ? ORDER BY id LIMIT ?",
                rs -> new Row(rs.getLong(1), rs.getLong(2), Body.Filed.in(rs.getBytes(3))),
                id,
                pipeline,
                Body.Filed.STORED_BYTES,
                ROWS_A_STEP);
    }

    private void move(List<Row> rows) {
        long generation = new Facts(sql, pipeline).number(Facts.GENERATION);
        // What a crash left staged will be taken back, and may never have reached the disk.
        List<Body> contents = rows.stream()
                .<Body>map(row -> new Body.Bytes(
                        row.born() > generation
                                ? new byte[0]
                                : bodies.read(row.filed().orElseThrow())))
                .toList();
        bodies.train(contents).ifPresent(bodies::adopt);
        List<byte[]> packed = bodies.pack(contents);
        sql.batch(
                "UPDATE entry SET body = ? WHERE id = ?",
                IntStream.range(0, rows.size()).boxed().toList(),
                (ps, i) -> {
                    ps.setBytes(1, packed.get(i));
                    ps.setLong(2, rows.get(i).id());
                });
        count(rows.stream().map(row -> row.filed().orElseThrow()).toList(), -1);
    }
}
